import { expect, test } from "vitest";
import { checkFully } from "../../server/src/engine/check-paths.js";
import { select } from "../../server/src/engine/selection.js";
import { engineWith, requiring } from "../support/engine.js";

const release = (name: string, entries: string) =>
  `resource "helm_release" "${name}" {\n  name  = "${name}"\n  chart = "oci://registry.example.com/app:1.0.0"\n  set   = [${entries}]\n}\n`;
const SPLIT = '{ name = "podAnnotations.example.com/a", value = "1,2" }';

test("the order in which releases are checked makes no difference", () => {
  const main = `locals {\n  entry = ${SPLIT}\n}\n${release("a", "local.entry")}${release("b", "local.entry")}`;
  const { engine, root } = engineWith({ ...requiring(3), "main.tf": main });
  const check = engine.startCheck(root);
  const summary = ({ findings }) => findings.map(({ rule, release }) => `${rule} ${release.address}`);

  const partial = check.inspect(({ address }) => address === "helm_release.b");
  expect(partial.skipsReleases).toBe(true);
  expect(new Set(partial.findings.map(({ release }) => release?.address))).toEqual(
    new Set(["helm_release.b"]),
  );

  const whole = check.inspect();
  expect(whole.skipsReleases).toBe(false);
  expect(whole.findings).toHaveLength(2 * partial.findings.length);
  expect(summary(whole)).toEqual(summary(engine.inspect(root)));
});

test("a fix outside its release is tried on the other releases too", async () => {
  const shared = 'locals {\n  entry = { name = "podAnnotations.example.com/a", value = "x" }\n}\n';
  const clash = String.raw`{ name = "podAnnotations.example\\.com/a[0]", value = "y" }`;
  const { engine, root } = engineWith({
    ...requiring(3),
    "main.tf": shared + release("a", "local.entry") + release("b", `local.entry, ${clash}`),
  });
  const findings = await checkFully(engine, select(engine, [root]));
  const fixes = findings.filter(({ rule }) => rule === "set-name-escaping").flatMap(({ fixes }) => fixes);
  expect(fixes).toMatchObject([
    { title: expect.stringContaining("causes an error: set-conflict"), preferred: false },
  ]);
});
