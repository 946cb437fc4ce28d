import type { Expression } from "../../server/src/hcl/ast.js";
import { parseHcl } from "../../server/src/hcl/parse.js";
import { allAttributes, descendants, keyName, literalString } from "../../server/src/hcl/query.js";
import { SourceFile } from "../../server/src/text/source.js";

/** No word of tfhelm's own has these letters. */
export const CANARY = "zq";

const MAX_WORDS_CHANGED = 5;
const EVALUATED_BLOCKS = ["resource", "data", "locals", "module", "provider"];
const CONSTANT_ARGUMENTS = ["source", "alias"];

/** A module in which one string or key has moved into a sensitive variable or local. */
export interface SecretVariant {
  readonly main: string;
  readonly declaration: string;
  readonly secret: string;
  /** Where it is read in `main`. */
  readonly offset: number;
}

/** Each string as it is, so that the same rules fire, and with the canary in each of its words, so that parts show. */
export function secretVariants(main: string): SecretVariant[] {
  return stringsIn(main).flatMap(({ node, text }) =>
    [text, ...withCanaries(text)].map((secret, index) => {
      // The two ways to mark a string take turns.
      const [reference, declaration] =
        index % 2 === 0
          ? ["var.hidden", `variable "hidden" {\n  sensitive = true\n  default = ${literal(secret)}\n}\n`]
          : ["local.hidden", `locals {\n  hidden = sensitive(${literal(secret)})\n}\n`];
      const moved = `${main.slice(0, node.start)}(${reference})${main.slice(node.end)}`;
      return { main: moved, declaration, secret, offset: node.start + 1 };
    }),
  );
}

/** Whether some output gives a secret away. What the code also says in the open is no secret. */
export function showsSecret(output: string, secret: string, openText: string): boolean {
  const bare = (text: string) => text.replaceAll("\\", "").toLowerCase();
  if (secret.includes(CANARY)) return bare(output).includes(CANARY);
  if (secret.length < 3 || bare(openText).includes(bare(secret))) return false;
  // A plain word can be one of the message's own.
  return bare(output).includes(/^[a-z]+$/i.test(secret) ? `"${bare(secret)}"` : bare(secret));
}

function stringsIn(main: string): { node: Expression; text: string }[] {
  const nodes = parseHcl(new SourceFile("main.tf", main))
    .body.blocks.filter(({ type }) => EVALUATED_BLOCKS.includes(type.text))
    .flatMap(({ body }) => allAttributes(body))
    .filter(({ name }) => !CONSTANT_ARGUMENTS.includes(name.text))
    .flatMap(({ value }) => [...descendants(value)]);
  const keys = new Set(
    nodes.flatMap((node) => (node.kind === "object" ? node.items.map(({ key }) => key) : [])),
  );
  return [...new Set([...nodes, ...keys])].flatMap((node) => {
    const text = keys.has(node) ? keyName(node) : literalString(node);
    return text ? { node, text } : [];
  });
}

function withCanaries(text: string): string[] {
  const ends = Array.from(text.matchAll(/[a-z\d]+/gi), (word) => word.index + word[0].length);
  return ends.slice(-MAX_WORDS_CHANGED).map((end) => text.slice(0, end) + CANARY + text.slice(end));
}

function literal(text: string): string {
  return JSON.stringify(text).replace(/([$%])\{/g, "$1$1{");
}
