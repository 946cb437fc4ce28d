import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { checkNow, withChartData } from "../../server/src/engine/check-paths.js";
import { planFixes, saveRewrite } from "../../server/src/engine/fixes/plan.js";
import { select } from "../../server/src/engine/selection.js";
import { valuesIn } from "../refactor/support.js";
import { engineWith } from "../support/engine.js";
import { folderWith } from "../support/folder.js";
import { type Files, mapFiles, SAMPLE_NAMES, sampleFiles } from "./modules.js";

interface Form {
  readonly change?: (text: string, name: string) => string;
  /** Whether a fixed file is still in the form. */
  readonly holds?: (text: string, name: string) => boolean;
  readonly folder?: string;
  readonly isLinked?: boolean;
}

const SCRIPTS = "# Größe 説明 مرحبا 🚀 e\u0301\n";
const isHcl = (name: string) => /\.(tf|tfvars)$/.test(name);
const isHclOrYaml = (name: string) => isHcl(name) || name.endsWith(".yaml");

/** Changes HCL outside heredocs, whose text is a value. */
const inCode = (change: (code: string) => string) => (text: string, name: string) =>
  isHcl(name)
    ? text.replace(
        /(<<-?(\w+)\n.*?\n *\2\n)|.(?:(?!<<-?\w+\n).)*/gs,
        (all, heredoc) => heredoc ?? change(all),
      )
    : text;

const FORMS: Record<string, Form> = {
  "byte order mark": { change: (text) => `\uFEFF${text}`, holds: (text) => /^\uFEFF[^\uFEFF]*$/.test(text) },
  CRLF: {
    change: (text) => text.replaceAll("\n", "\r\n"),
    holds: (text) => !/(?<!\r)\n|\r(?!\n)/.test(text),
  },
  "mixed line ends": {
    change: (text) => text.replace(/(.*)\n(.*\n)/g, "$1\r\n$2"),
    holds: (text) => !/\r(?!\n)/.test(text),
  },
  tabs: {
    change: inCode((code) => code.replace(/(?<=\n)( {2})+/g, (indent) => "\t".repeat(indent.length / 2))),
    holds: (text, name) => !isHcl(name) || text.includes("<<") || !/^\t* /m.test(text),
  },
  "no final newline": { change: (text) => text.trimEnd() },
  "unquoted labels": {
    change: inCode((code) => code.replace(/^ *\w+( "[\w-]+")+ \{/gm, (header) => header.replaceAll('"', ""))),
  },
  "colons in objects": {
    change: inCode((code) =>
      code.replace(/(?<=[=:[(,]\s*)\{[^{}]*\}/g, (object) =>
        object.replace(/(?<=[{,\n] *[\w"./-]+ +)=(?= )/g, ":"),
      ),
    ),
  },
  "other scripts": {
    change: (text, name) => (isHclOrYaml(name) ? SCRIPTS + text : text),
    holds: (text, name) => !isHclOrYaml(name) || text.includes(SCRIPTS),
  },
  "odd folder name": { folder: "a b [1] {x,y} (é) #%20 $& '説明' !+@" },
  "symbolic links": { isLinked: true },
};

const CONFIG = { ".tfhelm.yaml": 'offline: true\nexclude:\n  - "legacy/**"\n' };

test.each(SAMPLE_NAMES)("%s has the same findings, values and fixes in each form", async (sample) => {
  const files = { ...CONFIG, ...sampleFiles(sample) };
  const clean = await outcomeOf(files, {});
  // Each sample takes two of the forms in turn, unless the run is a long one.
  const forms = Object.entries(FORMS).filter(
    (_, index) => process.env["TFHELM_TEST_MODULES"] || index % 5 === SAMPLE_NAMES.indexOf(sample) % 5,
  );
  for (const [name, form] of forms) expect.soft(await outcomeOf(files, form), name).toEqual(clean);
});

async function outcomeOf(
  files: Files,
  { change = (text) => text, holds, folder = "module", isLinked }: Form,
) {
  const { engine, root } = engineWith({});
  const module = path.join(root, folder);
  const source = folderWith(mapFiles(files, change));
  if (isLinked) linkFiles(source, module, Object.keys(files));
  else fs.cpSync(source, module, { recursive: true });
  const selection = select(engine, [module]);
  const check = () => checkNow(engine, selection);
  const state = async () => ({
    findings: (await withChartData(engine, check)).map(({ rule, severity, message, at, fixes }) => ({
      rule,
      severity,
      message: message.replace(/lines? \d+/g, "line"),
      text: at.file.text.slice(at.start, at.end).replace(/[\s"=:]/g, ""),
      fixes: fixes.map(({ title }) => title),
    })),
    // Terraform and Helm, too, pass on the carriage returns in a multi-line string.
    values: JSON.stringify(valuesIn(engine, module)).replaceAll("\\r\\n", "\\n"),
  });

  const before = await state();
  const { rewrites } = await withChartData(engine, () => planFixes(engine, check, () => true));
  for (const rewrite of rewrites) await saveRewrite(engine, rewrite);
  const outOfForm = rewrites
    .map(({ before: { path: file } }) => [fs.readFileSync(file, "utf8"), file] as const)
    .filter(([text, file]) => holds?.(text, file) === false);
  const unlinked = Object.keys(files).filter(
    (name) => isLinked && !fs.lstatSync(path.join(module, name)).isSymbolicLink(),
  );
  return { before, after: await state(), outOfForm, unlinked };
}

function linkFiles(source: string, target: string, names: readonly string[]): void {
  for (const name of names) {
    fs.mkdirSync(path.dirname(path.join(target, name)), { recursive: true });
    fs.symlinkSync(path.join(source, name), path.join(target, name));
  }
}
