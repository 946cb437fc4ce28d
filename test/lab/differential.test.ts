import { spawnSync } from "node:child_process";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { expect, test } from "vitest";
import type { ProviderMajor } from "../../server/src/helm/set/entry.js";
import { mergeVector, parseExactly, type VectorInputs } from "../helm/vector.js";
import { randomInputs } from "./differential-inputs.js";
import { moduleOf, observe } from "./differential-provider.js";

/** Each round draws this many releases for each provider. */
const RELEASES_PER_ROUND = 100;
/** A panic ends its whole run, so each expected one needs a run of its own. */
const PANICS_PER_ROUND = 2;
const ROUNDS = Number(process.env.TFHELM_ROUNDS ?? 1);
const SEED = Number(process.env.TFHELM_SEED ?? 1);
const TFHELM = path.resolve(import.meta.dirname, "../../dist/tfhelm.cjs");

const rounds = Array.from({ length: ROUNDS }, (_, round) =>
  ([2, 3] as const).map((provider) => ({ provider, seed: SEED + round })),
).flat();

test.each(rounds)("provider $provider agrees on the releases of seed $seed", ({ provider, seed }) => {
  const drawn = randomInputs(provider, seed * 10 + provider, 2 * RELEASES_PER_ROUND);
  const panics = drawn.filter((inputs) => expectsPanic(inputs, provider));
  const alone = panics.slice(0, PANICS_PER_ROUND);
  const together = drawn
    .filter((inputs) => !panics.includes(inputs))
    .slice(0, RELEASES_PER_ROUND - alone.length);
  const batches = [together, ...alone.map((inputs) => [inputs])];
  expect(batches.flatMap((batch) => disagreementsIn(batch, provider))).toEqual([]);
});

function expectsPanic(inputs: VectorInputs, provider: ProviderMajor): boolean {
  return mergeVector(inputs, provider).error?.crash ?? false;
}

function disagreementsIn(batch: readonly VectorInputs[], provider: ProviderMajor): string[] {
  const folder = moduleOf(batch, provider);
  const predicted = predict(folder);
  const observed = observe(folder, batch.length);
  return batch.flatMap((inputs, index) => {
    const tfhelm = predicted.find(({ address }) => address === `helm_release.r${index}`);
    const real = observed[index];
    const agrees =
      real && "result" in real
        ? tfhelm?.error === null && isDeepStrictEqual(tfhelm.values, real.result)
        : !!tfhelm?.error && expectsPanic(inputs, provider) === real?.crash;
    return agrees ? [] : JSON.stringify({ ...inputs, ...real, tfhelm });
  });
}

interface Prediction {
  readonly address: string;
  readonly values: unknown;
  readonly error: string | null;
}

function predict(folder: string): Prediction[] {
  const command = [TFHELM, "values", "--offline", "--format", "json", "--show-sensitive"];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { cwd: folder, encoding: "utf8" });
  if (!stdout) throw new Error(`tfhelm values ended with status ${status}: ${stderr}`);
  return (parseExactly(stdout) as { releases: Prediction[] }).releases;
}
