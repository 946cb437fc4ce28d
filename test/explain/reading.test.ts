import fc from "fast-check";
import { expect, test } from "vitest";
import { errorOf, fixture, kindsIn, report } from "./support.js";

const TIMEOUT = "timeout helm_release.app";

test("an error without its heading still counts", () => {
  const log = fixture("pasted/name-in-use-boxed.log");
  expect(kindsIn(log.slice(log.indexOf("with helm")))).toEqual(["name-in-use helm_release.certificates"]);
  expect(kindsIn(log.slice(log.indexOf("  21:")))).toEqual(["name-in-use helm_release.certificates"]);
  expect(kindsIn("cannot re-use a name that is still in use")).toEqual(["name-in-use"]);
});

test("an error without its end takes the release that was under way", () => {
  const log =
    "helm_release.db: Creating...\nhelm_release.app: Creating...\nhelm_release.db: Creation complete after 3s [id=db]\n";
  expect(kindsIn(`${log}Error: context deadline exceeded`)).toEqual([TIMEOUT]);
  expect(kindsIn(`${log}helm_release.web: Creating...\nError: context deadline exceeded`)).toEqual([
    "timeout",
  ]);
});

test("a warning or a wait is explained only where the error is missing", () => {
  const log = fixture("pasted/timed-out-plain.log");
  expect(kindsIn(log)).toEqual(["timeout helm_release.edge"]);
  expect(kindsIn(log.slice(0, log.indexOf("Error:")))).toEqual(["failed-status helm_release.edge"]);
  expect(kindsIn(log.slice(0, log.indexOf("Warning:")))).toEqual(["still-waiting helm_release.edge"]);
});

test("JSON counts when it is cut, indented, or from validate", () => {
  const log = fixture("pasted/ownership-metadata-json.log");
  const expected = ["object-not-owned helm_release.balancer"];
  const last = JSON.parse(log.trimEnd().split("\n").at(-1) ?? "") as { diagnostic: unknown };
  expect(kindsIn(log.slice(0, log.indexOf("label validation")))).toEqual(expected);
  expect(kindsIn(log.slice(log.indexOf('"detail"')))).toEqual(expected);
  expect(kindsIn(JSON.stringify(last, null, 2))).toEqual(expected);
  expect(kindsIn(JSON.stringify({ valid: false, diagnostics: [last.diagnostic, last.diagnostic] }))).toEqual([
    ...expected,
    ...expected,
  ]);
});

test("a box counts when its line ends are lost", () => {
  expect(kindsIn(fixture("pasted/name-in-use-boxed.log").replaceAll("\n", " "))).toEqual([
    "name-in-use helm_release.certificates",
  ]);
  expect(kindsIn(errorOf("context deadline exceeded").replaceAll("\n", " "))).toEqual([TIMEOUT]);
});

test("Terraform 0.11 names the release in a list", () => {
  const log =
    "Error: Error applying plan:\n\n1 error(s) occurred:\n\n* module.a.helm_release.app: timed out waiting for the condition";
  expect(kindsIn(log)).toEqual(["timeout module.a.helm_release.app"]);
});

test("each release in Terraform 0.11's list gets its own cause", () => {
  const item = (name: string, error: string) =>
    `* module.a.helm_release.${name}: 1 error(s) occurred:\n\n* helm_release.${name}: ${error}\n`;
  const log = `Error: Error applying plan:\n\n2 error(s) occurred:\n\n${item("x", "timed out waiting for the condition")}${item("y", "could not find tiller")}`;
  expect(kindsIn(log)).toEqual([
    "timeout module.a.helm_release.x",
    "tiller-unusable module.a.helm_release.y",
  ]);
});

test("each refused object of one error is explained", () => {
  const message =
    '2 errors occurred:\n\t* namespaces "a" not found\n\t* failed calling webhook "b": context deadline exceeded';
  expect(kindsIn(errorOf(message))).toEqual([
    "namespace-missing helm_release.app",
    "webhook-unreachable helm_release.app",
  ]);
});

test("a crash names every release that it ended", () => {
  const ended = ["a", "b"].map((name) => errorOf("Plugin did not respond", `helm_release.${name}`)).join("");
  const panic =
    "Stack trace from the terraform-provider-helm_v3.1.2 plugin:\n\npanic: interface conversion: x";
  expect(kindsIn(ended + panic)).toEqual([
    "set-conflict",
    "plugin-crashed helm_release.a",
    "plugin-crashed helm_release.b",
  ]);
});

test("the runner's own last error is none of Terraform's", () => {
  expect(
    kindsIn(`${errorOf("context deadline exceeded")}Error: Process completed with exit code 1.`),
  ).toEqual([TIMEOUT]);
});

test("another resource's timeout is not taken for Helm's", () => {
  expect(kindsIn(errorOf("context deadline exceeded", "aws_eks_addon.dns"))).toEqual([
    "unknown aws_eks_addon.dns",
  ]);
});

test("an error that is printed twice is explained once", async () => {
  expect(await report(errorOf("context deadline exceeded").repeat(2))).toMatch(/^Error: The release did not/);
});

test("says what it does not know", async () => {
  const text = await report(errorOf("the moon is full"));
  expect(text).toMatch(/^Unknown error: the moon is full\n.*helm_release\.app.*does not know this error/s);
  expect(text).not.toContain("Fix:");
  expect(await report("helm_release.app: Creation complete after 3s [id=app]\nApply complete!")).toMatch(
    /^tfhelm found no error/,
  );
});

test("no cut of a parse error shows the value", async () => {
  const log = errorOf(
    'Failed parsing value\n\nFailed parsing key "db.dsn" with value qqq,zzz: key "zzz" has no value',
  );
  const cuts = Array.from({ length: 100 }, (_, at) => [log.slice(0, at), log.slice(at)]).flat();
  for (const text of await Promise.all(cuts.map((cut) => report(cut)))) expect(text).not.toMatch(/qq|zz/);
});

test("credentials in a URL or an unknown error are not repeated", async () => {
  const url = "https://ci:hunter2@charts.example.com/a?token=hunter3";
  expect(await report(errorOf(`chart "a" not found in ${url} repository`))).toContain(
    "--repo https://charts.example.com/a --devel",
  );
  expect(await report(errorOf("cannot use password=hunter2x9"))).not.toContain("hunter");
});

test("the output's text stays text in a command", async () => {
  const text = await report(errorOf("cannot re-use a name", 'helm_release.app["it\'s $(id)"]'));
  expect(text).toContain(String.raw`terraform import 'helm_release.app["it'\''s $(id)"]' NAMESPACE/RELEASE`);
  expect(await report(errorOf('namespaces "--all" not found'))).toContain("kubectl get namespace NAMESPACE");
  expect(await report(errorOf("a\u202Eb\u0007"))).toContain(String.raw`a\u202eb\u0007`);
});

test("any splice of real output is read without a failure, and names only addresses that it holds", () => {
  const logs = ["apply-v2", "charts-v3", "dependencies-v3", "validate-v2"]
    .map((name) => fixture(`lab/${name}.log`))
    .join("");
  const piece = fc.tuple(fc.nat(logs.length), fc.nat(400)).map(([at, length]) => logs.slice(at, at + length));
  const splice = fc.array(fc.oneof(piece, fc.string({ unit: "binary" }))).map((pieces) => pieces.join("\n"));
  fc.assert(
    fc.property(splice, (text) => {
      const labels = kindsIn(text).flatMap((kind) => / helm_release\.(\w)/.exec(kind)?.[1] ?? []);
      for (const label of labels)
        expect(text).toMatch(new RegExp(`(?:helm_release\\.|" \\\\?")\\s*${label}`));
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("provider 3's summary is not taken for the release's name", async () => {
  const log = errorOf("Helm release error") + "failed pre-install: timed out waiting for the condition";
  expect(await report(log)).toContain("Release: helm_release.app\n");
});
