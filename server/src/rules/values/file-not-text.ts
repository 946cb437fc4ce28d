import { defineRule } from "../rule.js";
import { quoted } from "../wording.js";
import { failing } from "./documents.js";
import { failedReads } from "./file-not-found.js";

export const fileNotText = defineRule({
  id: "file-not-text",
  severity: "error",
  docs: {
    what: "Finds paths that a release reads and that cannot be read as UTF-8 text.",
    why: `\`file\` and \`templatefile\` take only UTF-8 files, so a folder, or a file that PowerShell saved as UTF-16, stops the plan. A file that is too large for tfhelm, that is encrypted in the checkout, or that it has no permission to read, is \`info\`: Terraform may still read it.`,
    bad: { "main.tf": 'values = [file("${path.module}/values")]', "values/app.yaml": "replicaCount: 2\n" },
    good: {
      "main.tf": 'values = [file("${path.module}/values/app.yaml")]',
      "values/app.yaml": "replicaCount: 2\n",
    },
  },

  *checkValues(release, { sources }) {
    for (const { failure, name, file, isAssumed } of failedReads(release, "unreadable-file")) {
      const read = sources.read(file);
      if (read.status !== "unreadable") continue;
      const { outcome, severity } = failing("Plan", failure);
      const fails = !isAssumed && /folder|UTF/.test(read.cause);
      yield {
        at: failure.at,
        via: failure.via,
        severity: fails ? severity : "info",
        message: fails
          ? `${outcome}: ${quoted(name)} cannot be read, as ${read.cause}. Name a UTF-8 text file.`
          : `${quoted(name)} is not checked: ${read.cause}.`,
      };
    }
  },
});
