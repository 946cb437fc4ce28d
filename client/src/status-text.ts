import type { DocumentStatus } from "../../server/src/lsp/protocol/status.js";

const MAX_RELEASES_SHOWN = 12;

export function statusText({ providers, releases }: DocumentStatus): string {
  const checked = releases.filter(({ state }) => state === "checked").length;
  const isLoading = releases.some(({ state }) => state === "loading");
  const icon = isLoading ? "$(sync~spin)" : checked === releases.length ? "$(check)" : "$(info)";
  const majors = providers.map(({ major }) => major).join(", ");
  return `${icon} Helm provider ${majors} · charts ${checked}/${releases.length}`;
}

/** Plain text, with the releases that lack their chart first. */
export function statusTooltip({ providers, releases }: DocumentStatus): string {
  const lines = releases
    .toSorted((a, b) => Number(a.state === "checked") - Number(b.state === "checked"))
    .map(({ address, message }) => `${address}: ${message}`);
  const more = lines.length > MAX_RELEASES_SHOWN ? [`And ${lines.length - MAX_RELEASES_SHOWN} more.`] : [];
  return [
    ...providers.map(({ major, reason }) => `Helm provider ${major} applies: ${reason}.`),
    ...lines.slice(0, MAX_RELEASES_SHOWN),
    ...more,
  ].join("\n");
}
