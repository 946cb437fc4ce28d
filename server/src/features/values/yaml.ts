import type { Release } from "../../helm/release.js";
import { maskSecrets } from "../../helm/values/mask.js";
import type { ValuesNode } from "../../helm/values/node.js";
import type { Text } from "../../terraform/values/text.js";
import type { Span } from "../../text/source.js";
import { escapeInvisible } from "../invisible.js";
import { fileAndLine, type ShowPath } from "../places.js";
import type { Comment } from "./comment.js";
import { footerOf, headerOf } from "./notes.js";
import { describeNode } from "./origin.js";
import { blockScalar, inlineScalar, shownValue, type ValuesOptions } from "./scalar.js";

/** Comments line up, except after lines longer than this. */
const MAX_COMMENT_COLUMN = 48;

/** YAML allows a longer key only after a `?`. */
const MAX_SIMPLE_KEY_LENGTH = 1000;

export interface YamlOptions extends ValuesOptions {
  readonly displayPath: ShowPath;
}

export interface ValuesYaml {
  readonly text: string;
  readonly links: readonly OriginLink[];
}

/** A `file:line` in the text, by line and columns from 0, and the place that it names. */
interface OriginLink {
  readonly line: number;
  readonly start: number;
  readonly end: number;
  readonly target: Span;
}

interface Line {
  readonly code: string;
  readonly comment?: Comment;
}

/** One YAML document: a release's merged values, with comments that say where each came from. */
export function valuesYaml(release: Release, options: YamlOptions): ValuesYaml {
  const root = options.showSensitive ? release.values : maskSecrets(release.values);
  const body = root.members.size > 0 ? childLines(root, "", options) : [{ code: "{}" }];
  const footer = footerOf(release, options);
  const alone = (comment: Comment): Line => ({ code: "", comment });
  return layOut(
    [
      ...headerOf(release).map(alone),
      ...body,
      ...(footer.length > 0 ? [{ code: "" }] : []),
      ...footer.map(alone),
    ],
    options,
  );
}

function childLines(node: ValuesNode, indent: string, options: ValuesOptions): Line[] {
  if (node.kind === "list") return node.items.flatMap((item) => itemLines(item, indent, options));
  if (node.kind !== "map") return [];
  return [...node.members].flatMap(([name, { key, node: member }]) => {
    const written = inlineScalar(name);
    return written.length > MAX_SIMPLE_KEY_LENGTH
      ? [{ code: `${indent}? ${written}` }, ...nodeLines(":", member, key, indent, options)]
      : nodeLines(`${written}:`, member, key, indent, options);
  });
}

function itemLines(item: ValuesNode, indent: string, options: ValuesOptions): Line[] {
  const lines = nodeLines("-", item, undefined, indent, options);
  const [dash, first, ...others] = lines;
  // A dash with nothing to say shares the line of the item's first member.
  if (!first || dash?.comment?.length) return lines;
  return [{ ...first, code: `${indent}- ${first.code.trimStart()}` }, ...others];
}

/** `lead` is the key and its colon, or an item's dash. */
function nodeLines(
  lead: string,
  node: ValuesNode,
  key: Text | undefined,
  indent: string,
  options: ValuesOptions,
): Line[] {
  const opening = (rest: string): Line => ({
    code: indent + lead + rest,
    comment: describeNode(node, key, options),
  });
  const inner = `${indent}  `;
  if (node.kind === "map" || node.kind === "list") {
    const children = childLines(node, inner, options);
    return children.length > 0 ? [opening(""), ...children] : [opening(node.kind === "map" ? " {}" : " []")];
  }
  const value = shownValue(node, options);
  const block = blockScalar(value);
  if (!block) return [opening(` ${inlineScalar(value)}`)];
  return [opening(` ${block.header}`), ...block.lines.map((line) => ({ code: line && inner + line }))];
}

function layOut(lines: readonly Line[], { displayPath }: YamlOptions): ValuesYaml {
  const column = lines
    .filter(({ code, comment }) => comment?.length && code.length <= MAX_COMMENT_COLUMN)
    .reduce((widest, { code }) => Math.max(widest, code.length), 0);
  const written: string[] = [];
  const links: OriginLink[] = [];
  for (const { code, comment = [] } of lines) {
    let text = comment.length === 0 ? code : code ? `${code.padEnd(column)} # ` : "# ";
    const own: OriginLink[] = [];
    for (const part of comment) {
      const start = text.length;
      if (typeof part === "string") text += escapeInvisible(part);
      else {
        text += escapeInvisible(fileAndLine(part, displayPath));
        own.push({ line: written.length, start, end: text.length, target: part });
      }
    }
    // The branches of one conditional often give the same note.
    if (!code && text && written.at(-1) === text) continue;
    written.push(text);
    links.push(...own);
  }
  return { text: `${written.join("\n")}\n`, links };
}
