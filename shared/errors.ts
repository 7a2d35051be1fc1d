/**
 * A failure that the user can put right, with a message that says how. The message may quote the
 * user's text. The code never does, so it alone is safe to log.
 */
export class EmendError extends Error {
  constructor(
    readonly code: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
    this.name = new.target.name;
  }
}

/** The command or call itself is wrong. */
export class UsageError extends EmendError {}

/** One input can't be used. The others are not affected. */
export class InputError extends EmendError {}

/** A model folder is missing, damaged or unfit for the job. */
export class ModelError extends EmendError {}
