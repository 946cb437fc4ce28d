import fc from "fast-check";
import { expect, test } from "vitest";
import { checkNow, withChartData } from "../../server/src/engine/check-paths.js";
import { select } from "../../server/src/engine/selection.js";
import { parseHcl } from "../../server/src/hcl/parse.js";
import { isHcl } from "../../server/src/terraform/modules/file-names.js";
import { applyEdits, editsByFile } from "../../server/src/text/edit.js";
import { SourceFile } from "../../server/src/text/source.js";
import { engineWith } from "../support/engine.js";
import { SAMPLE_NAMES, sampleFiles } from "./modules.js";

const ROUNDS = Number(process.env["TFHELM_TEST_ROUNDS"] ?? 8);

const PIECES = [
  ...String.raw`" \\ \\. . , = { } [ ] ( ) [0] [-1] $ $${"{"} %{ # /* */ : - * &a *a | é 😀 __proto__`.split(
    " ",
  ),
  "",
  " ",
  "\n",
  "\r\n",
  "\t",
  "${var.a}",
  '${"a.b/c,d"}',
  "\\n",
  " # a\n",
  "/* a */",
  "<<EOT\n",
];
const EXPRESSIONS = [
  ...'null true 1.10 -1 [] {} "" [null] [[]] var.missing each.value "constructor" "a,b" "a.b.io/c"'.split(
    " ",
  ),
  "(§)",
  "[§]",
  "{ a = § }",
  '"${§}"',
  "true ? § : null",
  "try(§, 1)",
  "sensitive(§)",
  "(\n§\n)",
  "yamlencode(§)",
  "[for x in [1] : §][0]",
  "§ # a",
  "/* a */ §",
  "<<-EOT\n  ${§}\n  EOT",
];

type Mutation = (text: string) => string;

const place = fc.noBias(fc.nat(2 ** 20));
const mutation: fc.Arbitrary<Mutation> = fc.oneof(
  fc.tuple(place, fc.nat(3), fc.constantFrom(...PIECES)).map(([at, length, piece]) => (text: string) => {
    const start = at % (text.length + 1);
    return text.slice(0, start) + piece + text.slice(start + length);
  }),
  fc
    .tuple(place, fc.constantFrom(...PIECES))
    .map(([at, piece]) => changing(/(?<=")[^"\s]{2}/g, at, (word) => word + piece)),
  fc
    .tuple(place, fc.nat(2))
    .map(([at, times]) => changing(/^.*[^{[\n]\n/gm, at, (line) => line.repeat(times))),
  fc
    .tuple(place, fc.constantFrom(...EXPRESSIONS))
    .map(([at, wrap]) => changing(/(?<= = ).*[^{[(,\n]$/gm, at, (value) => wrap.replace("§", () => value))),
);

/** Changes one match of a pattern. */
function changing(pattern: RegExp, at: number, change: (match: string) => string): Mutation {
  return (text) => {
    const matches = [...text.matchAll(pattern)];
    const match = matches[at % matches.length];
    return match
      ? text.slice(0, match.index) + change(match[0]) + text.slice(match.index + match[0].length)
      : text;
  };
}

test.each(SAMPLE_NAMES)("no mutation of %s makes a rule fail, or a fix break the syntax", async (sample) => {
  const files = sampleFiles(sample);
  const { engine, root } = engineWith(files);
  const selection = select(engine, [root]);
  const targets = Object.entries(files).filter(([name]) => name !== "versions.tf");
  const rounds = fc.sample(
    fc.tuple(fc.constantFrom(...targets), fc.array(mutation, { minLength: 1, maxLength: 3 })),
    {
      seed: SAMPLE_NAMES.indexOf(sample),
      numRuns: ROUNDS,
    },
  );
  const broken: string[] = [];
  for (const [[name, original], mutations] of rounds) {
    engine.setUnsavedText(
      `${root}/${name}`,
      mutations.reduce((text, mutate) => mutate(text), original),
    );
    const findings = await withChartData(engine, () => checkNow(engine, selection));
    const fixes = [
      ...findings.flatMap((finding) => finding.fixes),
      ...engine.actions(root).map(({ fix }) => fix),
    ];
    for (const { title, edits } of fixes) {
      for (const [file, own] of editsByFile(engine.finish(edits))) {
        const after = new SourceFile(file.path, applyEdits(file.text, own));
        if (isHcl(file) && parseHcl(file).errors.length === 0 && parseHcl(after).errors.length > 0)
          broken.push(`${title}\n${file.text}\n${after.text}`);
      }
    }
    engine.setUnsavedText(`${root}/${name}`, undefined);
  }
  // `engineWith` fails the test if a rule has thrown.
  expect(broken).toEqual([]);
});
