import { proxyFor } from "../address.ts";
import type { Account, PoolConfig } from "../config/model.ts";
import { baseUrlOf } from "../config/providers.ts";
import { nextReset } from "../rules/reopening.ts";
import { audit, DAEMON } from "./audit.ts";
import type { Store, Table } from "./store.ts";

const READ_MS = 10_000;

interface KeyInfo {
  readonly limit_reset?: unknown;
  readonly limit_remaining?: unknown;
  readonly free_model_daily_requests?: { readonly remaining?: unknown };
}

const isSpent = (remaining: unknown): boolean => typeof remaining === "number" && remaining <= 0;

/** Which accounts are closed, and until when. Only time reopens one. */
export class Accounts {
  readonly reopens: Map<string, number>;
  private readonly rows: Table<number>;

  constructor(private readonly store: Store) {
    this.rows = store.table("closures");
    this.reopens = new Map(this.rows.entries());
  }

  async checkAll(config: PoolConfig): Promise<void> {
    const check = async (account: Account): Promise<void> => {
      const key = await readKey(account, config);
      if (isSpent(key?.limit_remaining)) this.close(account, key?.limit_reset);
      if (isSpent(key?.free_model_daily_requests?.remaining)) this.close(account, "daily");
    };
    await Promise.all([...config.accounts.values()].map(check));
  }

  /** No reset comes before midnight, so the account closes at once and the key's own reset can only extend that. */
  async paymentRefused(account: Account, config: PoolConfig): Promise<void> {
    this.close(account, "daily");
    this.close(account, (await readKey(account, config))?.limit_reset);
  }

  private close({ name }: Account, limitReset: unknown): void {
    const until = nextReset(limitReset, Date.now());
    if (until <= (this.reopens.get(name) ?? 0)) return;
    this.reopens.set(name, until);
    this.rows.set(name, until);
    audit(this.store.root, DAEMON, "account-closed", name, { until: new Date(until).toISOString() });
  }
}

/** Asks the provider that the account's members send the key to, and no other. Null if that tells nothing. */
async function readKey({ name, keyEnv }: Account, { members }: PoolConfig): Promise<KeyInfo | null> {
  const start = [...members.values()].find((member) => member.start && member.account?.name === name)?.start;
  const [url, key] = [start && baseUrlOf(start.provider), process.env[keyEnv]];
  if (!url || !key) return null;
  try {
    const headers = { authorization: `Bearer ${key}` };
    const response = await fetch(`${url}/key`, {
      headers,
      redirect: "error",
      proxy: proxyFor(url),
      signal: AbortSignal.timeout(READ_MS),
    });
    return response.ok ? (await response.json()).data : null;
  } catch {
    return null;
  }
}
