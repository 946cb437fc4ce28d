import { readsOf } from "./analysis/reads.js";
import type { Chart } from "./chart.js";
import { firstLimitIn, type PassedLimit } from "./passed-limit.js";
import { readSchemaFile, SCHEMA_FILE } from "./schema-file.js";

/** What keeps parts of a loaded chart from being checked against: its templates or values, and its schema. */
export function limitsPassedIn(chart: Chart): PassedLimit[] {
  const ofSchema = firstLimitIn(chart, SCHEMA_FILE, (each) => readSchemaFile(each).limit);
  return [readsOf(chart).limit, ofSchema].filter((limit) => limit !== undefined);
}
