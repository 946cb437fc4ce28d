export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** One after another, so that no round disturbs the next. */
export async function repeated<Sample>(
  rounds: number,
  sample: (round: number) => Sample | Promise<Sample>,
): Promise<Sample[]> {
  const samples: Sample[] = [];
  for (let round = 0; round < rounds; round++) samples.push(await sample(round));
  return samples;
}

export function median(samples: readonly number[]): number {
  return percentile(samples, 50);
}

/** By nearest rank. */
export function percentile(samples: readonly number[], percent: number): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil((samples.length * percent) / 100) - 1] ?? NaN;
}
