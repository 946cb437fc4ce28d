import { computedTextOf } from "../../helm/values/computed-text.js";
import type { Argument } from "../../terraform/modules/resource.js";
import { rewriteText, wrapExpression } from "../../terraform/rewrite.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { HOLE, type Text } from "../../terraform/values/text.js";
import type { Edit } from "../../text/edit.js";
import { encloses } from "../../text/source.js";
import type { ProposedFix } from "../rule.js";
import { quoted } from "../wording.js";

export interface NameGrammar {
  readonly maxLength: number;
  readonly allowsDots: boolean;
}

export interface NameFault {
  readonly kind: "length" | "character" | "edge";
  /** Completes a sentence whose subject is the name. */
  readonly cause: string;
}

/** What is wrong with a name, whatever its unknown parts and empty defaults turn out to be. */
export function nameFault(text: Text, grammar: NameGrammar): NameFault | undefined {
  const known = text.chars.replaceAll(HOLE, "");
  const length = text.holes.reduce((sum, hole) => sum + (computedTextOf(hole).length ?? 0), known.length);
  if (length > grammar.maxLength) {
    const count = `${text.isKnown ? "" : "at least "}${length}`;
    return { kind: "length", cause: `has ${count} characters, and the limit is ${grammar.maxLength}` };
  }
  const [character] = forbidden(grammar).exec(known) ?? [];
  if (character) {
    const allowed = `lower-case letters, digits${grammar.allowsDots ? ", hyphens and dots" : " and hyphens"}`;
    const shown = hasMark(text, Mark.sensitive) ? "another character" : quoted(character);
    return { kind: "character", cause: `may hold only ${allowed}, and has ${shown}` };
  }
  if (hasMark(text, Mark.placeholder) || !/^[-.]|[-.]$|\.[-.]|-\./.test(text.chars)) return undefined;
  const around = text.chars.includes(".") ? ", and have one on each side of a dot" : "";
  return { kind: "edge", cause: `must start and end with a letter or digit${around}` };
}

/** Unsafe, as other code may know the thing by its old name. */
export function respellFix({ site }: Argument, text: Text, grammar: NameGrammar): ProposedFix {
  const respell = (character: string) => (/[A-Z]/.test(character) ? character.toLowerCase() : "-");
  const faults = [...text.chars.matchAll(forbidden(grammar))];
  const result = text.chars.replace(forbidden(grammar), respell);
  const isMended = faults.every(([character]) => /[A-Z_ .]/.test(character)) && !/^-|-$|\.-|-\./.test(result);

  const inPlace = faults.map(({ 0: character, index }) =>
    rewriteText(text, index, index + 1, respell(character)),
  );
  const isOwnText = inPlace.every((edits) => edits?.every((edit) => encloses(site, edit)));
  const edits = isOwnText ? inPlace.flatMap((own) => own ?? []) : respellExpression(site, grammar);
  return { title: "Write it in lower case, with hyphens", safe: false, edits: isMended ? edits : undefined };
}

/** Text from a variable, a local or a loop has other uses, so it is changed on its way. */
function respellExpression(site: Argument["site"], { allowsDots }: NameGrammar): Edit[] | undefined {
  return wrapExpression(site, "lower(replace(", `, "/[_ ${allowsDots ? "" : "."}]/", "-"))`);
}

function forbidden({ allowsDots }: NameGrammar): RegExp {
  return new RegExp(`[^a-z0-9${HOLE}${allowsDots ? "." : ""}-]`, "gu");
}
