import { mapAlternatives, withAlternatives } from "../values/alternatives.js";
import { invalidValue, stringValue, unknownValue, withMarks } from "../values/make.js";
import { toText } from "../values/primitive.js";
import type { Text } from "../values/text.js";
import type { Value } from "../values/value.js";
import type { Arguments } from "./arguments.js";
import { decodeCsv } from "./encoding/csv.js";
import { Decoding, Undecodable } from "./encoding/decoding.js";
import { decodeJson, encodeJson } from "./encoding/json.js";
import { Output } from "./encoding/output.js";
import { decodeYaml } from "./encoding/yaml-decode.js";
import { encodeYaml } from "./encoding/yaml-encode.js";
import { defineFunction, type FunctionTable } from "./function.js";

export const encodingFunctions: FunctionTable = {
  jsonencode: encoder(encodeJson),
  yamlencode: encoder(encodeYaml),
  // Of the two encoders, only YAML's ends with a line break.
  jsondecode: decoder(decodeJson, (encoded) => !encoded.chars.endsWith("\n")),
  yamldecode: decoder(decodeYaml, () => true),
  csvdecode: decoder(decodeCsv, () => false),
};

function encoder(encode: (value: Value, output: Output) => void) {
  return forEachAlternative((value, args) => {
    if (value.kind === "unknown") return args.unknownString([value]);
    const output = new Output(args);
    encode(value, output);
    return { ...stringValue(output.text, args.origin), encodes: value };
  });
}

function decoder(decode: (decoding: Decoding) => Value, reads: (encoded: Text) => boolean) {
  return forEachAlternative((value, args) => {
    if (value.kind === "unknown") return unknownValue(args.origin, [value]);
    if (value.kind === "string" && value.encodes && reads(value.text)) {
      return withMarks(withoutSets(value.encodes, args), value.marks);
    }
    const text = toText(value);
    if (!text) return invalidValue(args.origin, `${args.name}: a string is required`, [value]);
    args.spend(text.length >> 4);
    try {
      return decode(new Decoding(text, args));
    } catch (error) {
      if (!(error instanceof Undecodable)) throw error;
      // The unknown parts may be what completes the text.
      if (!text.isKnown || !error.isCertain) return unknownValue(args.origin, [value]);
      return invalidValue(args.origin, `${args.name}: ${error.message}`, [value]);
    }
  });
}

function forEachAlternative(compute: (value: Value, args: Arguments) => Value) {
  return defineFunction(1, (args) => {
    const result = compute(args.at(0), args);
    const alternatives = mapAlternatives(args.at(0), (alternative) => compute(alternative, args));
    return withAlternatives({ ...result, alternatives: undefined }, alternatives);
  });
}

/** Sets come back from text as lists. */
function withoutSets(value: Value, args: Arguments): Value {
  args.spend(1);
  if (value.kind === "list") {
    return { ...value, isSet: undefined, items: value.items.map((item) => withoutSets(item, args)) };
  }
  if (value.kind !== "map") return value;
  const members = new Map(value.members);
  for (const [key, member] of members)
    members.set(key, { ...member, value: withoutSets(member.value, args) });
  return { ...value, members };
}
