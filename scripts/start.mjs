// A first look at tfhelm: real findings in the examples, the packaged extension, and the editor if there is one.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { runNpm } from "./npm.mjs";

const EDITORS = ["code", "code-insiders", "codium", "cursor"];
const isWindows = process.platform === "win32";

runNpm("run", "--silent", "package");
checkExamples();
console.log("\nThe extension is packaged. To keep it: code --install-extension tfhelm.vsix");
openEditor();

function checkExamples() {
  console.log("\n$ tfhelm check --offline examples\n");
  const args = ["dist/tfhelm.cjs", "check", "--offline", "examples"];
  const { status } = spawnSync(process.execPath, args, { stdio: "inherit" });
  // Status 1 means findings, and the examples are there to have some.
  if (status !== 0 && status !== 1) process.exit(status ?? 1);
}

function openEditor() {
  const editor = EDITORS.find(isOnPath);
  if (!editor) {
    console.log(`No editor was opened: none of ${EDITORS.join(", ")} is on PATH.`);
    return;
  }
  // A development window loads the extension without installing it.
  const args = [
    `--extensionDevelopmentPath=${process.cwd()}`,
    path.resolve("examples"),
    path.resolve("examples/aks-static-ip/main.tf"),
  ];
  const { status } = isWindows
    ? spawnSync([editor, ...args.map((arg) => `"${arg}"`)].join(" "), { stdio: "inherit", shell: true })
    : spawnSync(editor, args, { stdio: ["ignore", "inherit", "inherit"] });
  console.log(status === 0 ? `Opened the examples in ${editor}.` : `${editor} could not open the examples.`);
}

function isOnPath(program) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return folders.some((folder) => existsSync(path.join(folder, isWindows ? `${program}.cmd` : program)));
}
