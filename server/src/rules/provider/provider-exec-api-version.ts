import { providerVersions } from "../../helm/provider-versions.js";
import { REMOVED_EXEC_API } from "../../knowledge/provider-schema.js";
import { rewriteText } from "../../terraform/rewrite.js";
import { possibleValues } from "../../terraform/values/inspect.js";
import { defineRule } from "../rule.js";
import { execsOf } from "./connection.js";

const example = (version: string) => `provider "helm" {
  kubernetes = {
    host = "https://cluster.example.com"

    exec = {
      api_version = "client.authentication.k8s.io/${version}"
      command     = "aws"
      args        = ["eks", "get-token", "--cluster-name", "main"]
    }
  }
}`;

export const providerExecApiVersion = defineRule({
  id: "provider-exec-api-version",
  severity: "error",
  docs: {
    what: "Finds the `v1alpha1` credential API in the Helm provider's `exec` settings.",
    why: `Kubernetes clients dropped it in 1.24, and the provider did in 2.6. Each connection then fails with "exec plugin: invalid apiVersion". Code that is held to an older provider is accepted.`,
    bad: example("v1alpha1"),
    good: example("v1beta1"),
  },

  *checkModule({ instance }) {
    const { version, since } = REMOVED_EXEC_API;
    if (!providerVersions(instance).allows(`>= ${since}`)) return;
    for (const exec of execsOf(instance)) {
      const member = exec.members.get("api_version");
      for (const value of member ? possibleValues(member.value) : []) {
        if (value.kind !== "string" || value.text.chars !== version) continue;
        const edits = rewriteText(value.text, version.indexOf("v1alpha1"), version.length, "v1beta1");
        yield {
          at: value.origin,
          via: member?.site,
          message: `The provider cannot log in to the cluster: the v1alpha1 credential API was removed in Helm provider ${since}. Use v1beta1.`,
          // Unsafe: the command has to speak it too, and other code can share the text.
          fixes: [{ title: "Use v1beta1", safe: false, edits }],
        };
      }
    }
  },
});
