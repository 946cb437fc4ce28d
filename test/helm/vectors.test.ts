import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { exactly, mergeVector, parseExactly, type VectorInputs } from "./vector.js";

/** Inputs, and what a real provider stored or said. */
interface Vector extends VectorInputs {
  readonly id: string;
  readonly provider: string;
  readonly result?: unknown;
  readonly error?: string;
  readonly crash?: boolean;
}

const FOLDER = new URL("vectors/", import.meta.url);

const mergeOf = (vector: Vector) => mergeVector(vector, vector.provider.startsWith("2") ? 2 : 3);
const squeezed = (text = "") => text.replace(/\s+/g, " ").trim();

describe.each(fs.readdirSync(FOLDER))("%s", (file) => {
  const vectors = parseExactly(fs.readFileSync(new URL(file, FOLDER), "utf8")) as Vector[];
  const refused = vectors.filter((vector) => vector.error);

  test.each(vectors.filter((vector) => !vector.error))("$id is stored by $provider", (vector) => {
    const { error, values } = mergeOf(vector);
    expect(error?.message).toBeUndefined();
    expect(exactly(values)).toEqual(vector.result);
  });

  test.each(refused)("$id is refused by $provider", (vector) => {
    expect(mergeOf(vector).error?.crash).toBe(vector.crash ?? false);
  });

  const inProviderWords = refused.filter(
    ({ error = "", entries }) =>
      /failed parsing key|panic/i.test(error) &&
      entries.every(({ kind }) => kind === "set" || kind === "set_list"),
  );
  test.each(inProviderWords)("$id is refused in the words of $provider", (vector) => {
    const message = squeezed(mergeOf(vector).error?.message);
    expect(squeezed(vector.error).slice(-message.length)).toBe(message);
  });
});
