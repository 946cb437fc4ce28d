import { afterEach, expect, test, vi } from "vitest";
import { TypingPause } from "../../server/src/lsp/typing-pause.js";

afterEach(() => vi.useRealTimers());

function typist() {
  vi.useFakeTimers();
  const onPause = vi.fn<() => void>();
  const pause = new TypingPause(() => Date.now(), onPause);
  const type = (load: string) => {
    vi.advanceTimersByTime(400);
    pause.edited();
    return pause.allows(load);
  };
  return { pause, type, onPause };
}

test("holds a load until typing stops, and then has it asked for again", () => {
  const { pause, type, onPause } = typist();
  expect(pause.allows("opened")).toBe(true);
  expect(["n", "ng", "ngi", "ngin", "ngi", "ng", "n"].map(type)).not.toContain(true);
  expect(onPause).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1000);
  expect(onPause).toHaveBeenCalledOnce();
  expect(pause.allows("n")).toBe(true);
});

test("lets a load go while the typing is elsewhere", () => {
  expect(["a", "a", "a", "a"].map(typist().type)).toEqual([false, false, false, true]);
});
