/** What a caught value says, for the user. */
export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** With the stack, for the log of a failure that is tfhelm's own. */
export function errorTrace(error: unknown): string {
  return (error instanceof Error ? error.stack : undefined) ?? String(error);
}

/** Node writes `EACCES: permission denied, open 'PATH'`, where the path is shown anyway or is a temporary file's. */
export function errorCause(error: unknown): string {
  const message = errorMessage(error);
  return /^E[A-Z]+: ([^,]+)/.exec(message)?.[1] ?? message;
}
