import fc from "fast-check";

const textPieces = ["a", " ", "  ", "\t", "é", "😀", "$", "%", "$${", "%%{", "{", "}", "~", "#", "/*", "EOT"];
const escapes = ["\\n", "\\t", '\\"', "\\\\", "\\u00e9", "\\U0001F600"];
const operators = ["||", "&&", "==", "!=", "<", "<=", ">", ">=", "+", "-", "*", "/", "%"];
const steps = [".a", ".0", "[0]", "[*]", ".*", '["k"]'];

const name = fc.constantFrom("a", "b-c", "_d", "größe", "名前", "in", "if", "null");
const pick = (choices: string[]) => fc.constantFrom(...choices);
const few = (item: fc.Arbitrary<string>, separator = "", maxLength = 3) =>
  fc.array(item, { maxLength }).map((items) => items.join(separator));
const sequence = (...parts: (string | fc.Arbitrary<string>)[]) =>
  fc
    .tuple(...parts.map((part) => (typeof part === "string" ? fc.constant(part) : part)))
    .map((all) => all.join(""));

const { body } = fc.letrec<Record<"expression" | "directive" | "body", string>>((tie) => {
  const expression = tie("expression");
  const trim = pick(["", "", "~"]);
  const quotedText = pick([...textPieces, ...escapes]);
  const heredocText = pick([...textPieces, "\n", "\n  ", "\n    ", "\r\n", '"', "\\"]);
  const heredoc = (part: fc.Arbitrary<string>) =>
    sequence(pick(["<<EOT\n", "<<-EOT\n", "<<-EOT\n  "]), few(part, "", 8), pick(["\nEOT\n", "\n  EOT\n"]));
  return {
    directive: fc.oneof(
      sequence("${", trim, expression, trim, "}"),
      sequence("%{", trim, " if ", expression, "}x", pick(["", "%{ else }y"]), "%{ endif ", trim, "}"),
      sequence("%{ for k, v in ", expression, " } x %{ endfor }"),
    ),
    expression: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(name, pick(["0", "1.50", "1e3", "2E-2", "true"]), sequence('"', few(quotedText, "", 6), '"')),
      heredoc(heredocText),
      heredoc(fc.oneof(heredocText, heredocText, tie("directive"))),
      sequence('"', few(fc.oneof(quotedText, tie("directive"))), '"'),
      sequence("[", few(expression, ",\n"), "]"),
      sequence("{", few(sequence(name, pick([" = ", ": "]), expression), "\n"), "}"),
      sequence(pick(["f", "provider::a::f"]), "(", few(expression, ", "), pick([")", ")", "...)"])),
      sequence(pick(["a", "f()"]), few(pick(steps))),
      sequence(pick(["-", "!"]), expression),
      sequence("(", expression, " ", pick(operators), " ", expression, ")"),
      sequence(name, " ? ", name, " : ", expression),
      sequence("[for v in ", expression, " : v", pick(["", " if v"]), "]"),
      sequence("{ for k, v in a : k => ", expression, pick(["", "..."]), " }"),
    ),
    body: fc.oneof(
      { maxDepth: 3 },
      sequence("x = ", expression, pick(["\n", "\r\n", " # c\n", " /* c */\n"]), "y = ", expression, "\n"),
      sequence("block", pick(["", ' "a"', ' a "b"']), " {\n", tie("body"), "}\n"),
      sequence("line { x = ", expression, " }\n", tie("body")),
    ),
  };
});

const insertions = [
  ..."\"{}[]()\n\r ,.:=?\\$%~*#<-0e'".split(""),
  "",
  "",
  "${",
  "%{",
  "...",
  "/*",
  "<<EOT\n",
  "::",
  "for ",
];
const mutation = fc.tuple(fc.noBias(fc.nat()), pick(insertions), fc.nat(2));

/** Files from all over the grammar, with up to two small mutations. */
export const hclText = fc.tuple(body, fc.array(mutation, { maxLength: 2 })).map(([text, mutations]) => {
  const characters = Array.from(text);
  for (const [at, inserted, removed] of mutations)
    characters.splice(at % characters.length, removed, inserted);
  return characters.join("");
});
