import { ACCESS_ERRORS } from "./access.js";
import { CHART_ERRORS } from "./charts.js";
import { CLOUD_ERRORS } from "./clouds.js";
import { CONFIGURATION_ERRORS } from "./configuration.js";
import { CONNECTION_ERRORS } from "./connection.js";
import { INPUT_ERRORS } from "./inputs.js";
import { MANIFEST_ERRORS } from "./manifests.js";
import { PLAN_ERRORS } from "./plans.js";
import { PROVIDER_ERRORS } from "./provider.js";
import { RELEASE_ERRORS } from "./releases.js";
import { LEAKED_SECRETS } from "./secrets.js";
import type { Signature } from "./signature.js";
import { TEMPLATE_ERRORS } from "./templates.js";
import { WAITING_ERRORS } from "./waiting.js";

/**
 * The first that matches explains an error. Errors that quote the user's values lead, since those can hold any
 * words. Timeouts come last, since a repository, a webhook or the cluster can time out in the same words.
 */
export const SIGNATURES: readonly Signature[] = [
  ...INPUT_ERRORS,
  ...PLAN_ERRORS,
  ...PROVIDER_ERRORS,
  ...CONFIGURATION_ERRORS,
  ...CHART_ERRORS,
  ...CLOUD_ERRORS,
  ...ACCESS_ERRORS,
  ...MANIFEST_ERRORS,
  ...TEMPLATE_ERRORS,
  ...CONNECTION_ERRORS,
  ...RELEASE_ERRORS,
  ...WAITING_ERRORS,
  ...LEAKED_SECRETS,
];
