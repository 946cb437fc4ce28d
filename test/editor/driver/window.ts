import { cpSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import path from "node:path";
import { type Browser, chromium } from "playwright-core";
import { afterAll, afterEach, beforeAll, inject } from "vitest";
import { Editor } from "./editor.js";
import { locateProgram } from "./programs.js";

interface WindowOptions {
  /** Relative to the repository. The window opens a copy. */
  folder: string;
  file: string;
  settings?: Record<string, unknown>;
}

const QUIET_SETTINGS = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.stickyScroll.enabled": false,
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "remote.autoForwardPorts": false,
  "security.workspace.trust.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "tfhelm.offline": true,
  "workbench.colorTheme": "Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

const BROWSER_ARGUMENTS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-quic",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/**
 * VS Code starts its last built-in features some seconds after the window shows. One of them provides lenses, so
 * all lenses are drawn again, the text moves, and any popup closes.
 */
const HAS_STARTED_EVERYTHING =
  'performance.getEntriesByName("code/didCreateWorkbenchContributions/4").length > 0';

/** Opens one VS Code window for the tests of a file, which run in it in order. */
export function useWindow({ folder, file, settings }: WindowOptions): () => Editor {
  let browser: Browser | undefined;
  let editor: Editor;

  beforeAll(async () => {
    const { address, root } = inject("codeServer");
    const workspace = path.join(mkdtempSync(`${root}/workspace-`), path.basename(folder));
    cpSync(folder, workspace, { recursive: true });
    mkdirSync(`${root}/user/User`, { recursive: true });
    writeFileSync(`${root}/user/User/settings.json`, JSON.stringify({ ...QUIET_SETTINGS, ...settings }));

    const executablePath = locateProgram("chromium", "CHROMIUM");
    browser = await chromium.launch({ executablePath, args: BROWSER_ARGUMENTS });
    const page = await browser.newPage({ viewport: { width: 1280, height: 760 } });
    page.setDefaultTimeout(120_000);
    const payload = JSON.stringify([["openFile", `vscode-remote://${address}${workspace}/${file}`]]);
    await page.goto(`http://${address}/?${new URLSearchParams({ folder: workspace, payload }).toString()}`);
    editor = new Editor(page, workspace, file);
    await page.locator(".view-line").first().waitFor();
    await page.waitForFunction(HAS_STARTED_EVERYTHING);
    await editor.waitForLenses();
  });

  afterEach(async ({ task }) => {
    if (task.result?.state === "fail") await editor.screenshot(`failed-${task.name.replace(/\W+/g, "-")}`);
    await editor.closePopups();
  });

  afterAll(() => browser?.close());

  return () => editor;
}
