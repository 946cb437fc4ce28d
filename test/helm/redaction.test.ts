import { expect, test } from "vitest";
import { redact, SecretIndex } from "../../server/src/helm/redaction.js";
import { engineWith } from "../support/engine.js";

const hidden = (message: string, secret: string, names: string[] = []) =>
  redact(message, [new SecretIndex([secret], names)], () => false).replaceAll("(sensitive value)", "█");

test.each([
  [
    "https://user:pw@charts.corp.net/a",
    "No index from charts.corp.net: it is down.",
    "No index from █: it is down.",
  ],
  ["https://charts.corp.net", 'Write "oci://charts.corp.net/app".', "Write █."],
  [String.raw`a.corp\.net/key`, '"corp.net/key" is never set.', "█ is never set."],
  ["Hunter2", 'Write "hunter2" (or HUNTER2).', "Write █ (or █)."],
  ["pull", 'Helm never gets "image.pull".', "Helm never gets █."],
  ["x".repeat(200), `"${"x".repeat(100)}…" is long.`, "█ is long."],
  ["пароль-да", 'It is "пароль".', "It is █."],
])("%s is masked in part and in other spellings", (secret, message, expected) => {
  expect(hidden(message, secret)).toBe(expected);
});

test.each([
  ["password", "The password shows in the plan."],
  ["https://charts.corp.net", "See https://helm.sh for charts."],
  ["1.2.3", "Provider 3 needs 2 things."],
])("%s leaves the message's own words alone", (secret, message) => {
  expect(hidden(message, secret)).toBe(message);
});

test("a name is masked outside quotes too", () => {
  expect(hidden("Could not get shop from there.", "shop", ["shop"])).toBe("Could not get █ from there.");
});

test("a weak password does not mask a key that the release has in the open", () => {
  const { engine, root } = engineWith({
    "main.tf": 'set = [{ name = "podAnnotations.example.com/admin", value = var.password }]',
    "variables.tf": 'variable "password" {\n  sensitive = true\n  default = "admin"\n}\n',
  });
  expect(engine.check(root).map(({ message }) => message)).toContainEqual(
    expect.stringMatching(/^"example\.com\/admin" is never set/),
  );
});
