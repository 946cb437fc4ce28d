import type { Connection, WorkDoneProgressServerReporter } from "vscode-languageserver";
import { downloadsInShort } from "../../features/chart-status.js";
import type { Session } from "../session.js";

/** An index is followed at once by its chart, and the two should show as one piece of work. */
const LINGER_MS = 200;

/** One work-done progress for as long as any download runs. */
export function showDownloads(connection: Connection, { engine, failures }: Session): void {
  let progress: Promise<WorkDoneProgressServerReporter> | undefined;
  let ending: NodeJS.Timeout | undefined;
  const tell = (step: (reporter: WorkDoneProgressServerReporter) => void) =>
    void progress?.then(step).catch((error: unknown) => failures.logBug("Showing progress", error));

  engine.charts.onProgress((downloads) => {
    const message = downloadsInShort(downloads);
    clearTimeout(ending);
    if (!message) {
      ending = setTimeout(() => {
        tell((reporter) => reporter.done());
        progress = undefined;
      }, LINGER_MS);
      return;
    }
    if (progress) return tell((reporter) => reporter.report(message));
    progress = connection.window.createWorkDoneProgress();
    tell((reporter) => reporter.begin("tfhelm", undefined, message));
  });
}
