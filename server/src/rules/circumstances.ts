import type { Release } from "../helm/release.js";
import { repetitionOf } from "../terraform/modules/declaration.js";
import type { ModuleInstance } from "../terraform/modules/instance.js";
import type { ResourceInstance } from "../terraform/modules/resource.js";
import { evaluateAttribute } from "../terraform/modules/variable.js";
import { isAmongModules } from "../terraform/repository.js";
import { isScaffold } from "../terraform/scaffold.js";
import { mayBeRunByTerragrunt } from "../terraform/terragrunt.js";
import { isEmpty, toNumber, toText } from "../terraform/values/convert.js";
import { deepMarks } from "../terraform/values/inspect.js";
import { hasMark, Mark } from "../terraform/values/marks.js";
import type { Text } from "../terraform/values/text.js";
import { encloses, type SourceFile, textOf } from "../text/source.js";
import { unlessProviderIsUnused } from "./provider/unused-provider.js";
import { replacedDefaultAt } from "./replaced-default.js";
import type { Problem, Rule } from "./rule.js";

/** The rule, less sure of itself wherever the code is not what Terraform will run. */
export function mindingCircumstances(rule: Rule): Rule {
  const ofRelease = (problems: Iterable<Problem>, release: Release) =>
    [...problems].map((problem) => tempered(rule, problem, () => doubtOfRelease(rule, problem, release)));
  return {
    ...rule,
    ...(rule.checkRelease && {
      checkRelease: (it, context) => ofRelease(rule.checkRelease?.(it, context) ?? [], it),
    }),
    ...(rule.checkValues && {
      checkValues: (it, context) => ofRelease(rule.checkValues?.(it, context) ?? [], it),
    }),
    ...(rule.checkModule && {
      checkModule: (module, context) =>
        [...(rule.checkModule?.(module, context) ?? [])].map((problem) =>
          tempered(rule, unlessProviderIsUnused(rule, problem, module.instance), () =>
            doubtOfInstance(module.instance),
          ),
        ),
    }),
    ...(rule.checkFiles && {
      checkFiles: (module) =>
        [...(rule.checkFiles?.(module) ?? [])].map((problem) =>
          tempered(rule, problem, () => (isScaffold(module) ? IS_SCAFFOLD : undefined)),
        ),
    }),
  };
}

const IS_SCAFFOLD = "This module is another tool's template, so the finished code may differ.";

/** An error that is in doubt becomes `info`, and says why. Its fixes, and those in generated files, are left to the user. */
function tempered(rule: Rule, problem: Problem, findDoubt: () => string | undefined): Problem {
  const doubt = (problem.severity ?? rule.severity) === "error" ? findDoubt() : undefined;
  const fixes = problem.fixes?.map((fix) =>
    doubt || fix.edits?.some(({ file }) => isGeneratedFile(file))
      ? { ...fix, safe: false, preferred: false }
      : fix,
  );
  return doubt
    ? { ...problem, fixes, severity: "info", message: `${problem.message} ${doubt}` }
    : { ...problem, fixes };
}

const GENERATED_HEADER =
  /^\s*(#|\/\/|\/?\*).*(do not edit|(auto-?|automatically )generated|generated (automatically|by terra))/im;
const HEADER_LENGTH = 400;

/** An edit there is lost at the next run of the generator, which may also refuse to run over it. */
function isGeneratedFile({ text }: SourceFile): boolean {
  const [comments = ""] = /^(\s*(#|\/\/|\/?\*).*)*/.exec(text.slice(0, HEADER_LENGTH)) ?? [];
  return GENERATED_HEADER.test(comments);
}

function doubtOfInstance({ module, root }: ModuleInstance): string | undefined {
  return isScaffold(module) || isScaffold(root.module) ? IS_SCAFFOLD : undefined;
}

function doubtOfRelease(rule: Rule, problem: Problem, { resource }: Release): string | undefined {
  const text = ownTextBehind(problem, resource);
  if (
    text &&
    (TOKEN.test(text.chars.slice(0, MAX_ARGUMENT_LENGTH)) || holdsSampleDefault(text, resource.instance))
  )
    return "The value looks like one that is filled in before the run.";
  const spans = [problem.at, ...(text?.runs.flatMap(({ span }) => span ?? []) ?? [])];
  const replaced = replacedDefaultAt(spans, resource.instance);
  if (replaced) return `That is with the default of var.${replaced}, which each .tfvars file replaces.`;
  // Terraform validates a block whatever its count, but looks no chart up for it.
  const needsInstance = !problem.message.startsWith("Plan will fail") || rule.id.includes("chart-");
  if (needsInstance && resource.presence === "off" && isParked(resource))
    return "For now, the release is switched off.";
  return doubtOfInstance(resource.instance);
}

/** Arguments that no program in the chart reads, so a token in them is not the chart's. */
const OWN_ARGUMENTS = ["name", "namespace", "repository", "chart", "version"];
const MAX_ARGUMENT_LENGTH = 500;
/** What people, `sed` and pipelines replace. */
const TOKEN =
  /\{\{ *[A-Za-z_][^}]*\}\}|__[A-Za-z]\w*__|#\{[\w.-]+\}|<[A-Za-z][\w .-]*>|@[A-Z][A-Z\d_]*@|\$\{?[A-Z][A-Z\d_]+|^v?x\.[xy]\.[xz]$|(CHANGE|REPLACE)[_-]?ME|[A-Z]_PLACEHOLDER|PLACEHOLDER_[A-Z]/;
const SAMPLE = /^(test|dummy|sample|your)[_ ][\w ]+$|^(todo|tbd|placeholder|(change|replace)[_-]?me)$/i;

function ownTextBehind({ at, via = at }: Problem, resource: ResourceInstance): Text | undefined {
  const argument = OWN_ARGUMENTS.map((name) => resource.argument(name)).find(
    (it) => it && encloses(it.site, via),
  );
  return argument && toText(argument.value);
}

/** A module that gets its inputs from unseen code can have defaults that only serve `terraform validate`. */
function holdsSampleDefault(text: Text, { root, configuration: { sources } }: ModuleInstance): boolean {
  const { directory } = root.module;
  return (
    hasMark(text, Mark.assumed) &&
    text.runs.some((run) => SAMPLE.test(run.text)) &&
    (isAmongModules(sources, directory) || mayBeRunByTerragrunt(sources, directory))
  );
}

/** Switched off in a way that no caller can change, as by `count = 0`. */
function isParked({ instance, declaration }: Pick<ResourceInstance, "instance" | "declaration">): boolean {
  const found = repetitionOf(declaration);
  const value = evaluateAttribute(found, instance.scope);
  if (found && value && (toNumber(value) === 0 || isEmpty(value)) && !(deepMarks(value) & Mark.assumed)) {
    if (!instance.caller || !/\b(var|local)\./.test(textOf(found.file.span(found.attribute.value))))
      return true;
  }
  return !!instance.caller && isParked(instance.caller);
}
