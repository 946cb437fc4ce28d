import { expect, test } from "vitest";
import { statusText, statusTooltip } from "../../client/src/status-text.js";

test("counts the charts at hand, and names first what is lacking", () => {
  const status = {
    uri: "file:///main.tf",
    providers: [{ major: 2, reason: "the lock file selects 2.17.0" }],
    releases: [
      { address: "helm_release.a", state: "checked", message: "Checked against a 1.0.0." },
      { address: "helm_release.b", state: "unchecked", message: "It is not there." },
    ],
  } as const;
  expect(statusText(status)).toBe("$(info) Helm provider 2 · charts 1/2");
  expect(statusTooltip(status).split("\n")).toEqual([
    "Helm provider 2 applies: the lock file selects 2.17.0.",
    "helm_release.b: It is not there.",
    "helm_release.a: Checked against a 1.0.0.",
  ]);
});
