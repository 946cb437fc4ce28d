import { readFileSync } from "node:fs";
import path from "node:path";
import type { Locator, Page } from "playwright-core";
import { expect, vi } from "vitest";

/** What a person does in a VS Code window. Places are named by their text in the saved file. */
export class Editor {
  constructor(
    readonly page: Page,
    readonly workspace: string,
    private file: string,
  ) {}

  /** The page holds only the visible lines, so tests read the disk. */
  savedText(): string {
    return readFileSync(path.join(this.workspace, this.file), "utf8");
  }

  async open(file: string): Promise<void> {
    // A row shows the name and then the folder.
    await this.pick(file, path.basename(file) + path.parse(file).dir);
    this.file = file;
    await this.page.locator(`.monaco-editor[data-uri$="/${file}"]`).waitFor();
    await this.waitForLenses();
  }

  /** Lenses are the server's last answer about a file. Their arrival moves the text, which closes any popup. */
  async waitForLenses(): Promise<void> {
    if (!this.savedText().includes('resource "helm_release"')) return;
    const editor = this.page.locator(`.monaco-editor[data-uri$="/${this.file}"]`);
    await retry(async () => {
      const lines = await editor.locator(".view-line").allTextContents();
      expect(lines).not.toEqual([]);
      // VS Code draws no lens for a line that is scrolled out of view.
      if (lines.some((line) => /^resource\s"helm_release"/.test(line)))
        expect(await editor.locator(".codelens-decoration a").count()).toBeGreaterThan(0);
    });
  }

  async runCommand(title: string): Promise<void> {
    await this.pick(`>${title}`, title);
  }

  /** Puts the cursor inside the first occurrence of the text. */
  async moveTo(text: string): Promise<void> {
    await this.waitForLenses();
    const saved = this.savedText();
    expect(saved).toContain(text);
    const lines = saved.slice(0, saved.indexOf(text) + 1).split("\n");
    const [line, column] = [lines.length, (lines.at(-1) ?? "").length + 1];
    await this.pick(`:${line}:${column}`, new RegExp(`line ${line}`, "i"));
    await this.page.locator(".statusbar-item", { hasText: `Ln ${line}, Col ${column}` }).waitFor();
  }

  /** Shows the Problems panel, and gives each row as a screen reader would say it. Unlike squiggles, rows do not depend on scrolling. */
  async problems(): Promise<string[]> {
    const panel = this.page.locator(".markers-panel");
    if (!(await panel.isVisible())) await this.page.keyboard.press("Control+Shift+M");
    await panel.waitFor();
    const rows = panel.locator(".monaco-list-row:has(.marker-message)");
    return rows.evaluateAll((elements) => elements.map((row) => row.ariaLabel ?? ""));
  }

  /** Returns once the new server has taken over, which the status bar shows by losing and regaining its item. */
  async restartServer(): Promise<void> {
    const item = '[id$="tfhelm.status"]';
    await this.page.locator(item).waitFor();
    // The item can be back sooner than a poll would notice that it was gone.
    await this.page.evaluate(`new MutationObserver(() => {
      if (!document.querySelector('${item}')) window.serverHasStopped = true;
    }).observe(document.querySelector(".statusbar"), { childList: true, subtree: true })`);
    await this.runCommand("tfhelm: Restart Language Server");
    await expect.poll(() => this.page.evaluate("window.serverHasStopped")).toBe(true);
    await this.page.locator(item).waitFor();
  }

  /** Opens the hover at the text, and gives it once it says what is expected. */
  async expectHover(text: string, expected: RegExp): Promise<Locator> {
    const hover = this.page.locator(".monaco-editor .monaco-hover:visible").first();
    // A hover shows what the server knew when it opened, and closes when the text moves.
    await retry(async () => {
      await this.closePopups();
      await this.moveTo(text);
      await this.page.keyboard.press("Control+K");
      await this.page.keyboard.press("Control+I");
      await expect.poll(() => hover.innerText({ timeout: 1_000 }), { timeout: 10_000 }).toMatch(expected);
    });
    return hover;
  }

  /** Opens the quick fixes at the text, and gives the first whose title matches. */
  async findQuickFix(text: string, title: RegExp): Promise<Locator> {
    const fix = this.page.locator(".action-widget .monaco-list-row.action", { hasText: title }).first();
    // The menu shows what the server knew when it opened, and closes when diagnostics change.
    await retry(async () => {
      await this.closePopups();
      await this.moveTo(text);
      await this.page.keyboard.press("Control+Period");
      await fix.waitFor({ timeout: 10_000 });
    });
    return fix;
  }

  async applyAndSave(fix: Locator): Promise<void> {
    // A transparent layer covers the menu until the mouse moves, so Playwright's own check would refuse.
    await fix.hover({ force: true });
    await fix.click();
    await this.save();
  }

  async save(): Promise<void> {
    const dirty = this.page.locator(".tab.active.dirty");
    await dirty.waitFor();
    await this.page.keyboard.press("Control+S");
    await dirty.waitFor({ state: "detached" });
  }

  async closePopups(): Promise<void> {
    await this.page.mouse.move(0, 0);
    await this.page.keyboard.press("Escape");
  }

  async screenshot(name: string): Promise<void> {
    await this.page.screenshot({ path: `screenshots/${name}.png`, animations: "disabled" });
  }

  private async pick(query: string, row: string | RegExp): Promise<void> {
    const widget = this.page.locator(".quick-input-widget");
    // While the window starts, something else can take the focus, which closes the list.
    await retry(async () => {
      // In a list that is still open, the shortcut would move to the next row.
      if (await widget.isVisible()) await this.page.keyboard.press("Escape");
      await this.page.keyboard.press("Control+P");
      await widget.locator("input[type=text]").fill(query, { timeout: 5_000 });
      await widget.locator(".monaco-list-row.focused", { hasText: row }).waitFor({ timeout: 10_000 });
    });
    await this.page.keyboard.press("Enter");
  }
}

function retry(attempt: () => Promise<void>): Promise<void> {
  return vi.waitFor(attempt, { timeout: 60_000, interval: 250 });
}
