import { dependsOn } from "../../../terraform/modules/resource.js";
import { defineRule } from "../../rule.js";
import { notAwaited } from "../ordering.js";
import { groupAccessOf } from "./access.js";
import { aksExample } from "./example.js";

export const aksRoleNotAwaited = defineRule({
  id: "aks-role-not-awaited",
  severity: "hint",
  docs: {
    what: "Finds releases that Terraform may install before the role that their static Azure IP needs.",
    why: "Nothing in a release refers to a role assignment, so only `depends_on` orders the two. Azure takes a while to apply a new role, and that time comes out of the release's `timeout`. The controller retries, so the first apply may well succeed.",
    bad: aksExample({ isOrdered: false }),
    good: aksExample(),
  },
  *checkRelease(release) {
    const { resource } = release;
    for (const { grants, place } of groupAccessOf(release)) {
      const grant = grants.find(
        ({ assignment, principal, scope }) =>
          principal === "cluster" && scope !== "unknown" && assignment.presence !== "off",
      )?.assignment;
      if (!grant || dependsOn(grant, resource)) continue;
      if (grants.some(({ assignment }) => dependsOn(resource, assignment))) continue;
      yield {
        ...place,
        ...notAwaited(release, grant, "The first apply can time out waiting for an address"),
      };
    }
  },
});
