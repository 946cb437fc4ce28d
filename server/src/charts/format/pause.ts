/** Lets waiting requests run. Long loops call it so that typing never waits for them. */
export function pause(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}
