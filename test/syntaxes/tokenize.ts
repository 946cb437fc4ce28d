import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import manifest from "../../package.json" with { type: "json" };

export const OWN_SCOPE = "source.hcl.tfhelm";
export const HASHICORP_SCOPE = "source.hcl.terraform";

const { resolve } = createRequire(import.meta.url);
const { grammars } = manifest.contributes;

await oniguruma.loadWASM(await readFile(resolve("vscode-oniguruma/release/onig.wasm")));

// Wired from package.json, as the editor does it.
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  async loadGrammar(scope) {
    const file =
      scope === HASHICORP_SCOPE
        ? resolve("tm-grammars/grammars/terraform.json")
        : grammars.find(({ scopeName }) => scopeName === scope)?.path;
    return file ? textmate.parseRawGrammar(await readFile(file, "utf8"), file) : null;
  },
  getInjections: (scope) =>
    grammars.filter(({ injectTo }) => injectTo?.includes(scope)).map(({ scopeName }) => scopeName),
});

export async function tokenize(scope: string, text: string) {
  const grammar = await registry.loadGrammar(scope);
  if (!grammar) throw new Error(`no grammar for ${scope}`);
  let state = textmate.INITIAL;
  const tokens = text.split("\n").flatMap((line) => {
    const result = grammar.tokenizeLine(line, state);
    state = result.ruleStack;
    return result.tokens.map(({ startIndex, endIndex, scopes }) => ({
      text: line.slice(startIndex, endIndex).trim(),
      scope: scopes.at(-1) ?? "",
    }));
  });
  return {
    /** The pieces of text whose innermost scope starts with the prefix. */
    coloured: (prefix: string) =>
      tokens.filter((token) => token.text && token.scope.startsWith(prefix)).map((token) => token.text),
    /** Whether every construct has ended, so that the rest of a file would be coloured right. */
    closed: state.depth === 1,
  };
}
