// Writes docs/rules/ and the config's schema from the rules. With --check it only fails when one is stale.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import picocolors from "picocolors";
import { findingReport } from "../server/src/cli/report/text.js";
import { checkFully } from "../server/src/engine/check-paths.js";
import { configSchema } from "../server/src/engine/config-schema.js";
import { Engine } from "../server/src/engine/engine.js";
import { select } from "../server/src/engine/selection.js";
import { rulePage } from "../server/src/features/rule-page.js";
import { createNodeHost } from "../server/src/host/node-host.js";
import { exampleFiles } from "../server/src/rules/example.js";
import { RULES } from "../server/src/rules/index.js";
import type { Rule } from "../server/src/rules/rule.js";

const project = path.resolve(import.meta.dirname, "..");
const folder = path.join(project, "docs", "rules");

/** What `tfhelm check` prints for the rule's bad example. */
async function outputFor(rule: Rule): Promise<string> {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "tfhelm-docs-")));
  const host = createNodeHost({
    distDirectory: path.join(project, "dist"),
    env: { HOME: root },
    log: console.error,
  });
  const engine = new Engine(host, { offline: true, roots: [root] });
  try {
    for (const [name, text] of Object.entries(exampleFiles(rule.docs.bad)))
      await host.files.write(path.join(root, name), text);
    process.chdir(root);
    const findings = (await checkFully(engine, select(engine, [root]))).filter(
      (finding) => finding.rule === rule.id,
    );
    return findingReport(findings, picocolors.createColors(false)).replaceAll(root, ".");
  } finally {
    engine.charts.dispose();
    process.chdir(project);
    fs.rmSync(root, { recursive: true });
  }
}

function indexPage(): string {
  const rows = RULES.toSorted((a, b) => a.id.localeCompare(b.id)).map(
    ({ id, severity, docs }) => `| [${id}](${id}.md) | ${severity} | ${docs.what.replaceAll("|", "\\|")} |\n`,
  );
  return `# Rules\n\n\`npm run docs\` writes these pages from the rules' source.\n\n| Rule | Usual severity | What it does |\n| --- | --- | --- |\n${rows.join("")}`;
}

const pages = new Map([["README.md", indexPage()]]);
for (const rule of RULES) pages.set(`${rule.id}.md`, rulePage(rule, await outputFor(rule)));

fs.mkdirSync(folder, { recursive: true });
const current = new Map(
  fs.readdirSync(folder).map((name) => [name, fs.readFileSync(path.join(folder, name), "utf8")]),
);
const stale = [...new Set([...pages.keys(), ...current.keys()])].filter(
  (name) => pages.get(name) !== current.get(name),
);
const schemaFile = path.join(project, "schemas", "tfhelm.schema.json");
const schema = `${JSON.stringify(configSchema(), undefined, 2)}\n`;
if (process.argv.includes("--check")) {
  if (fs.readFileSync(schemaFile, "utf8") !== schema)
    throw new Error('Run "npm run docs": the schema is stale.');
  if (stale.length > 0) throw new Error(`Run "npm run docs": stale rule pages: ${stale.join(", ")}`);
} else {
  fs.writeFileSync(schemaFile, schema);
  for (const name of stale) {
    const page = pages.get(name);
    if (page) fs.writeFileSync(path.join(folder, name), page);
    else fs.rmSync(path.join(folder, name));
  }
}
