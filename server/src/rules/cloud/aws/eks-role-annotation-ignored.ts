import type { Release } from "../../../helm/release.js";
import type { ValuesPath } from "../../../helm/values/node.js";
import { nodeAt } from "../../../helm/values/tree.js";
import { ROLE_ANNOTATION } from "../../../knowledge/aws.js";
import type { ModuleInstance } from "../../../terraform/modules/instance.js";
import type { ResourceInstance } from "../../../terraform/modules/resource.js";
import { hasMark, Mark } from "../../../terraform/values/marks.js";
import { textOf } from "../../../text/source.js";
import { defineRule } from "../../rule.js";
import { quotedPath } from "../../values/documents.js";
import { isSameName } from "../same-name.js";
import { placeOfSetting, settingIn, settingsNamed, valueOf } from "../setting.js";
import { resourcesAround } from "../trace.js";

const ACCOUNT_TYPES = ["kubernetes_service_account", "kubernetes_service_account_v1"];
const MANIFEST_TYPES = ["kubernetes_annotations", "kubernetes_manifest", "kubectl_manifest"];

const example = (create: boolean) => `values = [<<-YAML
  serviceAccount:
    create: ${create}
    annotations:
      ${ROLE_ANNOTATION}: arn:aws:iam::111122223333:role/app
YAML
]`;

export const eksRoleAnnotationIgnored = defineRule({
  id: "eks-role-annotation-ignored",
  severity: "info",
  docs: {
    what: "Finds IAM role annotations for a service account that the chart is told not to create.",
    why: `A chart puts \`${ROLE_ANNOTATION}\` only on a service account that it creates itself. With \`create\` off the annotation goes nowhere, apply succeeds, and the pods' calls to AWS are denied.

The account may be annotated outside this code, so the finding is a warning only where the code declares it. Nothing is reported where the configuration may annotate a service account itself, or where \`create\` comes from a variable's default.`,
    bad: example(false),
    good: example(true),
  },
  *checkRelease(release) {
    for (const { path, node } of settingsNamed(release, ROLE_ANNOTATION)) {
      const account = path.slice(0, -2);
      if (path.at(-2) !== "annotations" || !/serviceAccount/i.test(account.join())) continue;
      const switchPath = [...account, "create"];
      const create = nodeAt(release.values, switchPath);
      const isOff = create?.kind === "scalar" && create.value === false && !hasMark(create, Mark.assumed);
      const isEmpty = node.kind === "scalar" && !node.value;
      if (!isOff || isEmpty || mayAnnotateAccount(release.resource.instance)) continue;
      yield {
        ...placeOfSetting(release, { node: create }),
        severity: isDeclared(release, account) ? "warning" : "info",
        message: `The pods do not get the IAM role from this release: with ${quotedPath(switchPath)} off, the chart makes no service account to put ${ROLE_ANNOTATION} on. Turn it on, or annotate the account where it is made.`,
      };
    }
  },
});

function isDeclared(release: Release, account: ValuesPath): boolean {
  const setting = settingIn(release, account, "name");
  const name = setting && valueOf(setting.node);
  return accountsAround(release.resource.instance).some((each) => {
    const own = each.read(["metadata", 0, "name"]);
    return name && own && isSameName(own, name);
  });
}

function accountsAround(instance: ModuleInstance): ResourceInstance[] {
  return ACCOUNT_TYPES.flatMap((type) => resourcesAround(instance, type));
}

function mayAnnotateAccount(instance: ModuleInstance): boolean {
  return (
    accountsAround(instance).some(mayHaveAnnotation) ||
    MANIFEST_TYPES.flatMap((type) => resourcesAround(instance, type)).some(({ declaration }) =>
      /service.?account/i.test(textOf(declaration.file.span(declaration.block))),
    )
  );
}

function mayHaveAnnotation(account: ResourceInstance): boolean {
  const annotations = account.read(["metadata", 0, "annotations"]);
  if (!annotations) return account.mode === "data";
  return annotations.kind !== "map" || !!annotations.rest?.length || annotations.members.has(ROLE_ANNOTATION);
}
