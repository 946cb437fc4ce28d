import { SIGNATURES } from "../../knowledge/errors/index.js";
import type { Signature } from "../../knowledge/errors/signature.js";
import { type Diagnostic, listedResources } from "./log/diagnostic.js";
import { type Log, readingsOf } from "./log/read.js";

/** An error in the output, and what kind it is. */
export interface Failure {
  readonly diagnostic: Diagnostic;
  /** Undefined for an error that is not known. */
  readonly signature: Signature | undefined;
  /** What the output calls things, for the signature's placeholders. */
  readonly names: Readonly<Record<string, string | undefined>>;
  /** The error's own, or else that of the only release that was under way. */
  readonly address: string | undefined;
}

interface Match extends Omit<Failure, "address"> {
  /** How much of the text the signature accounts for. */
  readonly length: number;
}

export function recogniseFailures(text: string): Failure[] {
  const [asPasted, unwrapped] = readingsOf(text);
  const [first, second] = [matchesIn(asPasted), matchesIn(unwrapped)];
  const [log, matches] = isBetter(second, first) ? [unwrapped, second] : [asPasted, first];
  const suspect = onlySuspect(log);
  return matches.map(({ diagnostic, signature, names }) => {
    const address = diagnostic.address ?? (signature && !diagnostic.place ? suspect : undefined);
    return { diagnostic, signature, address, names: { release: log.names.get(address ?? ""), ...names } };
  });
}

function matchesIn(log: Log): Match[] {
  const { diagnostics, unfinished } = log;
  const all = diagnostics.flatMap(splitList).map(matchOf);
  const errors = all.filter(({ diagnostic }) => diagnostic.severity === "error");
  const errorKinds = new Set(errors.map(({ signature }) => signature));
  const causes = all.filter(({ diagnostic: { severity, address }, signature }) => {
    if (signature?.symptom || severity === "warning") return false;
    // Debug output and wrappers repeat an error without its heading.
    return severity === "error" || (signature && (address || !errorKinds.has(signature)));
  });
  if (causes.some(({ signature }) => signature)) {
    // A crash ends every release that is under way, and any of them can have caused it.
    const victims = errors.filter(({ signature, diagnostic }) => signature?.symptom && diagnostic.address);
    return onlySuspect(log) ? causes : [...causes, ...victims];
  }
  const waits = [...unfinished].map(([address, message]) =>
    matchOf({ severity: undefined, message, address, place: undefined, code: "", isForeign: false }),
  );
  const symptoms = (causes.length > 0 ? errors : all).filter(({ signature }) => signature?.symptom);
  const found = [...causes, ...symptoms];
  return found.length > 0 ? found : waits.filter(({ signature }) => signature);
}

/** Helm lists the objects that the cluster refused in one error, and Terraform 0.11 the resources that failed. */
function splitList(diagnostic: Diagnostic): Diagnostic[] {
  const resources = listedResources(diagnostic);
  if (resources.length > 1) return resources;
  if (!/^.{0,100}\d errors occurred: \* /.test(diagnostic.message)) return [diagnostic];
  const [lead = "", ...items] = diagnostic.message.split(" * ");
  return items.map((item) => ({ ...diagnostic, message: `${lead} ${item}` }));
}

function matchOf(diagnostic: Diagnostic): Match {
  for (const signature of SIGNATURES) {
    if (diagnostic.isForeign && !signature.anyResource) continue;
    for (const pattern of signature.match) {
      const inMessage = pattern.exec(diagnostic.message);
      const inCode = inMessage && signature.code?.exec(diagnostic.code);
      if (!inMessage || inCode === null) continue;
      const captured = Object.entries({ ...inCode?.groups, ...inMessage.groups }).filter(([, text]) => text);
      return { diagnostic, signature, names: Object.fromEntries(captured), length: inMessage[0].length };
    }
  }
  return { diagnostic, signature: undefined, names: {}, length: 0 };
}

/** The better reading has more specific kinds, and then more of the errors' own words and places. */
function isBetter(these: readonly Match[], those: readonly Match[]): boolean {
  const total = (measure: (match: Match) => number) =>
    these.reduce((sum, match) => sum + measure(match), 0) -
    those.reduce((sum, match) => sum + measure(match), 0);
  const gains = [
    total(({ signature }) => (signature ? 1 : 0)),
    total(({ diagnostic }) => intactLength(diagnostic.address) + intactLength(diagnostic.place?.file)),
    total(({ signature }) => (signature ? -SIGNATURES.indexOf(signature) : 0)),
    total(({ length }) => length),
  ];
  return (gains.find((gain) => gain !== 0) ?? 0) > 0;
}

/** A break in mid-word leaves a space in a name. */
function intactLength(name = ""): number {
  return name.split(" ")[0]?.length ?? 0;
}

/** A crash, and an error whose end was not pasted, name no release. */
function onlySuspect({ diagnostics, unfinished }: Log): string | undefined {
  const named = diagnostics.flatMap(({ address, isForeign }) => (address && !isForeign ? [address] : []));
  const suspects = new Set([...named, ...unfinished.keys()]);
  return suspects.size === 1 ? [...suspects][0] : undefined;
}
