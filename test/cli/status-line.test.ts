import { expect, onTestFinished, test, vi } from "vitest";
import { StatusLine } from "../../server/src/cli/status-line.js";

const drawn = (text: string) => `\r\u001b[K\u001b[?7l${text}\u001b[?7h`;

function statusLine(isTTY: boolean, env: NodeJS.ProcessEnv = {}) {
  vi.useFakeTimers({ now: 0 });
  onTestFinished(() => void vi.useRealTimers());
  const written: string[] = [];
  return { written, line: new StatusLine({ isTTY, write: (text) => written.push(text) }, env, Date.now) };
}

test("a long run shows its latest step, and leaves nothing behind", () => {
  const { line, written } = statusLine(true);
  line.show("one");
  line.show("two");
  vi.advanceTimersByTime(1000);
  line.show("a\u001b[2Jb\n");
  line.clear();
  expect(written).toEqual([drawn("two"), drawn("a?[2Jb?"), "\r\u001b[K"]);
});

test("a short run shows nothing", () => {
  const { line, written } = statusLine(true);
  line.show("one");
  line.clear();
  vi.advanceTimersByTime(5000);
  expect(written).toEqual([]);
});

test.each([
  ["a pipe", false, {}],
  ["a dumb terminal", true, { TERM: "dumb" }],
  ["a CI log", true, { CI: "true" }],
])("%s gets nothing", (_, isTTY, env) => {
  const { line, written } = statusLine(isTTY, env);
  vi.advanceTimersByTime(5000);
  line.show("one");
  line.clear();
  expect(written).toEqual([]);
});
