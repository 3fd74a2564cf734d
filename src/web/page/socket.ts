import { type PageMessage, type ServerMessage, SOCKET_PATH } from "../protocol.ts";
import { apply, store } from "./store.ts";

const RETRY_MS = 2000;
let socket: WebSocket | undefined;
let followed = "";

/** `onChange` gets the message that changed the store, or null when the connection came or went. */
export function connect(onChange: (message: ServerMessage | null) => void): void {
  socket = new WebSocket(`ws://${location.host}${location.pathname}${SOCKET_PATH}`);
  socket.onopen = () => {
    [store.connected, followed] = [true, ""];
    onChange(null);
  };
  socket.onmessage = ({ data }) => {
    const message: ServerMessage = JSON.parse(data);
    apply(message);
    onChange(message);
  };
  socket.onclose = () => {
    store.connected = false;
    onChange(null);
    setTimeout(() => connect(onChange), RETRY_MS);
  };
}

export function send(message: PageMessage): void {
  if (store.connected) socket?.send(JSON.stringify(message));
}

/** Asks for an agent's transcript, and asks again when one of that name starts or ends. */
export function follow(agent: { readonly name: string; readonly alive: boolean } | undefined): void {
  const wanted = agent ? `${agent.name} ${agent.alive}` : "";
  if (wanted === followed) return;
  [followed, store.outcome] = [wanted, null];
  send({ type: "follow", name: agent?.name ?? null });
}
