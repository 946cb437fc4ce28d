import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import path from "node:path";

/** The licence of every package that one of the bundled files belongs to. */
export async function renderNotices(bundledFiles) {
  const folders = new Set(
    bundledFiles.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []),
  );
  const notices = new Set(await Promise.all([...folders].map(renderNotice)));
  const heading = "tfhelm includes the following packages, each under its own licence.";
  return `${[heading, ...[...notices].sort()].join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}

async function renderNotice(folder) {
  const { name, version, license } = JSON.parse(await readFile(path.join(folder, "package.json"), "utf8"));
  const files = (await readdir(folder)).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
  const paths = files.length > 0 ? files.map((file) => path.join(folder, file)) : [suppliedLicence(name)];
  const texts = await Promise.all(paths.map((file) => readFile(file, "utf8")));
  return [`${name} ${version} (${license})`, ...texts.map((text) => text.trim())].join("\n\n");
}

function suppliedLicence(name) {
  const file = `scripts/licences/${name.replace("@", "").replace("/", "-")}.txt`;
  if (!existsSync(file))
    throw new Error(`${name} is bundled but has no licence file: write its notice in ${file}`);
  return file;
}
