import { spawn } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { RULES } from "../../server/src/rules/index.js";
import { folderWith } from "../support/folder.js";
import { CLI, environment, tfhelm } from "./run.js";

test("--version prints the package's version", () => {
  expect(tfhelm(folderWith(), ["--version"])).toEqual({
    status: 0,
    stdout: `${manifest.version}\n`,
    stderr: "",
  });
});

test.each<[string[], RegExp]>([
  [["--help"], /check .*explain .*rules .*lsp .*Exit status/s],
  [["help", "values"], /--show-sensitive/],
  [["check", "--help"], /--fail-on <severity>.*--unsafe-fixes.*--var-file/s],
])("%j prints help", (args, text) => {
  expect(tfhelm(folderWith(), args)).toMatchObject({ status: 0, stdout: expect.stringMatching(text) });
});

test.each<[string[], string]>([
  [[], "Name a command. The commands are check, values"],
  [["help", "nope"], 'There is no command "nope". The commands are check, values'],
  [["help", "chek"], 'Did you mean "check"?'],
  [["."], "To check it: tfhelm check ."],
  [["--fix", "check"], "--fix goes after a command, as in: tfhelm check --fix"],
  [["values", "-var-file=a.tfvars"], "--var-file takes two dashes."],
  [["check", "--offline=true"], "--offline takes no value."],
  [["check", "--config", ""], "--config <file> got an empty value."],
  [["upgrade", "--chart="], "--chart <name> got an empty value."],
  [["check", "--write-baseline", "--fix"], "--write-baseline <file> needs a value before --fix."],
  [["values", ".", ""], "The address is empty."],
  [["chek"], "Did you mean check?"],
  [["check", "--fixx"], "Did you mean --fix?"],
  [["check", "--format", "xml"], "Allowed choices are text, json"],
  [["check", "--fail-on", "fatal"], "Allowed choices are error, warning, info, hint"],
  [["check", "nowhere"], "There is no file or folder"],
  [["check", "--config", "none.yaml"], "none.yaml: it does not exist"],
  [["check", "--var-file", "none.tfvars"], "none.tfvars: it does not exist"],
  [["check", "--state", "none.tfstate"], "none.tfstate: it does not exist"],
  [["explain"], "Standard input is empty"],
  [["explain", "set-name-escapng"], 'Did you mean "set-name-escaping"?'],
])("%j cannot run", (args, complaint) => {
  const { status, stdout, stderr } = tfhelm(folderWith(), args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toContain(complaint);
  expect(stderr).not.toContain("internal error");
});

test("--unsafe-fixes alone says that it does nothing", () => {
  expect(tfhelm(folderWith(), ["check", "--unsafe-fixes"])).toMatchObject({
    status: 0,
    stderr: "tfhelm: --unsafe-fixes does nothing without --fix or --diff.\n",
  });
});

test("rules lists each rule once, as text and as JSON", () => {
  const ids = RULES.map(({ id }) => id).sort();
  const lines = tfhelm(folderWith(), ["rules"]).stdout.trimEnd().split("\n");
  expect(lines.map((line) => line.split(" ")[0])).toEqual(ids);
  expect(JSON.parse(tfhelm(folderWith(), ["rules", "--format", "json"]).stdout)).toMatchObject({
    rules: ids.map((id) => ({ id })),
  });
});

test("explain prints a rule's page", () => {
  const { status, stdout } = tfhelm(folderWith(), ["explain", "set-name-escaping"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^# set-name-escaping\n.*## Why it matters/s);
});

test("lsp --stdio answers on standard output", async () => {
  const cwd = folderWith();
  const server = spawn(process.execPath, [CLI, "lsp", "--stdio"], { cwd, env: environment(cwd) });
  onTestFinished(() => void server.kill());
  const params = { processId: null, rootUri: null, capabilities: {} };
  const request = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params });
  server.stdin.write(`Content-Length: ${request.length}\r\n\r\n${request}`);
  let answer = "";
  for await (const chunk of server.stdout) {
    answer += String(chunk);
    if (answer.includes('"capabilities"')) break;
  }
  expect(answer).toMatch(/^Content-Length: \d+\r\n\r\n\{"jsonrpc"/);
});
