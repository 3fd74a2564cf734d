/** The one error type. `code` is stable for scripts; `message` says what went wrong and what to do next. */
export class SpecfloError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly exitCode: number = 1,
  ) {
    super(message);
  }
}

export function usageError(message: string): SpecfloError {
  return new SpecfloError("usage", message, 2);
}

/** A file that cannot be parsed. Nothing ever overwrites such a file. */
export function unreadable(file: string, line: number | null, cause: string): SpecfloError {
  return new SpecfloError("unreadable", `${file}${line === null ? "" : `:${line}`}: ${cause}`);
}

/** The `ENOENT`-style code of a failed system call. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && !(error instanceof SpecfloError) ? (error as NodeJS.ErrnoException).code : undefined;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** For callers that report a broken input and carry on. Faults in specflo itself still throw. */
export function attempt<Value>(action: () => Value): Value | SpecfloError {
  try {
    return action();
  } catch (error) {
    if (error instanceof SpecfloError) return error;
    throw error;
  }
}
