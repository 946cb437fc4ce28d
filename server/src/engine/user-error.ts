/** A run cannot go on, for a cause that the user can mend. Front ends show the message without a stack. */
export class UserError extends Error {}
