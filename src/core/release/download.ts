import { describeSize } from "../documents/limits.ts";
import { messageOf, SpecfloError } from "../errors.ts";

const TIME_LIMIT_MS = 15 * 60_000;
const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/** The checksums come the same way as the archive, so that way has to be one that nobody can tamper with. */
export function isTrustedUrl(address: string): boolean {
  const url = URL.parse(address);
  if (url?.protocol === "http:") return LOOPBACK.includes(url.hostname);
  return url?.protocol === "https:" || url?.protocol === "file:";
}

export async function download(folderUrl: string, name: string, limit: number): Promise<Uint8Array> {
  try {
    const response = await fetch(`${folderUrl}/${name}`, { signal: AbortSignal.timeout(TIME_LIMIT_MS) });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    if (response.redirected && !isTrustedUrl(response.url)) throw new Error("it was redirected to plain http");
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      size += chunk.length;
      if (size > limit) throw new Error(`it is over ${describeSize(limit)}`);
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    const cause = messageOf(error).split(". ", 1)[0];
    const advice = "Nothing was changed; check the network, SPECFLO_RELEASE_URL and SPECFLO_VERSION.";
    throw new SpecfloError("download", `Could not download ${name}: ${cause}. ${advice}`);
  }
}
