import path from "node:path";
import { withChartData } from "../../engine/check-paths.js";
import type { Engine } from "../../engine/engine.js";
import { distinctFindings, type Finding } from "../../engine/finding.js";
import type { Release } from "../../helm/release.js";
import type { Span } from "../../text/source.js";
import { findingsAt, findingsOfRelease, type RelatedFindings } from "./findings.js";
import { locateLine, locateRelease, type Surroundings } from "./locate.js";
import type { LoggedPlace } from "./log/diagnostic.js";
import { namesFor } from "./names.js";
import { type Failure, recogniseFailures } from "./recognise.js";
import { excerptOf, fillCommand, fillProse } from "./wording.js";

export interface Explanation extends RelatedFindings {
  /** The signature's id; undefined for an error that is not known. */
  readonly kind: string | undefined;
  /** For an unknown error, the start of its text. */
  readonly title: string;
  readonly address: string | undefined;
  /** The name that Helm knows the release by. */
  readonly name: string | undefined;
  readonly logged: LoggedPlace | undefined;
  /** The release, or else the logged line, in the code at hand. */
  readonly at: Span | undefined;
  readonly advice: Advice | undefined;
}

interface Advice {
  readonly cause: string;
  readonly fix: string;
  readonly confirm: string;
}

/** Explains each error in some Terraform output, and ties it to the code in the surroundings. */
export async function explainOutput(
  engine: Engine,
  output: string,
  surroundings: Surroundings,
): Promise<Explanation[]> {
  const failures = distinct(recogniseFailures(output));
  return withChartData(engine, () => {
    const checked = new Map<string, Finding[]>();
    const check = (directory: string) => {
      const findings = checked.get(directory) ?? engine.check(directory);
      checked.set(directory, findings);
      return findings;
    };
    const findingsIn = (directories: readonly string[]) => distinctFindings(directories.flatMap(check));
    return failures.map((failure) => {
      const { diagnostic, signature, address } = failure;
      const rules = signature?.rules ?? [];
      const release = diagnostic.isForeign ? undefined : locateRelease(engine, surroundings, failure);
      if (release) {
        const related = findingsOfRelease(findingsIn(modulesAbove(release)), release, rules);
        return explanationOf(failure, release, release.header, related);
      }
      const line = diagnostic.place && locateLine(engine, surroundings, diagnostic.place);
      // An error about a release or a file that is not here is about other code.
      const isHere = diagnostic.place
        ? line && (!address || diagnostic.isForeign || rules.includes("syntax-error"))
        : !address;
      const at = isHere ? line : undefined;
      const directories = at ? [path.dirname(at.file.path)] : surroundings.near;
      return explanationOf(
        failure,
        undefined,
        at,
        findingsAt(isHere ? findingsIn(directories) : [], at, rules),
      );
    });
  });
}

/** Where to look first. */
export function targetOf({ fitting, at }: Explanation): Span | undefined {
  return fitting[0]?.at ?? at;
}

function explanationOf(
  failure: Failure,
  release: Release | undefined,
  at: Span | undefined,
  related: RelatedFindings,
): Explanation {
  const { diagnostic, signature } = failure;
  const names = namesFor(failure, release);
  return {
    ...related,
    kind: signature?.id,
    title: signature?.title ?? excerptOf(diagnostic.message),
    address: names["address"],
    name: names["release"],
    logged: diagnostic.place,
    at,
    advice: signature && {
      cause: fillProse(signature.cause, names),
      fix: fillProse(signature.fix, names),
      confirm: fillCommand(signature.confirm, names),
    },
  };
}

/** Terraform repeats an error for each block of a release, and wrappers print it all twice. */
function distinct(failures: readonly Failure[]): Failure[] {
  const first = new Map<string, Failure>();
  for (const failure of failures) {
    const { signature, names, address, diagnostic } = failure;
    const key = JSON.stringify([
      signature?.id ?? diagnostic.message,
      names,
      address ?? diagnostic.place,
      diagnostic.place?.file,
    ]);
    if (!first.has(key)) first.set(key, failure);
  }
  return [...first.values()];
}

/** The provider is mostly configured in the root module. */
function modulesAbove({ resource: { instance } }: Release): string[] {
  return [...new Set([instance.module.directory, instance.root.module.directory])];
}
