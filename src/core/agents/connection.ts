import type { Socket } from "bun";
import { decodeLine, encodeLine, type Frame, lineSplitter } from "./json-lines.ts";

/** Carries frames to one agent and back. A client needs nothing else, so a relay can stand in for the socket. */
export interface Connection {
  send(frame: Frame): void;
  /** Sets the function that is handed each incoming frame. */
  receive(listener: (frame: Frame) => void): void;
  readonly closed: Promise<void>;
  close(): void;
}

/** Null if nobody listens there. Bun's own sockets spare each command the loading of `node:net`. */
export async function connectSocket(path: string): Promise<Connection | null> {
  const closed = Promise.withResolvers<void>();
  let listener: (frame: Frame) => void = () => {};
  let unsent: Buffer = Buffer.alloc(0);
  const flush = (socket: Socket): void => {
    if (unsent.length > 0) unsent = unsent.subarray(Math.max(0, socket.write(unsent)));
  };
  const feed = lineSplitter(
    (line) => listener(decodeLine(line) ?? {}),
    () => socket?.terminate(),
  );
  const socket: Socket | null = await Bun.connect({
    unix: path,
    socket: { data: (_, chunk) => feed(chunk), drain: flush, close: () => closed.resolve() },
  }).catch(() => null);
  return (
    socket && {
      send(frame) {
        unsent = Buffer.concat([unsent, Buffer.from(encodeLine(frame))]);
        flush(socket);
      },
      receive(next) {
        listener = next;
      },
      closed: closed.promise,
      close: () => socket.terminate(),
    }
  );
}
