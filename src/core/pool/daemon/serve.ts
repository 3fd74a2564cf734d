import { mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { checkPrivate } from "../../agents/paths.ts";
import { MAX_REQUEST_BYTES } from "../../agents/protocol.ts";
import { messageOf, SpecfloError } from "../../errors.ts";
import { isLoopback } from "../../release/download.ts";
import { readInput } from "../../workspace/files.ts";
import { tryLock } from "../../workspace/lock.ts";
import { ownerSocket } from "../address.ts";
import { OWNER } from "./audit.ts";
import { answer } from "./http.ts";
import { LivePool } from "./live-pool.ts";
import { Store } from "./store.ts";
import { Tokens } from "./tokens.ts";

export interface ServeOptions {
  readonly root: string;
  readonly bind: string;
  readonly port: number;
  /** PEM files. */
  readonly tls: { readonly cert: string; readonly key: string } | null;
  readonly behindProxy: boolean;
  readonly log: (line: string) => void;
}

export interface Daemon {
  readonly url: string;
  /** Members and their leases stay, for the next daemon on this root. */
  close(): void;
}

export async function openDaemon({ root, bind, port, tls, behindProxy, log }: ServeOptions): Promise<Daemon> {
  if (!isLoopback(bind) && !tls && !behindProxy) {
    const advice = "Give --tls-cert and --tls-key, or --behind-proxy if a proxy in front provides TLS.";
    throw new SpecfloError("needs-tls", `On ${bind}, tokens would cross the network in the clear. ${advice}`);
  }
  const pems = tls ? { cert: await readInput(tls.cert), key: await readInput(tls.key) } : undefined;
  const store = new Store(root);
  const unlock = tryLock(join(root, "daemon.lock"), 200);
  if (!unlock) throw new SpecfloError("locked", `A daemon is serving ${root} already. Stop it, or use another --root.`);
  const [tokens, pool] = [new Tokens(store), new LivePool(store, log)];
  await pool.open();

  const unix = ownerSocket(root);
  mkdirSync(dirname(unix), { recursive: true, mode: 0o700 });
  checkPrivate(dirname(unix));
  rmSync(unix, { force: true });
  const shared = { development: false, maxRequestBodySize: MAX_REQUEST_BYTES };
  try {
    const server = Bun.serve({
      ...{ ...shared, hostname: bind, port, tls: pems, idleTimeout: 30, reusePort: false },
      fetch(request) {
        const secret = /^Bearer +(\S+)$/i.exec(request.headers.get("authorization") ?? "")?.[1];
        return answer(pool, request, () => (secret ? tokens.callerOf(secret) : null));
      },
    });
    Bun.serve({
      ...shared,
      unix,
      fetch: (request) => answer(pool, request, () => ({ name: OWNER, role: "developer" })),
    });
    const close = (): void => {
      rmSync(unix, { force: true });
      unlock();
    };
    return { url: server.url.origin, close };
  } catch (error) {
    const advice = "Check --bind, --port and the TLS files.";
    throw new SpecfloError("cannot-listen", `Cannot listen on ${bind}:${port} (${messageOf(error)}). ${advice}`);
  }
}
