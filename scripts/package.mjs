// Writes tfhelm.vsix from a copy of the files that package.json lists, fitted to the editor.
import { cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { createVSIX, listFiles, PackageManager } from "@vscode/vsce";

const { repository } = JSON.parse(await readFile("package.json", "utf8"));
const copy = await mkdtemp(path.join(os.tmpdir(), "tfhelm-vsix-"));
try {
  for (const file of await listFiles({ packageManager: PackageManager.None }))
    await cp(file, path.join(copy, file));
  await writeFile(path.join(copy, "README.md"), await extensionPage());
  await createVSIX({
    cwd: copy,
    packagePath: path.resolve("tfhelm.vsix"),
    dependencies: false,
    allowMissingRepository: true,
  });
} finally {
  await rm(copy, { recursive: true });
}

/** The Extensions view follows only web addresses, which vsce makes from `repository`. Without one, they would break. */
async function extensionPage() {
  const page = await readFile("client/README.md", "utf8");
  if (repository) return page.replaceAll("](../", "](");
  return page.replace(/^!\[.*\]\(\.\.\/.*\)\r?\n\s*/gm, "").replace(/\[([^\]]*)\]\(\.\.\/[^)]*\)/g, "$1");
}
