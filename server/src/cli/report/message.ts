import type { Finding } from "../../engine/finding.js";

/** For formats that show people nothing but the message. */
export function messageWithEnvironments({ message, environments }: Finding): string {
  return environments.length > 0 ? `${message} Environments: ${environments.join(", ")}.` : message;
}
