import fc from "fast-check";
import { stringify } from "yaml";
import type { ProviderMajor, SetKind } from "../../server/src/helm/set/entry.js";
import type { VectorEntry, VectorInputs } from "../helm/vector.js";

const oneOf = (...choices: string[]) => fc.constantFrom(...choices);
const words = (text: string) => oneOf(...text.split(" "));
const weighted = <T>(...choices: [number, fc.Arbitrary<T>][]) =>
  fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })));
const joined = (part: fc.Arbitrary<string>, minLength: number, maxLength: number) =>
  fc.array(part, { minLength, maxLength }).map((parts) => parts.join(""));

// Few keys, so that paths collide.
const key = weighted([8, words("a b c")], [1, words(String.raw`a\.b é on 1 "q" x\,y \[ a]`)]);
const step = weighted([6, key.map((name) => `.${name}`)], [4, words("[0] [1] [2] [+1] [00]")]);
const setNoise = oneOf(
  ...String.raw`a b 0 1 . . , , = = [ ] [0] [1] [-1] { } \ " é 😀 - true`.split(" "),
  " ",
  "\n",
);
const name = weighted(
  [12, fc.tuple(key, joined(step, 0, 3)).map((parts) => parts.join(""))],
  [1, joined(setNoise, 1, 5)],
);
const typedText = words(
  "x true FALSE falſe Null 0 -0 +5 007 -007 1.5 1e3 9223372036854775807 9223372036854775808 -9223372036854775808 {} {x,1} {x},b=1",
);
const value = weighted(
  [5, typedText],
  [2, oneOf("")],
  [3, joined(setNoise, 1, 5)],
  [
    2,
    fc
      .tuple(typedText, name, oneOf("", "=", "=1", ".", "={"))
      .map(([first, ...rest]) => `${first},${rest.join("")}`),
  ],
);

function entry(provider: ProviderMajor): fc.Arbitrary<VectorEntry> {
  const scalarEntry = (kind: SetKind, ...types: string[]) =>
    fc.record({
      kind: fc.constant(kind),
      name,
      value,
      type: fc.constantFrom(undefined, undefined, "auto", ...types),
    });
  const types = provider === 3 ? ["string", "literal"] : ["string"];
  const item = provider === 3 ? fc.option(value, { freq: 8 }) : value;
  return weighted<VectorEntry>(
    [6, scalarEntry("set", ...types)],
    [2, scalarEntry("set_sensitive", ...types)],
    [2, fc.record({ kind: fc.constant("set_list" as const), name, value: fc.array(item, { maxLength: 3 }) })],
    [provider === 3 ? 2 : 0, scalarEntry("set_wo", "string")],
  );
}

const { tree } = fc.letrec<{ tree: Record<string, unknown>; node: unknown }>((tie) => ({
  tree: fc.dictionary(words("a b c"), tie("node"), { maxKeys: 3, noNullPrototype: true }),
  node: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, 1, "s", true),
    tie("tree"),
    fc.array(tie("node"), { maxLength: 2 }),
  ),
}));

const number = joined(words("0 0 1 7 9 _ . e E - + x b o f : 18446744073709551615"), 1, 5);
const yamlScalar = weighted(
  [3, number],
  [2, words("yes No ON y ~ null .inf .5_0 2024-01-02 1234567.0 0.00001 a:b a#b -x ?x :x = << http://h/?q")],
  [
    2,
    oneOf(
      "x y",
      "x #c",
      "'it''s'",
      '"a\\tb"',
      '"\\/"',
      '"\\u00e9"',
      '"x\n  y"',
      "'x\n\ny'",
      '"x\\\n  y"',
      "x\n   y",
    ),
  ],
  [2, oneOf("[1, x]", "{a: 1}", "[a: 1, b]", '{"a":1}', "{a, b: }", "[x,\ny]", "[x, ]", "{a:1}", "[]")],
  [
    1,
    oneOf(
      "|\n    x\n\n    y\n",
      ">-\n    x\n     y\n    z\n    w",
      "|+\n    x\n",
      "|2\n     x",
      ">\n\n    x\n\n    y",
    ),
  ],
  [
    1,
    oneOf(
      "&m {a: 1}",
      "&m x",
      "*m",
      "!!str 1",
      "!!float 1",
      "!!int x",
      "!x 1",
      "! 1",
      "!!null",
      "!!binary aGk=",
    ),
  ],
);
const yamlLine = fc
  .tuple(words("a: b: c: a: b: c: - - <<: on: 1.0: 'a':"), yamlScalar, fc.nat(5))
  .map(([head, scalar, shape]) => {
    if (shape === 0) return `c:\n  ${head} ${scalar}\n`;
    if (shape === 1) return `${scalar}: x\n`;
    return head === "-" ? `b:\n- ${scalar}\n` : `${head} ${scalar}\n`;
  });
const yamlNoise = oneOf(
  ...String.raw`: - ? # , [ ] { } " ' | > & * ! % @ \ x --- ...`.split(" "),
  ": ",
  "- ",
  " ",
  "  ",
  "\t",
  "\n",
  "\r\n",
  "\n---\n",
  "\u2028",
  "",
);
const written = weighted([1, tree.map((each) => stringify(each))], [2, joined(yamlLine, 1, 3)]);
const mutated = fc
  .tuple(written, fc.array(fc.tuple(fc.nat(999), fc.nat(1), yamlNoise), { maxLength: 2 }))
  .map(([text, edits]) =>
    edits.reduce((result, [place, removed, inserted]) => {
      const at = place % (result.length + 1);
      return result.slice(0, at) + inserted + result.slice(at + removed);
    }, text),
  );

/** Half try the `set` grammar on top of sound documents, and half try YAML. */
export function randomInputs(provider: ProviderMajor, seed: number, count: number): VectorInputs[] {
  const sound = fc.array(
    tree.map((each) => JSON.stringify(each)),
    { maxLength: 2 },
  );
  const inputs = fc.oneof(
    fc.record({ entries: fc.array(entry(provider), { minLength: 1, maxLength: 3 }), values: sound }),
    fc.record({ entries: fc.constant([]), values: fc.tuple(mutated) }),
  );
  return fc.sample(inputs, { seed, numRuns: count, unbiased: true });
}
