const hex = (bytes: number): string => Buffer.from(crypto.getRandomValues(new Uint8Array(bytes))).toString("hex");

export const newId = (kind: "lease" | "team-lease" | "request"): string => `${kind}-${hex(8)}`;
export const newSecret = (): string => hex(32);
