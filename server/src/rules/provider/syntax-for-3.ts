import { indentUnit, isJsonFile } from "../../hcl/edit/layout.js";
import { reindent } from "../../hcl/edit/reindent.js";
import { headerOf } from "../../helm/provider-parts.js";
import { blockTypeOf, keysOf, type Part } from "../../knowledge/provider-schema.js";
import { evaluate } from "../../terraform/evaluate/evaluate.js";
import type { Scope } from "../../terraform/evaluate/scope.js";
import type { FileAttribute, FileBlock } from "../../terraform/modules/declaration.js";
import { wrapExpression } from "../../terraform/rewrite.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { originOf } from "../../terraform/values/value.js";
import { type Edit, insert, replace } from "../../text/edit.js";
import { textOf } from "../../text/source.js";
import type { Problem } from "../rule.js";
import { joinIntoArgument, repeatedArguments } from "./repeated-arguments.js";
import { blocksInside, isSafeToConvert, type WrittenPart } from "./written-part.js";

/** What provider 3 rejects in the way that a part is written. */
export function* checkForProvider3(written: WrittenPart): Iterable<Problem> {
  const { declaration, part, scope, why } = written;
  const { argument, shape } = part;
  const form = shape === "list" ? `one list, ${argument} = [{ … }]` : `an object, ${argument} = { … }`;
  const title = `Write it as ${argument} = ${shape === "list" ? "[…]" : "{ … }"}`;
  const safe = isSafeToConvert(written);
  const joined = () => [{ title, safe, edits: joinIntoArgument(declaration, part) }];

  const found = declaration.attribute(argument);
  for (const at of found ? blocksInside(found.file, found.attribute) : []) {
    yield {
      at,
      message: `This does not parse: ${argument} is an object, which cannot hold a block. Write ${textOf(at)} = { … }.`,
      fixes: [{ title: "Add the equals sign", safe: true, edits: [insert(at.file, at.end, " =")] }],
    };
  }

  const repeated = repeatedArguments(declaration, argument);
  for (const { name } of repeated) {
    const message = `This does not parse: ${argument} is already set above. Write them as ${form}.`;
    yield { at: declaration.file.span(name), message, fixes: joined() };
  }

  const oldName = blockTypeOf(part);
  const [block] = declaration.blocks(oldName);
  const [misnamed] = oldName === argument ? [] : declaration.blocks(argument);
  const oldArgument = oldName === argument ? undefined : declaration.attribute(oldName);
  const lacks = (what: string) => `Plan will fail: ${why}, which has no ${what}. Write it as ${form}.`;
  if (block) {
    const edits = argument === "timeouts" ? addEqualsSign(block) : undefined;
    const fixes = edits ? [{ title, safe, edits }] : joined();
    yield { at: headerOf(block.file, block.block), message: lacks(`${oldName} block`), fixes };
  } else if (misnamed) {
    const edits = joinIntoArgument(withBlocksNamed(declaration, argument, oldName), part);
    const at = headerOf(misnamed.file, misnamed.block);
    yield { at, message: lacks(`${argument} block`), fixes: [{ title, safe, edits }] };
  } else if (oldArgument) {
    const at = oldArgument.file.span(oldArgument.attribute.name);
    yield { at, message: lacks(`${oldName} argument`), fixes: joined() };
  } else if (found && repeated.length === 0) {
    yield* wrongShape(found, part, scope, declaration);
  }
}

function* wrongShape(found: FileAttribute, part: Part, scope: Scope, declared: FileBlock): Iterable<Problem> {
  const { file, attribute } = found;
  // Nearly always so, and then no release needs evaluating for this.
  if (attribute.value.kind === (part.shape === "list" ? "tuple" : "object")) return;
  const value = evaluate(attribute.value, file, scope);
  if (hasMark(value, Mark.placeholder) || isJsonFile(file)) return;
  const { argument } = part;
  const at = file.span(attribute.name);
  const site = originOf(file, attribute.value);
  if (part.shape === "list" && value.kind === "map") {
    const isEntry = keysOf(part).some((key) => value.members.has(key));
    const pairs = () => wrapExpression(site, "[for name, value in ", " : { name = name, value = value }]");
    const listed = () =>
      attribute.value.kind === "object" ? joinIntoArgument(declared, part) : wrapExpression(site, "[", "]");
    yield {
      at,
      message: `Plan will fail: ${argument} takes a list of objects, but this is ${isEntry ? "one object. Put it in brackets" : "a map. Make an object of each name and value"}.`,
      fixes: [
        {
          title: "Make it a list",
          safe: true,
          edits: isEntry ? listed() : argument.startsWith("set") ? pairs() : undefined,
        },
      ],
    };
  } else if (part.shape === "object" && value.kind === "list") {
    yield {
      at,
      message: `Plan will fail: ${argument} takes one object, but this is a list. Give it the object alone.`,
      fixes: [{ title: "Take the object out of the list", safe: true, edits: unwrap(found) }],
    };
  }
}

function unwrap({ file, attribute: { start, value } }: FileAttribute): Edit[] | undefined {
  const [only, second] = value.kind === "tuple" ? value.items : [];
  if (!only || second) return undefined;
  const around = file.text.slice(value.start, only.start) + file.text.slice(only.end, value.end);
  if (!/^\[[\s,]*\]$/.test(around)) return undefined;
  return [
    replace(file.span(value), reindent(textOf(file.span(only)), file.indentAt(start), indentUnit(file))),
  ];
}

function addEqualsSign({ file, block }: FileBlock): Edit[] | undefined {
  return block.labels.length === 0 ? [insert(file, block.type.end, " =")] : undefined;
}

/** For `registries { }`, which converts as the `registry { }` that it was before a rename. */
function withBlocksNamed({ file, block }: FileBlock, from: string, to: string): FileBlock {
  const blocks = block.body.blocks.map((inner) =>
    inner.type.text === from ? { ...inner, type: { ...inner.type, text: to } } : inner,
  );
  return { file, block: { ...block, body: { ...block.body, blocks } } };
}
