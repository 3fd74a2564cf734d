import { chmodSync, mkdirSync, rmSync } from "node:fs";
import { connect, createServer, type Socket } from "node:net";
import { dirname } from "node:path";
import { messageOf, SpecfloError, systemCode } from "../../errors.ts";
import { agentError } from "../failures.ts";
import { decodeLine, encodeLine, type Frame, lineSplitter } from "../json-lines.ts";
import { type AgentPaths, checkPrivate, prepareFolder } from "../paths.ts";
import { MAX_REQUEST_BYTES, type Response } from "../protocol.ts";
import type { EventListener } from "./live-agent.ts";

/** One connected client. */
export interface Peer {
  readonly forward: EventListener;
  readonly gone: AbortSignal;
}

/** Gives a response's data, or throws its error. A check of credentials is a handler round another. */
export type Handler = (frame: Frame, peer: Peer) => Promise<unknown>;

export interface AgentServer {
  /** Clients that connect before this is called wait for it. */
  serve(handler: Handler): void;
  /** Lets the process end although the socket is open. */
  unref(): void;
  /** Removes the socket, which frees the name. Clients stay connected. */
  close(): void;
  hangUp(): void;
}

/** A client that takes nothing for this long, or falls this far behind, is dropped. */
const STALL_MS = 5000;
const MAX_BACKLOG_BYTES = 64 * 1024 * 1024;

/** Takes an agent's socket, or gives null if someone listens on it. */
export async function claimSocket(paths: AgentPaths): Promise<AgentServer | null> {
  prepareFolder(paths);
  mkdirSync(dirname(paths.socket), { recursive: true, mode: 0o700 });
  checkPrivate(dirname(paths.socket));
  const refusal = await probe(paths.socket);
  if (refusal === "ECONNREFUSED" || refusal === "ENOTSOCK") rmSync(paths.socket, { force: true });
  else if (refusal !== "ENOENT") return null;

  const handler = Promise.withResolvers<Handler>();
  const sockets = new Set<Socket>();
  const server = createServer((socket) => {
    sockets.add(socket.unref().on("close", () => sockets.delete(socket)));
    attend(socket, handler.promise);
  });
  const failure = await new Promise<Error | undefined>((resolve) =>
    server.on("error", resolve).listen(paths.socket, () => resolve(undefined)),
  );
  if (systemCode(failure) === "EADDRINUSE") return null;
  if (failure) throw failure;
  chmodSync(paths.socket, 0o600);
  return {
    serve: handler.resolve,
    unref: () => server.unref(),
    close: () => server.close(),
    hangUp() {
      for (const socket of sockets) socket.end();
    },
  };
}

/** The system's code for a failed connection, or nothing if it was accepted. */
function probe(path: string): Promise<string | undefined> {
  return new Promise((resolve) => {
    const socket = connect(path, () => resolve(void socket.destroy()));
    socket.on("error", (error) => resolve(systemCode(error)));
  });
}

function attend(socket: Socket, handler: Promise<Handler>): void {
  const gone = new AbortController();
  let stall: NodeJS.Timeout | undefined;
  const write = (line: string): void => {
    if (socket.writableLength > MAX_BACKLOG_BYTES) socket.destroy();
    if (socket.writable && !socket.write(line)) stall ??= setTimeout(() => socket.destroy(), STALL_MS).unref();
  };
  const peer: Peer = { forward: (_, line) => write(line), gone: gone.signal };
  const respond = async (frame: Frame | null): Promise<void> => {
    const head = { type: "response", command: typeof frame?.type === "string" ? frame.type : "parse", id: frame?.id };
    try {
      if (!frame) throw agentError("bad-request", "a request is one JSON object on one line, within the size limit.");
      const data = (await (await handler)(frame, peer)) ?? {};
      write(encodeLine({ ...head, success: true, data }));
    } catch (error) {
      write(encodeLine({ ...head, ...failureOf(error) }));
    }
  };
  const feed = lineSplitter(
    (line) => void respond(decodeLine(line)),
    () => void respond(null),
    MAX_REQUEST_BYTES,
  );
  socket.on("data", feed);
  socket.on("drain", () => {
    clearTimeout(stall);
    stall = undefined;
  });
  socket.on("error", () => socket.destroy());
  socket.on("close", () => gone.abort());
}

export type Failure = Omit<Extract<Response, { success: false }>, "type" | "command" | "id">;

export function failureOf(error: unknown): Failure {
  const { code, exitCode } = error instanceof SpecfloError ? error : { code: "internal", exitCode: 1 };
  return { success: false, error: messageOf(error), code, exit_code: exitCode };
}
