import { expect, test } from "vitest";
import { locateChart } from "../../server/src/charts/source.js";

const URL = "https://charts.example.com";
const present = ["/infra/shadow", "/infra/charts/web"];
const files = {
  stat: (path: string) =>
    present.includes(path) ? { kind: "directory" as const, size: 0, modified: 0 } : undefined,
};
const local = (path: string, exists: boolean, shadows = false) => ({ kind: "local", path, exists, shadows });
const malformed = (cause: string) => ({ kind: "malformed", cause });

test.each([
  [URL, " app ", { kind: "repository", url: URL, chart: "app" }],
  ["s3://bucket/charts", "app", { kind: "repository", url: "s3://bucket/charts", chart: "app" }],
  [URL, "shadow", local("/infra/shadow", true, true)],
  [URL, "./charts/web", local("/infra/charts/web", true)],
  [URL, "./gone", local("/infra/gone", false)],
  [undefined, "/opt/gone", local("/opt/gone", false)],
  [undefined, "charts/web", local("/infra/charts/web", true)],
  [undefined, "charts/app-1.0.0.tgz", local("/infra/charts/app-1.0.0.tgz", false)],
  ["./charts", "web", local("/infra/charts/web", true)],
  ["./charts", "gone", local("/infra/charts/gone", false)],
  ["oci://host/p/", "shadow", { kind: "oci", reference: "host/p/shadow", chart: "shadow" }],
  ["oci://host/app", "app", { kind: "oci", reference: "host/app/app", chart: "app" }],
  ["oci://host:5000", "team/app", { kind: "oci", reference: "host:5000/team/app", chart: "app" }],
  [undefined, "oci://host/app:1.2.3", { kind: "oci", reference: "host/app", chart: "app", tag: "1.2.3" }],
  [
    undefined,
    "oci://host/app@sha256:ab",
    { kind: "oci", reference: "host/app", chart: "app", digest: "sha256:ab" },
  ],
  ["", `${URL}/app-1.0.0.tgz`, { kind: "archive", url: `${URL}/app-1.0.0.tgz` }],
  ["stable", "app", { kind: "alias", alias: "stable", chart: "app" }],
  ["ignored", "stable/app", { kind: "alias", alias: "stable", chart: "app" }],
  [undefined, "", malformed("empty-chart")],
  [undefined, "app", malformed("bare-name")],
  [URL, "stable/app", malformed("chart-has-prefix")],
  [URL, `${URL}/app-1.0.0.tgz`, malformed("chart-is-url")],
  ["/opt/charts", "app", malformed("repository-is-path")],
  ["file://charts", "app", malformed("repository-is-path")],
  ["ghcr.io/team/charts", "app", malformed("repository-lacks-scheme")],
  ["https://", "app", malformed("invalid-url")],
  [undefined, "oci://host", malformed("invalid-url")],
])("repository %j with chart %j", (repository, chart, expected) => {
  expect(locateChart({ repository, chart }, "/infra", files)).toEqual(expected);
});
