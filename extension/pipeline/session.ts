/** A message that the model reads and the transcript does not show. */
export function hidden(content: string): { customType: string; content: string; display: boolean } {
  return { customType: "specflo", content, display: false };
}

/**
 * A session can be replaced while a handler waits for specflo, and from then on its `pi` and `ctx` throw.
 * The handler's work no longer matters by then. pi has no code for that error, only its text.
 */
export function unlessStale<Args extends unknown[], Result>(
  handler: (...args: Args) => Promise<Result>,
): (...args: Args) => Promise<Result | undefined> {
  return (...args) =>
    handler(...args).catch((error: unknown) => {
      if (error instanceof Error && error.message.includes("ctx is stale")) return undefined;
      throw error;
    });
}
