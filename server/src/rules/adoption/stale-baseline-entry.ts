import type { Span } from "../../text/source.js";
import { defineRule, type Problem } from "../rule.js";
import { quoted } from "../wording.js";

const MENDED = {
  ".tfhelm.yaml": "baseline: tfhelm-baseline.json\n",
  "main.tf": String.raw`set = [{ name = "hosts", value = "a.example.com\\,b.example.com" }]`,
};

/** The engine runs it, since it judges what the other rules found. */
export const staleBaselineEntry = defineRule({
  id: "stale-baseline-entry",
  severity: "info",
  docs: {
    what: "Finds baseline entries whose findings are gone.",
    why: `An entry that has outlived its finding lets the same mistake come back unseen. \`tfhelm check --write-baseline FILE\` drops such entries, and so does deleting their lines.

An entry counts as stale only where that is sure. It does not while its module is not checked or does not parse, while its rule is off or lacks a chart, or under \`--env\` and \`--var-file\`.`,
    bad: {
      ...MENDED,
      "tfhelm-baseline.json": `{
  "version": 1,
  "entries": [
    { "module": ".", "release": "helm_release.app", "path": "hosts", "rule": "set-value-comma", "count": 1 }
  ]
}
`,
    },
    good: { ...MENDED, "tfhelm-baseline.json": '{\n  "version": 1,\n  "entries": []\n}\n' },
    silencing: 'To silence these findings, set the rule to `"off"` in `.tfhelm.yaml`.',
  },
});

interface Entry {
  readonly at: Span;
  readonly rule: string;
  readonly module: string;
  readonly release: string;
  readonly path: string;
  readonly count: number;
}

export function staleEntry({ at, rule, module, release, path, count }: Entry, found: number): Problem {
  const subject = [path && quoted(path), release].filter(Boolean).join(" of ");
  const place = `${subject && `for ${subject} `}in the module ${quoted(module)}`;
  const state = found === 0 ? "nothing" : `only ${found} of its ${count} findings`;
  return {
    at,
    message: `This entry would hide a later mistake: ${rule} now finds ${state} ${place}. Write the baseline again.`,
  };
}
