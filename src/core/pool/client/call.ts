import type { StrictValidator } from "typanion";
import { decodeLine, type Frame, lineSplitter } from "../../agents/json-lines.ts";
import { messageOf, SpecfloError } from "../../errors.ts";
import { proxyFor } from "../address.ts";
import { HEARTBEAT_MS } from "../wire.ts";
import type { Remote } from "./remotes.ts";

const SILENCE_MS = 5 * HEARTBEAT_MS;

export interface CallOptions {
  /** Without one the request is a GET. */
  readonly body?: object;
  readonly onEvent?: (event: Frame) => void;
  readonly signal?: AbortSignal;
}

/** One operation of a daemon. A refusal is thrown with the daemon's own words and code. */
export async function callDaemon<Result>(
  remote: Remote,
  operation: string,
  isResult: StrictValidator<unknown, Result>,
  options: CallOptions = {},
): Promise<Result> {
  const last = await exchange(remote, operation, options);
  if (last && "result" in last && isResult(last.result)) return last.result;
  if (typeof last?.detail !== "string") throw unreachable(remote, "what answered is no specflo daemon, or it hung up");
  throw new SpecfloError(String(last.code), last.detail, last.exit_code === 12 ? 12 : 1);
}

async function exchange(
  remote: Remote,
  operation: string,
  { body, onEvent, signal }: CallOptions,
): Promise<Frame | null> {
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(new Error("it does not answer")), SILENCE_MS);
  let last: Frame | null = null;
  const feed = lineSplitter(
    (line) => {
      last = decodeLine(line);
      if (last?.event) onEvent?.(last.event as Frame);
    },
    () => silence.abort(new Error("its answer is too long")),
  );
  try {
    const response = await fetch(`${remote.url}/api/pool/${operation}`, {
      method: body ? "POST" : "GET",
      headers: { authorization: `Bearer ${remote.token}`, "content-type": "application/json" },
      body: body && JSON.stringify(body),
      signal: signal ? AbortSignal.any([signal, silence.signal]) : silence.signal,
      // A redirect would show the tokens to someone who did not issue them.
      redirect: "manual",
      proxy: proxyFor(remote.url),
      tls: remote.ca ? { ca: remote.ca } : undefined,
      unix: remote.unix,
    });
    for await (const chunk of response.body ?? []) {
      timer.refresh();
      feed(chunk);
    }
    feed(Buffer.from("\n"));
    return last;
  } catch (error) {
    if (signal?.aborted) throw new SpecfloError("cancelled", "The request was cancelled.");
    throw unreachable(remote, messageOf(error).replace(/[.?] .*|\.$/s, ""));
  } finally {
    clearTimeout(timer);
  }
}

function unreachable({ name, url, unix }: Remote, cause: string): SpecfloError {
  const which = unix ? `of ${name}` : `${name} at ${url}`;
  return new SpecfloError(
    "daemon-unreachable",
    `Cannot reach the daemon ${which} (${cause}). Is \`specflo serve\` running?`,
  );
}
