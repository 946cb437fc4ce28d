import type { ClientCapabilities, Connection } from "vscode-languageserver";
import { chartStatus } from "../../features/chart-status.js";
import type { OpenDocument } from "../documents.js";
import { type DocumentStatus, STATUS_CAPABILITY, STATUS_NOTIFICATION } from "../protocol/status.js";
import type { Session } from "../session.js";
import { clientHas } from "./capabilities.js";

/** Lets a burst of keys count once. */
const DELAY_MS = 150;

/** Logs once why a chart cannot be had, and keeps the status of a client that shows one. */
export function reportChartStatus(
  connection: Connection,
  session: Session,
  capabilities: ClientCapabilities | undefined,
): void {
  const { failures, documents } = session;
  const showsStatus = clientHas(capabilities, STATUS_CAPABILITY);
  let logged = new Set<string>();
  let sent = "[]";
  let timer: NodeJS.Timeout | undefined;

  function report(): void {
    const statuses = documents.all.flatMap(
      (document) => failures.answer("Reading the status", () => statusOf(session, document)) ?? [],
    );
    const unchecked = statuses
      .flatMap(({ releases }) => releases)
      .filter(({ state }) => state === "unchecked");
    const causes = new Set(unchecked.map(({ message }) => message));
    for (const cause of causes) {
      if (!logged.has(cause)) connection.console.info(`${cause} The checks that need no chart go on.`);
    }
    logged = causes;
    if (!showsStatus || sent === JSON.stringify(statuses)) return;
    sent = JSON.stringify(statuses);
    connection
      .sendNotification(STATUS_NOTIFICATION, { statuses })
      .catch((error: unknown) => failures.logBug("Sending", error));
  }

  session.checker.onRefresh(() => clearTimeout(timer));
  session.checker.onSettled(() => (timer = setTimeout(report, DELAY_MS)));
}

function statusOf({ engine, checker }: Session, document: OpenDocument): DocumentStatus | undefined {
  const modules = checker.modulesOf(document).flatMap((directory) => engine.helmModules(directory));
  const releases = modules.flatMap((module) => module.releases);
  if (releases.length === 0) return undefined;
  const providers = new Map(releases.map(({ provider: { major, reason } }) => [major, { major, reason }]));
  return {
    uri: document.view.uri,
    providers: [...providers.values()],
    releases: releases.map((release) => {
      const { state, message } = chartStatus(release);
      return { address: release.address, state, message };
    }),
  };
}
