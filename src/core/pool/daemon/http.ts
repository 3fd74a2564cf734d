import { decodeLine, encodeLine } from "../../agents/json-lines.ts";
import { messageOf, SpecfloError } from "../../errors.ts";
import { tooLarge } from "../../workspace/files.ts";
import { bytesUpTo } from "../../workspace/read-stream.ts";
import { HEARTBEAT_MS, MAX_BODY_BYTES } from "../wire.ts";
import type { LivePool } from "./live-pool.ts";
import { ROUTES } from "./routes.ts";
import type { Line } from "./ticket.ts";
import type { Caller } from "./tokens.ts";

/** Any other refusal is a 400. */
const STATUSES: Readonly<Record<string, number>> = {
  unauthorized: 401,
  forbidden: 403,
  "no-route": 404,
  "too-large": 413,
  malformed: 422,
  internal: 500,
  "member-failed": 502,
};
/** A reader that falls this far behind is dropped. */
const MAX_BACKLOG_BYTES = 64 * 1024 * 1024;

const unauthorized = (): SpecfloError =>
  new SpecfloError("unauthorized", "The daemon does not accept this token. Get another, and run `specflo remote add`.");

/** Answers one request. `identify` is asked before the body is read, and again for as long as the answer takes. */
export async function answer(pool: LivePool, request: Request, identify: () => Caller | null): Promise<Response> {
  const failure = (thrown: unknown): { detail: string; code: string; exit_code: number } => {
    if (!(thrown instanceof SpecfloError) && !request.signal.aborted)
      pool.log(`a request failed: ${messageOf(thrown)}`);
    const error =
      thrown instanceof SpecfloError ? thrown : new SpecfloError("internal", "The daemon failed; see its log.");
    return { detail: error.message, code: error.code, exit_code: error.exitCode };
  };
  const asked = `${request.method} ${URL.parse(request.url, "http://daemon")?.pathname}`;
  if (asked === "GET /health") return Response.json({ status: "ok" });
  return held(request, identify, failure, async (line) => {
    const caller = identify();
    if (!caller) throw unauthorized();
    const route = ROUTES.find(({ pattern }) => pattern.test(asked));
    if (!route) throw new SpecfloError("no-route", "The daemon has no such operation. Check the remote's URL.");
    if (route.developersOnly && caller.role !== "developer") {
      const advice =
        "On the daemon's machine, pass --root, or make one: `specflo serve token add NAME --role developer`.";
      throw new SpecfloError("forbidden", `This takes a token with the developer role. ${advice}`);
    }
    const body = await readBody(request, route.maxBytes ?? MAX_BODY_BYTES);
    return route.run({ pool, caller, body, line, id: route.pattern.exec(asked)?.[1] ?? "" });
  });
}

async function readBody(request: Request, limit: number): Promise<unknown> {
  const bytes = Number(request.headers.get("content-length")) > limit ? null : await bytesUpTo(request.body, limit);
  if (!bytes) throw new SpecfloError("too-large", tooLarge("The request", limit).message);
  return decodeLine(bytes.toString());
}

/** A quick answer has a status of its own. One that takes time, or has events, becomes a stream of lines. */
function held(
  request: Request,
  identify: () => Caller | null,
  failure: (thrown: unknown) => { code: string },
  work: (line: Line) => Promise<unknown>,
): Promise<Response> {
  const response = Promise.withResolvers<Response>();
  const gone = new AbortController();
  const leave = (): void => gone.abort(new SpecfloError("cancelled", "The request was cancelled."));
  request.signal.addEventListener("abort", leave);
  let stream: ReadableStreamDefaultController<Uint8Array> | undefined;
  let open = true;
  const write = (text: string): void => {
    if (!open) return;
    if (!stream) {
      const start = (controller: typeof stream): void => {
        stream = controller;
      };
      const cancel = (): void => {
        open = false;
        leave();
      };
      const body = new ReadableStream(
        { start, cancel },
        new ByteLengthQueuingStrategy({ highWaterMark: MAX_BACKLOG_BYTES }),
      );
      response.resolve(new Response(body, { headers: { "content-type": "application/x-ndjson" } }));
    }
    stream?.enqueue(Buffer.from(text));
    if ((stream?.desiredSize ?? 0) < 0) leave();
  };
  const recheck = (): void => {
    if (!identify()) gone.abort(unauthorized());
  };
  const heartbeat = setInterval(() => {
    write("\n");
    recheck();
  }, HEARTBEAT_MS);
  const finish = (last: object, status: number): void => {
    clearInterval(heartbeat);
    if (stream) write(encodeLine(last));
    else response.resolve(new Response(encodeLine(last), { status, headers: { "content-type": "application/json" } }));
    if (open) stream?.close();
    open = false;
  };
  work({ gone: gone.signal, recheck, emit: (event) => write(encodeLine({ event })) })
    .then((result) => (gone.signal.aborted ? Promise.reject(gone.signal.reason) : finish({ result }, 200)))
    .catch((thrown) => {
      const failed = failure(thrown);
      finish(failed, STATUSES[failed.code] ?? 400);
    });
  return response.promise;
}
