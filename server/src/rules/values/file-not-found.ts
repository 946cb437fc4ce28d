import path from "node:path";
import { isJsonFile } from "../../hcl/edit/layout.js";
import { escapeLiteral } from "../../hcl/edit/quote.js";
import { failuresOf, type ReleaseFailure } from "../../helm/failures.js";
import type { Release } from "../../helm/release.js";
import { rewriteText } from "../../terraform/rewrite.js";
import type { Sources } from "../../terraform/sources.js";
import { deepMarks } from "../../terraform/values/inspect.js";
import { Mark } from "../../terraform/values/marks.js";
import type { Text } from "../../terraform/values/text.js";
import { replace } from "../../text/edit.js";
import { defineRule, type ProposedFix } from "../rule.js";
import { quoted } from "../wording.js";
import { failing } from "./documents.js";
import { findByName, isLocated, respell } from "./file-paths.js";
import { isSuppliedLater, possibleSupplier } from "./file-suppliers.js";
import { moduleHolding } from "./module-holding.js";

export const fileNotFound = defineRule({
  id: "file-not-found",
  severity: "error",
  docs: {
    what: "Finds files that a release reads and that do not exist.",
    why: `Plan fails with "no file exists at". A relative path starts at the folder where Terraform runs, not at the module that holds it, so a module's own files need \`\${path.module}\`.

A path without \`path.module\` is checked only when the root module shows that it is applied from its own folder: it has a backend, a provider block, a lock file or variable files. Nothing is reported under \`fileexists\` or \`try\`, for an absolute path, or for a file that git ignores, that the configuration writes, that belongs to a submodule, or that has an original such as \`values.yaml.example\` beside it. A path is \`info\` where it rests on a variable's default or leaves the repository, or where Terragrunt or a script may bring the file.`,
    bad: { "main.tf": 'values = [file("${path.module}/values.yml")]', "values.yaml": "replicaCount: 2\n" },
    good: { "main.tf": 'values = [file("${path.module}/values.yaml")]', "values.yaml": "replicaCount: 2\n" },
  },

  *checkValues(release, { sources }) {
    for (const { failure, name, file, isAssumed } of failedReads(release, "missing-file")) {
      if (isSuppliedLater(file, release.resource.instance, sources)) continue;
      const { outcome, severity } = failing("Plan", failure);
      const meant = fileMeant(release, failure, name, sources);
      const supplier = meant ? undefined : possibleSupplier(file, release.resource.instance, sources);
      const condition = supplier ? ` unless ${supplier}` : "";
      const remedy = meant ? `Did you mean ${quoted(meant.path)}?` : "Create it, or correct the path.";
      yield {
        at: failure.at,
        via: failure.via,
        severity: isAssumed || supplier ? "info" : severity,
        message: `${outcome}${isAssumed ? " with the variables' defaults" : ""}${condition}: no file exists at ${quoted(name)}. ${remedy}`,
        fixes: meant && !isAssumed ? [{ title: `Read ${meant.path}`, safe: false, edits: meant.edits }] : [],
      };
    }
  },
});

/** The reads that fail wherever the code is checked out, as far as their paths tell. */
export function* failedReads(release: Release, code: "missing-file" | "unreadable-file") {
  const { instance, presence, scope } = release.resource;
  for (const failure of failuresOf(release, code)) {
    if (failure.input?.kind !== "string") continue;
    const name = failure.input.text;
    const marks = deepMarks(failure.input);
    if ((marks & (Mark.placeholder | Mark.sensitive)) !== 0) continue;
    if (!isLocated(name, instance) && !(code === "unreadable-file" && isDevice(name))) continue;
    const isAssumed = (marks & Mark.assumed) !== 0;
    if ((!failure.certain || presence !== "on") && (isAssumed || testsForFiles(release))) continue;
    yield { failure, name, isAssumed, file: path.resolve(scope.workingDirectory, name.chars) };
  }
}

/** Each machine has these. Code reads `/dev/null` on purpose, for an empty text. */
function isDevice({ chars }: Text): boolean {
  return chars.startsWith("/dev/") && chars !== "/dev/null";
}

function testsForFiles({ resource: { instance } }: Release): boolean {
  return [instance, instance.root].some(({ module }) =>
    module.files.some(({ source }) => /\b(fileexists|fileset|can\(\s*file)\(/.test(source.text)),
  );
}

function fileMeant(
  { resource: { instance, scope } }: Release,
  { at }: ReleaseFailure,
  name: Text,
  sources: Sources,
): (Pick<ProposedFix, "edits"> & { readonly path: string }) | undefined {
  const inModule = (relative: string) => ({
    path: `\${path.module}/${relative}`,
    edits:
      isJsonFile(at.file) || !name.runs.every(({ via = [] }) => via.every(({ value }) => !value.reference))
        ? undefined
        : [replace(at, `"\${path.module}/${escapeLiteral(relative, "quoted")}"`)],
  });
  const { directory } = moduleHolding(at.file, instance) ?? instance.module;
  const isOwnCode = at.node?.kind === "template" && path.dirname(at.file.path) === directory;
  if (isOwnCode && sources.stat(path.resolve(directory, name.chars))?.kind === "file") {
    return inModule(path.posix.normalize(name.chars));
  }

  const respelled = respell(name.chars, scope.workingDirectory, sources);
  if (respelled) {
    let same = 0;
    while (same < name.length && name.chars[same] === respelled[same]) same++;
    return { path: respelled, edits: rewriteText(name, same, name.length, respelled.slice(same)) };
  }
  const moved = isOwnCode ? findByName(path.basename(name.chars), directory, sources) : undefined;
  return moved ? inModule(moved) : undefined;
}
