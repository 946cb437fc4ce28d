import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { CompletionItem, CompletionList, Hover } from "vscode-languageserver";
import { parse } from "yaml";
import { writeFiles } from "./generate.js";
import { LanguageServer } from "./language-server.js";
import { TFHELM_SERVER } from "./programs.js";
import { repeated, timed } from "./statistics.js";

const REQUESTS = 200;
const LOAD_TIMEOUT_MS = 60_000;
const BEFORE_NAME = '  set = [{ name = "';
const NAME_LINE = 3;

/** In milliseconds. */
export interface RequestTimes {
  readonly completion: readonly number[];
  readonly hover: readonly number[];
}

/** Asks about keys from all over an unpacked chart. Each request follows an edit at once, and its time includes that. */
export async function measureRequests(folder: string, chart: string): Promise<RequestTimes> {
  const values: unknown = parse(fs.readFileSync(path.join(chart, "values.yaml"), "utf8"), {
    uniqueKeys: false,
  });
  const keys = keysIn(values, "");
  const textWith = (name: string) =>
    `resource "helm_release" "bench" {\n  name = "bench"\n  chart = ${JSON.stringify(chart)}\n${BEFORE_NAME}${name}", value = "1" }]\n}\n`;
  const file = path.join(writeFiles(folder, { "main.tf": textWith("") }), "main.tf");
  const server = new LanguageServer(TFHELM_SERVER, folder, file);
  const endOf = (name: string) => ({ line: NAME_LINE, character: BEFORE_NAME.length + name.length });
  const completes = async (name: string): Promise<boolean> => {
    const answer = await server.ask<CompletionList | CompletionItem[] | null>("completion", endOf(name));
    return (Array.isArray(answer) ? answer : (answer?.items ?? [])).length > 0;
  };
  const hovers = async (name: string) => !!(await server.ask<Hover | null>("hover", endOf(name)));
  const measure = (spell: (key: string) => string, answers: (name: string) => Promise<boolean>) =>
    repeated(REQUESTS, (round) => {
      const name = spell(keys[Math.floor((round * keys.length) / REQUESTS)] ?? "");
      return timed(async () => {
        const [, isAnswered] = await Promise.all([server.edit(textWith(name)), answers(name)]);
        if (!isAnswered) throw new Error(`There was no answer for the key "${name}".`);
      });
    });
  try {
    await server.open(textWith(""));
    for (const deadline = Date.now() + LOAD_TIMEOUT_MS; !(await completes("")); await sleep(100)) {
      if (Date.now() > deadline) throw new Error(`The chart ${chart} did not load.`);
    }
    return {
      completion: await measure((key) => key.slice(0, key.lastIndexOf(".") + 1), completes),
      hover: await measure((key) => key, hovers),
    };
  } finally {
    await server.stop();
  }
}

/** As `set` names, leaving out those that need escapes. */
function keysIn(values: unknown, prefix: string): string[] {
  if (typeof values !== "object" || values === null || Array.isArray(values)) return [];
  return Object.entries(values)
    .filter(([key]) => /^[\w-]+$/.test(key))
    .flatMap(([key, inner]) => [prefix + key, ...keysIn(inner, `${prefix}${key}.`)]);
}
