import { isDeepStrictEqual } from "node:util";
import { expect, test } from "vitest";
import { exactly, mergeVector } from "../helm/vector.js";
import { randomInputs } from "./differential-inputs.js";
import { moduleOf, observe } from "./differential-provider.js";

/** Each round draws this many releases for each provider. */
const RELEASES_PER_ROUND = 100;
/** A panic ends its whole run, so each expected one needs a run of its own. */
const PANICS_PER_ROUND = 2;
const ROUNDS = Number(process.env.TFHELM_ROUNDS ?? 1);
const SEED = Number(process.env.TFHELM_SEED ?? 1);

const rounds = Array.from({ length: ROUNDS }, (_, round) =>
  ([2, 3] as const).map((provider) => ({ provider, seed: SEED + round })),
).flat();

test.each(rounds)("provider $provider agrees on the releases of seed $seed", ({ provider, seed }) => {
  const drawn = randomInputs(provider, seed * 10 + provider, 2 * RELEASES_PER_ROUND);
  const panics = drawn.filter((inputs) => mergeVector(inputs, provider).error?.crash);
  const alone = panics.slice(0, PANICS_PER_ROUND);
  const together = drawn
    .filter((inputs) => !panics.includes(inputs))
    .slice(0, RELEASES_PER_ROUND - alone.length);

  const disagreements = [together, ...alone.map((inputs) => [inputs])].flatMap((batch) => {
    const observed = observe(moduleOf(batch, provider), batch.length);
    return batch.flatMap((inputs, index) => {
      const { error, values } = mergeVector(inputs, provider);
      const real = observed[index];
      const agrees =
        real && "result" in real
          ? !error && isDeepStrictEqual(exactly(values), real.result)
          : error?.crash === real?.crash;
      return agrees ? [] : JSON.stringify({ ...inputs, ...real, tfhelm: error?.message ?? exactly(values) });
    });
  });
  expect(disagreements).toEqual([]);
});
