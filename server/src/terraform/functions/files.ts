import { createHash } from "node:crypto";
import path from "node:path";
import { withForwardSlashes } from "../../host/paths.js";
import type { SourceFile } from "../../text/source.js";
import { normalized } from "../evaluate/normalize.js";
import { mapAlternatives, withAlternatives } from "../values/alternatives.js";
import { boolValue, failedValue, stringValue, withMarks } from "../values/make.js";
import { hasMark, Mark } from "../values/marks.js";
import { toText } from "../values/primitive.js";
import { Text } from "../values/text.js";
import { type Origin, originOf, type Value } from "../values/value.js";
import type { Arguments } from "./arguments.js";
import { listMatchingFiles } from "./files/glob.js";
import { renderTemplateFile, renderTemplateString } from "./files/template.js";
import { type Call, defineFunction, type FunctionTable } from "./function.js";

export { renderTemplate } from "./files/template.js";

export const fileFunctions: FunctionTable = {
  file: defineFunction(1, (args, call) =>
    withFile(args, call, "text", (source) => stringValue(contentOf(source), call.origin)),
  ),

  templatefile: defineFunction(2, (args, call) =>
    withFile(args, call, "text", (source) => renderTemplateFile(source, args.at(1), call)),
  ),

  templatestring: defineFunction(2, (args, call) => renderTemplateString(args.at(0), args.at(1), call)),

  filebase64: ofBytes((bytes) => bytes.toString("base64")),
  filemd5: hash("md5", "hex"),
  filesha1: hash("sha1", "hex"),
  filesha256: hash("sha256", "hex"),
  filesha512: hash("sha512", "hex"),
  filebase64sha256: hash("sha256", "base64"),
  filebase64sha512: hash("sha512", "base64"),

  fileexists: defineFunction(1, (args, call) => {
    const stat = call.scope.files.stat(locate(args.string(0), call) ?? args.giveUp());
    if (stat && stat.kind !== "file") args.reject("the path is not a regular file");
    // Code tests for a file that some checkouts have, so its absence is one case among others.
    return stat ? boolValue(true, call.origin) : boolValue(false, call.origin, Mark.assumed);
  }),

  fileset: defineFunction(2, (args, call) =>
    listMatchingFiles(locate(args.string(0), call) ?? args.giveUp(), args.string(1), args, call.scope.files),
  ),

  abspath: ofPath((name, { scope }) => withForwardSlashes(path.resolve(scope.workingDirectory, name))),

  dirname: ofPath((name) => {
    const directory = path.posix.normalize(name.slice(0, name.lastIndexOf("/") + 1));
    return directory.length > 1 ? directory.replace(/\/$/, "") : directory;
  }),

  basename: ofPath((name) => path.posix.basename(name) || (name ? "/" : ".")),
};

/** Undefined for a path under the home folder, which is another one where Terraform runs. */
function locate(name: string, { scope }: Call): string | undefined {
  return name.startsWith("~") ? undefined : path.resolve(scope.workingDirectory, name);
}

/** Reads each file that the first argument can name. */
function withFile(
  args: Arguments,
  call: Call,
  need: "text" | "bytes",
  use: (source: SourceFile) => Value,
): Value {
  const useOne = (argument: Value): Value => {
    const name = toText(argument);
    const file = name?.isKnown ? locate(name.chars, call) : undefined;
    if (!name)
      return failedValue({ code: "invalid", at: call.origin, subject: "a path is required" }, argument.marks);
    if (file === undefined) return args.unknownString([argument, ...args.values.slice(1)]);

    const read = call.scope.files.read(file);
    if (read.status === "read") return withMarks(use(read.source), name.marks & ~Mark.placeholder);
    // Only text can be read here, while Terraform hashes any file.
    if (need === "bytes" && call.scope.files.stat(file)?.kind === "file")
      return args.unknownString([argument]);
    const code = read.status === "missing" ? "missing-file" : "unreadable-file";
    const subject = hasMark(name, Mark.sensitive) ? "(sensitive)" : name.chars;
    return failedValue({ code, at: firstArgumentOf(call.origin), subject, input: argument }, name.marks);
  };
  return withAlternatives(useOne(args.at(0)), mapAlternatives(args.at(0), useOne));
}

function firstArgumentOf(call: Origin): Origin {
  const argument = call.node?.kind === "call" ? call.node.arguments[0] : undefined;
  return argument ? originOf(call.file, argument) : call;
}

function contentOf(source: SourceFile): Text {
  const text = normalized(
    Text.literal(source.text, source.span({ start: 0, end: source.text.length }), "plain"),
  );
  if (!source.hasByteOrderMark) return text;
  return Text.concat([Text.computed("\uFEFF", source.span({ start: 0, end: 0 })), text]);
}

function hash(algorithm: string, encoding: "hex" | "base64") {
  return ofBytes((bytes) => createHash(algorithm).update(bytes).digest(encoding));
}

function ofBytes(compute: (bytes: Buffer) => string) {
  return defineFunction(1, (args, call) =>
    withFile(args, call, "bytes", ({ text, hasByteOrderMark }) => {
      args.spend(text.length >> 8);
      return stringValue(compute(Buffer.from(hasByteOrderMark ? `\uFEFF${text}` : text)), call.origin);
    }),
  );
}

function ofPath(compute: (name: string, call: Call) => string) {
  return defineFunction(1, (args, call) => stringValue(compute(args.string(0), call), call.origin));
}
