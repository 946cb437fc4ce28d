import { mayBeSoundElsewhere } from "../../terraform/decode.js";
import { SourceFile } from "../../text/source.js";
import { defineRule, type Problem } from "../rule.js";

export const unreadableFile = defineRule({
  id: "unreadable-file",
  severity: "error",
  docs: {
    what: "Finds Terraform and variables files that cannot be read as UTF-8 text.",
    why: `Terraform reads only UTF-8, so a file that PowerShell or an editor saved as UTF-16 stops the whole module. The same goes for a broken symlink, a file without read permission, and a device or pipe. The message names the cause, and the other files are still checked.

Terraform accepts another encoding inside a comment, so such a file is \`info\`. Save it as UTF-8 to have it checked. A file that is encrypted in the checkout, as by git-crypt or SOPS, or that Git LFS has not fetched, is \`info\` too.`,
    bad: { "notes.tf": "# UTF-16\n".replace(/./gs, "$&\0") },
    good: { "notes.tf": "# UTF-8\n" },
  },
  checkFiles: (module) => module.unreadable.map(notChecked),
  checkModule: ({ instance }) => instance.configuration.unreadableVarFiles.map(notChecked),
});

export function notChecked({ path, cause }: { readonly path: string; readonly cause: string }): Problem {
  return {
    at: new SourceFile(path, "").span({ start: 0, end: 0 }),
    severity: mayBeSoundElsewhere(cause) ? "info" : "error",
    message: `This was not checked: ${cause}.`,
  };
}
