import { MAX_PROMPT_BYTES } from "../../core/agents/protocol.ts";
import { messageOf, SpecfloError } from "../../core/errors.ts";
import { contentPolicy, pageHtml } from "../html.ts";
import { SOCKET_PATH } from "../protocol.ts";
import { Audience } from "./audience.ts";
import { isSecret, newSecret, trustedHost } from "./guard.ts";
import { Visitor } from "./visitor.ts";

export interface ServeOptions {
  /** 0 takes any free one. */
  readonly port: number;
  readonly watch: boolean;
  readonly control: boolean;
}

export interface Explorer {
  readonly url: string;
  /** Leads to `url` once. A browser's command line, which other users can read, gets this and never the secret. */
  readonly ticketUrl: string;
}

const HEADERS = {
  "cache-control": "no-store",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
  "cross-origin-resource-policy": "same-origin",
  "cross-origin-opener-policy": "same-origin",
};

const reply = (status: number, body: string, headers: Readonly<Record<string, string>> = {}): Response =>
  new Response(body, { status, headers: { "content-type": "text/plain; charset=utf-8", ...HEADERS, ...headers } });

/** There are two addresses, the page and its socket, and neither names a file. */
export function serveExplorer(root: string, { port, watch, control }: ServeOptions): Explorer {
  const [secret, ticket] = [newSecret(), newSecret()];
  const audience = new Audience(root, watch);
  let ticketUsed = false;

  const route = (request: Request, server: Bun.Server<{ visitor?: Visitor }>): Response | undefined => {
    const host = trustedHost(request);
    if (host === null) return reply(403, "The explorer answers only its own page, on 127.0.0.1 or localhost.\n");
    if (request.method !== "GET") return reply(405, "The explorer answers only GET.\n", { allow: "GET" });
    const [, given = "", ...rest] = new URL(request.url).pathname.split("/");
    if (!ticketUsed && isSecret(given, ticket)) {
      ticketUsed = true;
      return reply(302, "", { location: `/${secret}/` });
    }
    if (!isSecret(given, secret)) return reply(403, "Open the whole address that `specflo show` printed.\n");
    if (rest.length === 0) return reply(302, "", { location: `/${secret}/` });
    const path = rest.join("/");
    if (path === "") {
      audience.expect();
      return reply(200, pageHtml({ watch, control, exported: null }, `ws://${host}`), {
        "content-type": "text/html; charset=utf-8",
        "content-security-policy": `${contentPolicy(`ws://${host}`)}; frame-ancestors 'none'`,
      });
    }
    if (path !== SOCKET_PATH) return reply(404, "There is nothing here.\n");
    if (request.headers.has("origin") && server.upgrade(request, { data: {} })) return undefined;
    return reply(403, "This is the socket of the explorer's own page.\n");
  };

  try {
    const server = Bun.serve<{ visitor?: Visitor }>({
      hostname: "127.0.0.1",
      port,
      development: false,
      // Or a second explorer could share the port, and each would refuse the other's secret.
      reusePort: false,
      fetch: route,
      error: () => reply(400, "The request could not be read.\n"),
      websocket: {
        maxPayloadLength: 2 * MAX_PROMPT_BYTES,
        // A page that falls this far behind is dropped. It connects again and starts afresh, so it misses nothing.
        backpressureLimit: 256 * 1024 * 1024,
        closeOnBackpressureLimit: true,
        open(socket) {
          socket.data.visitor = new Visitor((text) => socket.send(text), control);
          audience.join(socket.data.visitor);
        },
        message: ({ data }, message) => data.visitor?.receive(message.toString()),
        close: ({ data }) => data.visitor && audience.leave(data.visitor),
      },
    });
    const origin = `http://127.0.0.1:${server.port}`;
    return { url: `${origin}/${secret}/`, ticketUrl: `${origin}/${ticket}/` };
  } catch (error) {
    const advice = "Give another --port, or leave it out to take a free one.";
    throw new SpecfloError("port-unavailable", `Cannot listen on port ${port}: ${messageOf(error)} ${advice}`);
  }
}
