import { staleBaselineEntry } from "./adoption/stale-baseline-entry.js";
import { unusedIgnore } from "./adoption/unused-ignore.js";
import { annotationValueInvalid } from "./chart-values/annotation-value-invalid.js";
import { chartKeyUnread } from "./chart-values/chart-key-unread.js";
import { chartValueRequired } from "./chart-values/chart-value-required.js";
import { chartValueSchema } from "./chart-values/chart-value-schema.js";
import { chartValueShape } from "./chart-values/chart-value-shape.js";
import { chartNotFound } from "./chart/chart-not-found.js";
import { chartRepositoryAlias } from "./chart/chart-repository-alias.js";
import { chartRetired } from "./chart/chart-retired.js";
import { chartShadowed } from "./chart/chart-shadowed.js";
import { chartSourceInvalid } from "./chart/chart-source-invalid.js";
import { chartVersionInvalid } from "./chart/chart-version-invalid.js";
import { chartVersionUnpinned } from "./chart/chart-version-unpinned.js";
import { localChartAbsolutePath } from "./chart/local-chart-absolute-path.js";
import { localChartDependencies } from "./chart/local-chart-dependencies.js";
import { localChartMissing } from "./chart/local-chart-missing.js";
import { eksEipCount } from "./cloud/aws/eks-eip-count.js";
import { eksEipInternal } from "./cloud/aws/eks-eip-internal.js";
import { eksTokenExpires } from "./cloud/aws/eks-token-expires.js";
import { aksHealthProbePath } from "./cloud/azure/aks-health-probe-path.js";
import { aksInternalPublicIp } from "./cloud/azure/aks-internal-public-ip.js";
import { aksIpDynamic } from "./cloud/azure/aks-ip-dynamic.js";
import { aksIpRegion } from "./cloud/azure/aks-ip-region.js";
import { aksIpSku } from "./cloud/azure/aks-ip-sku.js";
import { aksResourceGroupAnnotation } from "./cloud/azure/aks-resource-group-annotation.js";
import { aksResourceGroupMismatch } from "./cloud/azure/aks-resource-group-mismatch.js";
import { aksRoleInsufficient } from "./cloud/azure/aks-role-insufficient.js";
import { aksRoleMissing } from "./cloud/azure/aks-role-missing.js";
import { aksRoleNotAwaited } from "./cloud/azure/aks-role-not-awaited.js";
import { aksRolePrincipal } from "./cloud/azure/aks-role-principal.js";
import { aksRoleScope } from "./cloud/azure/aks-role-scope.js";
import { aksRoleTooBroad } from "./cloud/azure/aks-role-too-broad.js";
import { cloudWrongAttribute } from "./cloud/cloud-wrong-attribute.js";
import { gkeAddressRegion } from "./cloud/gcp/gke-address-region.js";
import { gkeAddressScope } from "./cloud/gcp/gke-address-scope.js";
import { gkeAddressTier } from "./cloud/gcp/gke-address-tier.js";
import { gkeDeployerRole } from "./cloud/gcp/gke-deployer-role.js";
import { gkeRoleInsufficient } from "./cloud/gcp/gke-role-insufficient.js";
import { providerAliasMissing } from "./provider/provider-alias-missing.js";
import { providerArgumentTooNew } from "./provider/provider-argument-too-new.js";
import { providerCertificateEncoded } from "./provider/provider-certificate-encoded.js";
import { providerConstraint } from "./provider/provider-constraint.js";
import { providerExecApiVersion } from "./provider/provider-exec-api-version.js";
import { providerKeyUnknown } from "./provider/provider-key-unknown.js";
import { providerLeftover } from "./provider/provider-leftover.js";
import { providerNotConfigured } from "./provider/provider-not-configured.js";
import { providerSyntax } from "./provider/provider-syntax.js";
import { crdInSameApply } from "./release/crd-in-same-apply.js";
import { namespaceNameInvalid } from "./release/namespace-name-invalid.js";
import { namespaceNotCreated } from "./release/namespace-not-created.js";
import { namespaceNotReferenced } from "./release/namespace-not-referenced.js";
import { releaseArgumentIgnored } from "./release/release-argument-ignored.js";
import { releaseNameDuplicate } from "./release/release-name-duplicate.js";
import { releaseNameInvalid } from "./release/release-name-invalid.js";
import { releaseTimeoutUnit } from "./release/release-timeout-unit.js";
import type { Rule } from "./rule.js";
import { secretGeneratedCharacters } from "./secrets/secret-generated-characters.js";
import { secretInCode } from "./secrets/secret-in-code.js";
import { secretInPlan } from "./secrets/secret-in-plan.js";
import { secretVariableUnmarked } from "./secrets/secret-variable-unmarked.js";
import { setSensitiveUnmasked } from "./secrets/set-sensitive-unmasked.js";
import { setWriteOnly } from "./secrets/set-write-only.js";
import { setConflict } from "./set/set-conflict.js";
import { setDuplicate } from "./set/set-duplicate.js";
import { setListIndex } from "./set/set-list-index.js";
import { setNameEquals } from "./set/set-name-equals.js";
import { setNameEscaping } from "./set/set-name-escaping.js";
import { setNameInvalid } from "./set/set-name-invalid.js";
import { setOverridesValue } from "./set/set-overrides-value.js";
import { setType } from "./set/set-type.js";
import { setValueBackslash } from "./set/set-value-backslash.js";
import { setValueBrace } from "./set/set-value-brace.js";
import { setValueCollection } from "./set/set-value-collection.js";
import { setValueComma } from "./set/set-value-comma.js";
import { setValueNull } from "./set/set-value-null.js";
import { analysisLimit } from "./terraform/analysis-limit.js";
import { referenceCycle } from "./terraform/reference-cycle.js";
import { syntaxError } from "./terraform/syntax-error.js";
import { unreadableFile } from "./terraform/unreadable-file.js";
import { fileNotFound } from "./values/file-not-found.js";
import { fileNotText } from "./values/file-not-text.js";
import { placeholderNotEscaped } from "./values/placeholder-not-escaped.js";
import { templateReadWithFile } from "./values/template-read-with-file.js";
import { templateSyntax } from "./values/template-syntax.js";
import { templateVariableMissing } from "./values/template-variable-missing.js";
import { valueNeedsString } from "./values/value-needs-string.js";
import { valuesBooleanWord } from "./values/values-boolean-word.js";
import { valuesDuplicateKey } from "./values/values-duplicate-key.js";
import { valuesHoldsPath } from "./values/values-holds-path.js";
import { valuesInterpolationIndent } from "./values/values-interpolation-indent.js";
import { valuesInvalidYaml } from "./values/values-invalid-yaml.js";
import { valuesKeySetSyntax } from "./values/values-key-set-syntax.js";
import { valuesListReplaced } from "./values/values-list-replaced.js";
import { valuesTextDropped } from "./values/values-text-dropped.js";
import { valuesType } from "./values/values-type.js";

/** Findings that start at the same place come in this order. */
export const RULES: readonly Rule[] = [
  // Files, ignore comments and the baseline
  syntaxError,
  unreadableFile,
  unusedIgnore,
  staleBaselineEntry,

  // The Helm provider
  providerSyntax,
  providerConstraint,
  providerArgumentTooNew,
  providerKeyUnknown,
  providerLeftover,
  providerNotConfigured,
  providerCertificateEncoded,
  providerExecApiVersion,
  providerAliasMissing,

  // `set` entries
  setNameEscaping,
  setNameEquals,
  setNameInvalid,
  setListIndex,
  setValueComma,
  setValueBrace,
  setValueBackslash,
  setValueCollection,
  setValueNull,
  setType,
  setDuplicate,
  setConflict,
  setOverridesValue,

  // `values` documents, and the files and templates behind them
  valueNeedsString,
  valuesType,
  valuesHoldsPath,
  fileNotFound,
  fileNotText,
  templateReadWithFile,
  templateSyntax,
  templateVariableMissing,
  placeholderNotEscaped,
  valuesInvalidYaml,
  valuesInterpolationIndent,
  valuesDuplicateKey,
  valuesBooleanWord,
  valuesListReplaced,
  valuesTextDropped,
  valuesKeySetSyntax,

  // Evaluation
  referenceCycle,
  analysisLimit,

  // Secrets
  secretInPlan,
  secretInCode,
  secretVariableUnmarked,
  secretGeneratedCharacters,
  setSensitiveUnmasked,
  setWriteOnly,

  // A release's own arguments
  releaseNameInvalid,
  releaseNameDuplicate,
  namespaceNameInvalid,
  namespaceNotCreated,
  namespaceNotReferenced,
  releaseTimeoutUnit,
  releaseArgumentIgnored,
  crdInSameApply,

  // Charts, and the values that they take
  chartVersionUnpinned,
  chartKeyUnread,
  chartValueSchema,
  chartValueShape,
  chartValueRequired,
  annotationValueInvalid,
  chartVersionInvalid,
  chartSourceInvalid,
  chartRepositoryAlias,
  chartNotFound,
  chartRetired,
  chartShadowed,
  localChartMissing,
  localChartAbsolutePath,
  localChartDependencies,

  // Clouds
  aksResourceGroupAnnotation,
  eksEipCount,
  eksEipInternal,
  eksTokenExpires,
  aksHealthProbePath,
  aksInternalPublicIp,
  aksIpDynamic,
  aksIpRegion,
  aksIpSku,
  aksResourceGroupMismatch,
  aksRoleInsufficient,
  aksRoleMissing,
  aksRoleNotAwaited,
  aksRolePrincipal,
  aksRoleScope,
  aksRoleTooBroad,
  cloudWrongAttribute,
  gkeAddressRegion,
  gkeAddressScope,
  gkeAddressTier,
  gkeDeployerRole,
  gkeRoleInsufficient,
];

export function findRule(id: string): Rule | undefined {
  return RULES.find((rule) => rule.id === id);
}
