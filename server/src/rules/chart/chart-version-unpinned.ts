import { isExactVersion } from "../../charts/version.js";
import { formatKey, quoteString } from "../../hcl/edit/quote.js";
import { topLevelBlockAt } from "../../hcl/edit/syntax.js";
import { setArgument } from "../../helm/edit/argument.js";
import type { Release } from "../../helm/release.js";
import type { Caller } from "../../terraform/modules/instance.js";
import { declaredName } from "../../terraform/modules/declaration.js";
import { headerOf } from "../../helm/provider-parts.js";
import { deepMarks } from "../../terraform/values/inspect.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import type { Value } from "../../terraform/values/value.js";
import type { Edit } from "../../text/edit.js";
import { asFields } from "../../text/json.js";
import { encloses, textOf } from "../../text/source.js";
import { chartValueSchema } from "../chart-values/chart-value-schema.js";
import { knownChartOf } from "../chart-values/known-chart.js";
import { defineRule, type Problem, type ProposedFix, type RuleContext } from "../rule.js";
import { quoted } from "../wording.js";
import { isFromRepository } from "./chart-arguments.js";

export const chartVersionUnpinned = defineRule({
  id: "chart-version-unpinned",
  severity: "warning",
  docs: {
    what: "Finds releases that take a chart from a repository without a `version`.",
    why: `Each new install gets whichever chart is newest that day, so environments drift apart and a rebuild can fail on a chart that nobody tried. Provider 3 also upgrades the running release at its next edit.

The fixes write a real version, never a guess:

1. The deployed one, from the local \`terraform.tfstate\`, or from the file given by \`--state\` or \`tfhelm.stateFile\`. For a remote backend, make that file with \`terraform state pull\`.
2. The newest stable one in the repository, which may upgrade a running release. Offline, it comes from a mirror, tfhelm's cache or Helm's. If its schema rejects the release's values, the title says so, and \`--unsafe-fixes\` leaves it out.

A \`for_each\` over several charts gets a table of versions by \`each.key\`.

A local chart or an archive URL needs no pin. A variable whose default is empty is left to its callers, and a call or variables file that leaves it empty gets an \`info\`.`,
    bad: `resource "helm_release" "ingress" {
  name       = "ingress"
  repository = "https://kubernetes.github.io/ingress-nginx"
  chart      = "ingress-nginx"
}`,
    good: `resource "helm_release" "ingress" {
  name       = "ingress"
  repository = "https://kubernetes.github.io/ingress-nginx"
  chart      = "ingress-nginx"
  version    = "4.15.1"
}`,
  },

  needsChart: () => false,

  *checkRelease(release, context) {
    const { resource, chart } = release;
    if (chart.version !== undefined || chart.hasUnknownVersion || !isFromRepository(release)) return;
    const given = resource.argument("version")?.value;
    if (given && hasMark(given, Mark.placeholder | Mark.assumed)) return yield* leftEmpty(release, given);
    const deployed = deployedVersion(release, context);
    const newest = newestVersion(release);
    const fixes: ProposedFix[] = [];
    // The instances of one block share its text, so no one version may suit them all.
    const isShared = context.module.releases.some(
      (other) =>
        other.resource.declaration === resource.declaration &&
        (other.chart.name !== chart.name || deployedVersion(other, context) !== deployed),
    );
    const offer = (version: string, title: string, isSound = true): void => {
      const edits = isShared ? undefined : pin(release, version);
      fixes.push({ title, safe: false, preferred: isSound && fixes.length === 0, edits });
    };
    if (deployed) offer(deployed, `Pin the deployed version, ${deployed}`);
    if (newest.version && newest.version !== deployed) {
      const isRejected = schemaRejects(release, newest.version, context);
      const risk = isRejected ? "its schema rejects these values" : "may upgrade a running release";
      offer(newest.version, `Pin the newest ${newest.qualifier}, ${newest.version} (${risk})`, !isRejected);
    }
    if (isShared) {
      const title = "Pin each instance to its deployed or newest version (may upgrade a running release)";
      fixes.push({ title, safe: false, preferred: true, edits: pinEach(release, context) });
    }

    const advice = deployed || !newest.whyNone ? "" : ` No version is suggested: ${newest.whyNone}`;
    yield {
      at: (resource.argument("version") ?? resource.argument("chart"))?.site ?? release.header,
      message: `${consequenceFor(chart)}. Set version.${advice}`,
      fixes,
    };
  },
});

/** An empty default is no placeholder any more once a call or a variables file has kept it. */
function* leftEmpty({ resource, chart }: Release, version: Value): Generator<Problem> {
  if (resource.presence === "off" || !resource.instance.isDeployable || version.alternatives) return;
  const call = callThatOmits(version, resource.instance.caller)?.declaration;
  const isAssigned = resource.instance.configuration.varFiles.some(
    ({ source }) => source === version.origin.file,
  );
  if (!call && !isAssigned) return;
  const cause = call
    ? `module.${declaredName(call)} is given no version for it`
    : "this object has no version for it";
  yield {
    at: call ? headerOf(call.file, call.block) : version.origin,
    via: resource.argument("version")?.site,
    severity: "info",
    message: `${consequenceFor(chart)}: ${cause}. Give it one.`,
  };
}

function consequenceFor({ name }: Release["chart"]): string {
  return `Each new install gets whichever ${name ? `${quoted(name)} ` : ""}chart is newest that day`;
}

/** The empty value is the default in the called module, or an optional attribute that the call leaves out. */
function callThatOmits(version: Value, caller: Caller | undefined): Caller | undefined {
  if (!caller) return undefined;
  const { declaration, instance } = caller;
  const variables = instance.childrenOf(declaration)[0]?.module.declarations("variable") ?? [];
  const isHere = [declaration, ...variables].some(({ file, block }) =>
    encloses(file.span(block), version.origin),
  );
  return isHere ? caller : callThatOmits(version, instance.caller);
}

function deployedVersion(release: Release, context: RuleContext): string | undefined {
  const state = context.deployed(release);
  // Provider 2 stores a list of one, and provider 3 the object.
  const installed = asFields([state?.["metadata"]].flat()[0]);
  const chart = installed["chart"] ?? state?.["chart"];
  const version = installed["version"] ?? state?.["version"];
  const isSameChart =
    typeof chart !== "string" || !release.chart.name || chart.split("/").at(-1) === release.chart.name;
  return isSameChart && typeof version === "string" && isExactVersion(version) ? version : undefined;
}

function newestVersion({ chart }: Release): { version?: string; qualifier?: string; whyNone?: string } {
  const lookup = chart.versions();
  if (!lookup) return { whyNone: "the chart is known only at plan." };
  if (lookup.status === "pending") return { whyNone: "the repository's list is still loading." };
  if (lookup.status === "unavailable") return { whyNone: lookup.message };
  const { entries, newestStable, complete } = lookup.value;
  if (entries.length === 0) return { whyNone: "the list of charts at hand lacks this one." };
  if (!newestStable) return { whyNone: "the repository's list has no stable one." };
  return { version: newestStable, qualifier: complete ? "version" : "version at hand" };
}

function schemaRejects(release: Release, version: string, context: RuleContext): boolean {
  if (knownChartOf(release)?.chart.metadata.version !== version) return false;
  return [...(chartValueSchema.checkValues?.(release, context) ?? [])].length > 0;
}

/** A `version` that comes from an expression is the user's to change at its source. */
function pin(release: Release, version: string): Edit[] | undefined {
  const written = release.resource.argument("version")?.site.node?.kind;
  if (written && written !== "literal" && written !== "template") return undefined;
  return setArgument(release, "version", quoteString(version));
}

/** A table by `each.key`, which fits only where the module itself lists the instances. */
function pinEach(release: Release, context: RuleContext): Edit[] | undefined {
  const { resource } = release;
  const items = resource.argument("for_each")?.value;
  if (!items || resource.argument("version") || !isWrittenInModule(items, resource)) return undefined;
  const rows = context.module.releases
    .filter((other) => other.resource.declaration === resource.declaration)
    .map((other) => {
      const { key } = other.resource;
      const version = deployedVersion(other, context) ?? newestVersion(other).version;
      return typeof key === "string" && version
        ? `  ${formatKey(key)} = ${quoteString(version)}\n`
        : undefined;
    });
  if (rows.includes(undefined)) return undefined;
  return setArgument(release, "version", `{\n${rows.join("")}}[each.key]`);
}

function isWrittenInModule(items: Value, { declaration }: Release["resource"]): boolean {
  const { file, start } = items.origin;
  return (
    (items.kind === "map" || items.kind === "list") &&
    !items.rest?.length &&
    !items.alternatives &&
    !hasMark({ marks: deepMarks(items) }, Mark.assumed) &&
    declaration.module.files.some(({ source }) => source === file) &&
    (items.origin.node?.kind === "object" || !/\bvar\./.test(textOf(items.origin))) &&
    topLevelBlockAt(file, start)?.type.text !== "variable"
  );
}
