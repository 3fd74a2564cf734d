import { hashToken } from "../../agents/lease-files.ts";
import { SpecfloError } from "../../errors.ts";
import { audit, OWNER } from "./audit.ts";
import { newSecret } from "./random.ts";
import type { Store, Table } from "./store.ts";

export const ROLES = ["requester", "developer", "agent"] as const;
export type Role = (typeof ROLES)[number];

export interface Caller {
  readonly name: string;
  readonly role: Role;
}

export interface TokenRow extends Caller {
  readonly created: string;
}

/** The bearer tokens, kept under their SHA-256. */
export class Tokens {
  private readonly rows: Table<TokenRow>;

  constructor(private readonly store: Store) {
    this.rows = store.table("tokens");
  }

  list(): TokenRow[] {
    return this.rows
      .entries()
      .map(([, row]) => row)
      .sort((a, b) => a.name.localeCompare(b.name));
  }

  /** Returns the secret, which cannot be had again. */
  add({ name, role }: Caller): string {
    if (!/^[A-Za-z0-9][\w.@-]{0,79}$/.test(name)) {
      throw new SpecfloError("invalid-input", "A token's name is up to 80 letters, digits and any of . _ @ -");
    }
    const secret = `sfp_${newSecret()}`;
    this.store.atomically(() => {
      if (this.hashOf(name))
        throw new SpecfloError("exists", `There is a token ${name}. Revoke it, or choose another name.`);
      this.rows.set(hashToken(secret), { name, role, created: new Date().toISOString() });
    });
    audit(this.store.root, OWNER, "token-add", name, { role });
    return secret;
  }

  revoke(name: string): void {
    const hash = this.hashOf(name);
    if (!hash) throw new SpecfloError("not-found", `There is no token ${name}. See \`specflo serve token list\`.`);
    this.rows.delete(hash);
    audit(this.store.root, OWNER, "token-revoke", name);
  }

  callerOf(secret: string): Caller | null {
    return this.rows.get(hashToken(secret));
  }

  private hashOf(name: string): string | undefined {
    return this.rows.entries().find(([, row]) => row.name === name)?.[0];
  }
}
