import fs from "node:fs";
import { expect, test } from "vitest";
import { MAX_ANALYSIS_STEPS } from "../../server/src/charts/analysis/heap.js";
import {
  MAX_TEMPLATE_NESTING,
  MAX_TEMPLATE_TOKENS,
} from "../../server/src/charts/analysis/template/parse.js";
import { MAX_ACTION_TOKENS } from "../../server/src/charts/analysis/template/tokens.js";
import { MAX_CHART_BYTES, MAX_ENTRIES } from "../../server/src/charts/format/archive.js";
import { MAX_IGNORE_PATTERNS, MAX_WILDCARDS } from "../../server/src/charts/format/helmignore.js";
import {
  MAX_INDEX_BYTES,
  MAX_SECTION_BYTES,
  MAX_VERSIONS,
} from "../../server/src/charts/format/index-file.js";
import { MAX_SUBCHART_DEPTH, MAX_SUBCHARTS } from "../../server/src/charts/format/loader.js";
import { MAX_METADATA_LENGTH } from "../../server/src/charts/format/metadata.js";
import { MAX_FILE_LENGTH } from "../../server/src/charts/passed-limit.js";
import {
  MAX_SCHEMA_DEPTH,
  MAX_SCHEMA_OBJECTS,
  MAX_SCHEMA_PATTERNS,
} from "../../server/src/charts/schema-file.js";
import { MAX_CONFIG_LENGTH, MAX_GLOB_LENGTH, MAX_STARS_IN_NAME } from "../../server/src/engine/config.js";
import { maximumNesting, maximumTokens } from "../../server/src/hcl/parser/token.js";
import { MAX_NODES_IN_ALL, MAX_SET_ENTRIES } from "../../server/src/helm/input-limits.js";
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
  const stated = Array.from(page.matchAll(/\| (\d[\d,]*)(?: [KM]i?B)? +\|/g), ([, number = ""]) =>
    Number(number.replaceAll(",", "")),
  );
  expect(stated).toEqual([
    MAX_FILE_MEGABYTES,
    maximumTokens,
    maximumNesting,
    MAX_NODES,
    MAX_NODES_IN_ALL,
    MAX_DEPTH,
    DEFAULT_LIMITS.steps,
    DEFAULT_LIMITS.depth,
    DEFAULT_LIMITS.stringLength,
    MAX_REPEATS,
    MAX_REPEATS_IN_ALL,
    MAX_SET_ENTRIES,
    MAX_INSTANCES,
    MAX_MODULE_INSTANCES,
    MAX_STEPS,
    Number(MAX_INDEX),
    MAX_PADDING,
    MAX_CHART_BYTES / 2 ** 20,
    MAX_ENTRIES,
    MAX_SUBCHARTS,
    MAX_SUBCHART_DEPTH,
    MAX_METADATA_LENGTH / 2 ** 10,
    MAX_IGNORE_PATTERNS,
    MAX_WILDCARDS,
    MAX_INDEX_BYTES / 2 ** 20,
    MAX_SECTION_BYTES / 2 ** 20,
    MAX_VERSIONS,
    MAX_FILE_LENGTH / 2 ** 20,
    MAX_NODES,
    MAX_DEPTH,
    MAX_TEMPLATE_TOKENS,
    MAX_ACTION_TOKENS,
    MAX_TEMPLATE_NESTING,
    MAX_ANALYSIS_STEPS,
    MAX_SCHEMA_OBJECTS,
    MAX_SCHEMA_PATTERNS,
    MAX_SCHEMA_DEPTH,
    MAX_CONFIG_LENGTH / 2 ** 10,
    MAX_GLOB_LENGTH,
    MAX_STARS_IN_NAME,
  ]);
});
