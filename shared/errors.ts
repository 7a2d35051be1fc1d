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

/** What the system refused, and what to do about it. */
export function explainRefusal(
  error: Error & { code?: string; path?: string; dest?: string },
  file = error.dest ?? error.path ?? "The file",
): string {
  const { code, message } = error;
  // A temporary file means nothing to the user, but its folder does.
  const name = file.replace(/[\\/]\.emend-.*/s, "");
  switch (code) {
    case "ENOSPC":
    case "EDQUOT":
    case "EFBIG":
      return `The disk has no room for the output (${code}). Make room or choose another --out, and run the command again.`;
    case "EACCES":
    case "EPERM":
    case "EROFS":
    case "EBUSY":
      return `Access to ${name} is denied (${code}). Check its permissions, and close any program that has it open.`;
    case "ENOENT":
      return `There is no file or folder ${name}.`;
    case "EISDIR":
      return `${name} is a folder. Name a file.`;
    case "EEXIST":
    case "ENOTDIR":
      return `A file stands where ${name} needs a folder. Choose another name.`;
    default:
      return message;
  }
}

/** One bad input fails alone. Any other error ends the run. */
export function inputError(error: unknown): InputError {
  if (error instanceof InputError) return error;
  throw error;
}
