import { randomBytes, timingSafeEqual } from "node:crypto";

export const newSecret = (): string => randomBytes(24).toString("base64url");

export function isSecret(given: string, secret: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(secret)];
  return a.length === b.length && timingSafeEqual(a, b);
}

/**
 * The request's host, if it names loopback and no other site sent it. A name that merely resolves to loopback is how
 * DNS rebinding works. Any port will do, so that the page also opens through a forwarded one.
 */
export function trustedHost({ headers }: Request): string | null {
  const host = headers.get("host") ?? "";
  const origin = headers.get("origin");
  const isLoopback = /^(?:127\.0\.0\.1|localhost)(?::\d{1,5})?$/.test(host);
  return isLoopback && (origin === null || origin === `http://${host}`) ? host : null;
}
