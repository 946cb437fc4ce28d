/** What a caught value says, for the user. */
export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** With the stack, for the log of a failure that is tfhelm's own. */
export function errorTrace(error: unknown): string {
  return (error instanceof Error ? error.stack : undefined) ?? String(error);
}
