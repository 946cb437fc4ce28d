import { descendants } from "../../hcl/query.js";
import { ownershipOf } from "../../helm/edit/ownership.js";
import type { Release } from "../../helm/release.js";
import { DUE_ATTRIBUTES } from "../../knowledge/cloud-attributes.js";
import { possibleValues } from "../../terraform/values/inspect.js";
import type { Origin, Value } from "../../terraform/values/value.js";
import { replace, type Edit } from "../../text/edit.js";
import { encloses } from "../../text/source.js";
import { defineRule } from "../rule.js";
import { itemsOf, placeOfSetting, settingsNamed, siteOf, type Setting } from "./setting.js";
import { attributeOf, listJoinedIn } from "./trace.js";
import { addressFrom } from "./wording.js";

const example = (attribute: string) => `resource "google_compute_address" "ingress" {
  name = "ingress"
}

resource "helm_release" "ingress" {
  name  = "ingress"
  chart = "oci://registry.example.com/ingress:1.2.3"

  set = [{ name = "service.loadBalancerIP", value = google_compute_address.ingress.${attribute} }]
}
`;

export const cloudWrongAttribute = defineRule({
  id: "cloud-wrong-attribute",
  severity: "warning",
  docs: {
    what: "Finds cloud resources that a release refers to by the wrong attribute, such as `id` where an address is due.",
    why: "Every attribute is a string, so Terraform and Helm accept any of them. The cloud's controller then looks up something that does not exist, and the Service stays pending or the setting is skipped. The rule covers Azure and Google addresses, Azure resource groups and subnets, Elastic IPs, AWS subnets, and IAM roles for service accounts.",
    bad: example("id"),
    good: example("address"),
  },
  *checkRelease(release) {
    for (const { key, takes, type, right, wrong } of DUE_ATTRIBUTES) {
      for (const setting of settingsNamed(release, key)) {
        const misread = itemsOf(setting.node).flatMap((written) => {
          const item = joinedIn(written) ?? written;
          const read = attributeOf(item);
          const attribute = read?.path.join() ?? "";
          return read?.resource.type === type && wrong.includes(attribute)
            ? { item, attribute, ...read }
            : [];
        });
        const [first] = misread;
        if (!first) continue;
        const [address, name] = [addressFrom(release, first.resource), key.replace(/.*\//, "")];
        if (!right) {
          const message = `The cloud cannot use ${address}: ${name} takes ${takes}, which this is not. Refer to one.`;
          yield { ...placeOfSetting(release, setting), message };
          continue;
        }
        const items = misread
          .filter(({ attribute }) => attribute === first.attribute)
          .map(({ item }) => item);
        yield {
          ...placeOfSetting(release, setting),
          message: `The cloud will not find ${address}: ${name} takes ${takes}, and this gives its ${first.attribute}. Use .${right}.`,
          fixes: [
            {
              title: `Use .${right}`,
              safe: false,
              edits: renamed(release, setting, items, first.attribute, right),
            },
          ],
        };
      }
    }
  },
});

/** What stands for every item of a `join` over a list of unknown length. */
function joinedIn(item: Value): Value | undefined {
  const joined = listJoinedIn(item);
  const [list, ...others] = (joined ? possibleValues(joined) : []).filter((each) => each.kind === "list");
  return others.length === 0 && list?.items.length === 1 ? list.items[0] : undefined;
}

/** Only code that is the release's own is changed: others may want what an output or a shared local gives. */
function renamed(
  release: Release,
  setting: Setting,
  items: readonly Value[],
  from: string,
  to: string,
): Edit[] | undefined {
  const { declaration } = release.resource;
  const isOwn = (origin: Origin) =>
    encloses(declaration.file.span(declaration.block), origin) || !!ownershipOf(release, origin);
  const site = siteOf(release, setting.node);
  const edits = new Map<string, Edit>();
  for (const item of items) {
    const [name] = expressionsBehind(item, site).flatMap((origin) => {
      const node = origin.node?.kind === "block" ? undefined : origin.node;
      const parts = Array.from(node ? descendants(node) : []);
      // An output or a member can share the attribute's name.
      if (parts.some((each) => each.kind === "identifier" && /^(module|var|local)$/.test(each.name)))
        return [];
      const reads = parts.flatMap((each) =>
        each.kind === "get-attribute" && each.name.text === from ? origin.file.span(each.name) : [],
      );
      return reads.length === 1 && isOwn(origin) ? reads : [];
    });
    if (!name) return undefined;
    edits.set(`${name.file.path}:${name.start}`, replace(name, to));
  }
  return [...edits.values()];
}

/** Where the attribute may be named. A `name` has its origin in the resource, so the place of use counts too. */
function expressionsBehind(item: Value, site: Origin | undefined): Origin[] {
  const runs = item.kind === "string" ? item.text.runs : [];
  const passages = runs
    .flatMap(({ via = [] }) => via)
    .filter(({ value }) => attributeOf(value)?.resource === attributeOf(item)?.resource);
  const unknown = [item, ...runs.flatMap(({ hole }) => hole ?? [])].filter(({ kind }) => kind === "unknown");
  return [
    ...unknown.map(({ origin }) => origin),
    ...passages.map(({ expression }) => expression),
    ...(site ? [site] : []),
  ];
}
