import { expect, test } from "vitest";
import { printBaseline } from "../../server/src/engine/baseline/file.js";
import { ESCAPED, release, serverWith, setting, SPLIT } from "./client.js";

test("the editor hides what the baseline records, and marks an entry once it is mended", async () => {
  const entry = {
    module: ".",
    release: "helm_release.app",
    path: SPLIT,
    rule: "set-name-escaping",
    count: 1,
  };
  const client = await serverWith({
    "main.tf": release(setting(SPLIT)),
    ".tfhelm.yaml": "baseline: baseline.json\n",
    "baseline.json": printBaseline([entry]),
  });
  expect(await client.open("main.tf")).toEqual([]);

  const added = await client.change(
    "main.tf",
    release(`${setting(SPLIT)}\n${setting("podLabels.example.com/b")}`),
  );
  expect(added.map(({ range }) => client.textAt("main.tf", range))).toEqual(["example.com/b"]);

  expect(await client.change("main.tf", release(setting(ESCAPED)))).toEqual([]);
  expect(await client.diagnostics("baseline.json", 1)).toMatchObject([
    { code: "stale-baseline-entry", severity: 3 },
  ]);
});
