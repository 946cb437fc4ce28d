import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { stringValue } from "../values/make.js";
import type { Value } from "../values/value.js";
import type { Arguments } from "./arguments.js";
import { defineFunction, type FunctionTable } from "./function.js";

const UUID_NAMESPACES = new Map([
  ["dns", "6ba7b810-9dad-11d1-80b4-00c04fd430c8"],
  ["url", "6ba7b811-9dad-11d1-80b4-00c04fd430c8"],
  ["oid", "6ba7b812-9dad-11d1-80b4-00c04fd430c8"],
  ["x500", "6ba7b814-9dad-11d1-80b4-00c04fd430c8"],
]);

/** Functions whose result has nothing left of the argument's text. */
export const digestFunctions: FunctionTable = {
  md5: hash("md5", "hex"),
  sha1: hash("sha1", "hex"),
  sha256: hash("sha256", "hex"),
  sha512: hash("sha512", "hex"),
  base64sha256: hash("sha256", "base64"),
  base64sha512: hash("sha512", "base64"),

  base64encode: defineFunction(1, (args) => {
    const result = recoded(args, (text) => Buffer.from(text).toString("base64"));
    return result.kind === "string" ? { ...result, base64Of: args.at(0) } : result;
  }),

  base64decode: recoding((text, args) => {
    const encoded = text.replace(/[\r\n]/g, "");
    if (encoded.length % 4 !== 0 || !/^[A-Za-z0-9+/]*={0,2}$/.test(encoded)) {
      args.reject("the text is not Base64");
    }
    const bytes = Buffer.from(encoded, "base64");
    return isUtf8(bytes) ? bytes.toString() : args.reject("the result is not UTF-8");
  }),

  uuidv5: defineFunction(2, (args) => {
    const given = args.string(0);
    const namespace = (UUID_NAMESPACES.get(given) ?? given).replaceAll("-", "");
    // Terraform also takes a namespace in braces or as a URN.
    if (!/^[\da-f]{32}$/i.test(namespace)) args.giveUp();
    const hex = createHash("sha1").update(namespace, "hex").update(args.string(1)).digest("hex");
    const variant = (8 + (Number.parseInt(hex.charAt(16), 16) % 4)).toString(16);
    const groups = [
      hex.slice(0, 8),
      hex.slice(8, 12),
      `5${hex.slice(13, 16)}`,
      variant + hex.slice(17, 20),
      hex.slice(20, 32),
    ];
    return stringValue(groups.join("-"), args.origin);
  }),

  urlencode: recoding((text) =>
    text.replace(/[^\w.~-]/gu, (character) =>
      character === " " ? "+" : Buffer.from(character).toString("hex").toUpperCase().replace(/../g, "%$&"),
    ),
  ),
};

function hash(algorithm: string, encoding: "hex" | "base64") {
  return recoding((text) => createHash(algorithm).update(text).digest(encoding));
}

type Recode = (text: string, args: Arguments) => string;

function recoding(recode: Recode) {
  return defineFunction(1, (args) => recoded(args, recode));
}

function recoded(args: Arguments, recode: Recode): Value {
  if (!args.text(0).isKnown) return args.unknownString(args.values);
  const text = args.string(0);
  args.reserve(text.length);
  return stringValue(recode(text, args), args.origin);
}
