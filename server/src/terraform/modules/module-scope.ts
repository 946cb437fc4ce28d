import path from "node:path";
import { withForwardSlashes } from "../../host/paths.js";
import { evaluate } from "../evaluate/evaluate.js";
import type { Budget, Scope, SourceReader } from "../evaluate/scope.js";
import { stringValue, unknownValue } from "../values/make.js";
import type { Origin, Value } from "../values/value.js";
import type { ModuleInstance } from "./instance.js";
import { Memo } from "./memo.js";

/** The names of one module instance. What is not declared is unknown: it may be in a half-typed file. */
export class ModuleScope implements Scope {
  readonly workingDirectory: string;
  readonly files: SourceReader;
  readonly budget: Budget;
  readonly #instance: ModuleInstance;
  readonly #includesOff: boolean;
  readonly #locals = new Memo();

  /** With `includesOff`, blocks that are switched off count as on, as code that is itself off expects. */
  constructor(instance: ModuleInstance, { includesOff }: { readonly includesOff: boolean }) {
    this.#instance = instance;
    this.#includesOff = includesOff;
    this.workingDirectory = instance.configuration.rootModule.directory;
    this.files = instance.configuration.sources;
    this.budget = instance.configuration.budget;
  }

  // A field, so that it can be passed on without its object.
  readonly resolve: Scope["resolve"] = (names, at) => {
    const [first, second] = names;
    if (first === undefined || second === undefined) return undefined;
    const consumed = ["data", "ephemeral", "resource"].includes(first) ? Math.min(names.length, 3) : 2;
    return { value: this.#valueOf(first, second, names[2], at) ?? unknownValue(at), consumed };
  };

  #valueOf(first: string, second: string, third: string | undefined, at: Origin): Value | undefined {
    const { module } = this.#instance;
    switch (first) {
      case "var":
        return this.#instance.variable(second, at);
      case "local": {
        const local = module.local(second);
        return (
          local &&
          this.#locals.get(`local.${second}`, at, () => evaluate(local.attribute.value, local.file, this))
        );
      }
      case "path":
        return this.#path(second, at);
      case "terraform":
        return second === "workspace" ? { ...unknownValue(at), type: { kind: "string" } } : undefined;
      case "module":
        return this.#block(at, "module", second);
      case "data":
        return this.#block(at, "data", second, third ?? "");
      // The spelling for a type whose name Terraform reserves, which works for any.
      case "resource":
        return this.#block(at, "resource", second, third ?? "");
      default:
        return this.#block(at, "resource", first, second);
    }
  }

  #block(at: Origin, type: string, ...labels: string[]): Value | undefined {
    const declaration = this.#instance.module.find(type, ...labels);
    return declaration && this.#instance.referenceTo(declaration, at, this.#includesOff);
  }

  #path(name: string, at: Origin): Value | undefined {
    const withSlashes = (file: string) => stringValue(withForwardSlashes(file) || ".", at);
    if (name === "cwd") return withSlashes(this.workingDirectory);
    if (name === "root") return withSlashes(".");
    if (name !== "module") return undefined;
    return withSlashes(path.relative(this.workingDirectory, this.#instance.module.directory));
  }
}
