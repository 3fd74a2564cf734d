import { posix } from "node:path";
import { describeSize } from "../documents/limits.ts";
import { messageOf, SpecfloError } from "../errors.ts";
import { bytesUpTo } from "../workspace/read-stream.ts";

const TIME_LIMIT_MS = 15 * 60_000;
const MAX_REDIRECTS = 20;

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

/** The checksums come the same way as the archive, so that way has to be one that nobody can tamper with. */
export function isTrustedUrl(address: string): boolean {
  const url = URL.parse(address);
  if (url?.protocol === "http:") return isLoopback(url.hostname);
  return url?.protocol === "https:" || url?.protocol === "file:";
}

/** Each redirect is looked at, since one step over plain http could lead anywhere. */
async function fetchTrusted(url: string, signal: AbortSignal, redirects = 0): Promise<Response> {
  const response = await fetch(url, { signal, redirect: "manual" });
  const location = response.status >= 300 && response.status < 400 && response.headers.get("location");
  if (!location || redirects === MAX_REDIRECTS) return response;
  const next = new URL(location, url);
  if (next.protocol === "file:" || !isTrustedUrl(next.href)) throw new Error("it was redirected away from https");
  return fetchTrusted(next.href, signal, redirects + 1);
}

/** `suspects` is what the user should check if it fails. */
export async function download(url: string, limit: number, suspects: string): Promise<Buffer> {
  try {
    const response = await fetchTrusted(url, AbortSignal.timeout(TIME_LIMIT_MS));
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const bytes = await bytesUpTo(response.body, limit);
    if (!bytes) throw new Error(`it is over the limit of ${describeSize(limit)}`);
    return bytes;
  } catch (error) {
    const cause = messageOf(error).split(". ", 1)[0];
    const advice = `Nothing was changed; check ${suspects}.`;
    throw new SpecfloError("download", `Could not download ${posix.basename(url)}: ${cause}. ${advice}`);
  }
}
