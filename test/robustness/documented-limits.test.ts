import fs from "node:fs";
import { expect, test } from "vitest";
import { MAX_CHART_BYTES } from "../../server/src/charts/format/archive.js";
import { MAX_ENTRIES } from "../../server/src/charts/format/folder.js";
import { MAX_INDEX_BYTES } from "../../server/src/charts/format/index-file.js";
import { maximumNesting, maximumTokens } from "../../server/src/hcl/parser/token.js";
import { MAX_STEPS } from "../../server/src/helm/set/statements.js";
import { MAX_INDEX, MAX_PADDING } from "../../server/src/helm/set/writer.js";
import { MAX_FILE_MEGABYTES } from "../../server/src/terraform/disk.js";
import { DEFAULT_LIMITS } from "../../server/src/terraform/evaluate/budget.js";
import {
  MAX_MODULE_INSTANCES,
  MAX_REPEATS_IN_ALL,
} from "../../server/src/terraform/modules/instance-limits.js";
import { MAX_REPEATS } from "../../server/src/terraform/modules/repetition.js";
import { MAX_INSTANCES } from "../../server/src/terraform/workspace.js";
import { MAX_DEPTH, MAX_NODES } from "../../server/src/text/yaml/syntax.js";

test("the tables of docs/limits.md have the code's numbers", () => {
  const page = fs.readFileSync(new URL("../../docs/limits.md", import.meta.url), "utf8");
  const stated = Array.from(page.matchAll(/\| (\d[\d,]*)(?: Mi?B)? +\|/g), ([, number = ""]) =>
    Number(number.replaceAll(",", "")),
  );
  expect(stated).toEqual([
    MAX_FILE_MEGABYTES,
    maximumTokens,
    maximumNesting,
    MAX_NODES,
    MAX_DEPTH,
    DEFAULT_LIMITS.steps,
    DEFAULT_LIMITS.depth,
    DEFAULT_LIMITS.stringLength,
    MAX_REPEATS,
    MAX_REPEATS_IN_ALL,
    MAX_INSTANCES,
    MAX_MODULE_INSTANCES,
    MAX_STEPS,
    Number(MAX_INDEX),
    MAX_PADDING,
    MAX_CHART_BYTES / 2 ** 20,
    MAX_ENTRIES,
    MAX_INDEX_BYTES / 2 ** 20,
  ]);
});
