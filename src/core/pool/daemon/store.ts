import { Database } from "bun:sqlite";
import { closeSync, existsSync, mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import { SpecfloError } from "../../errors.ts";

/** JSON rows by key. Each write is its own transaction, and survives the daemon's death. */
export class Table<Row> {
  constructor(
    private readonly database: Database,
    private readonly name: string,
  ) {
    database.run(`CREATE TABLE IF NOT EXISTS ${name} (key TEXT PRIMARY KEY, row TEXT NOT NULL)`);
  }

  get(key: string): Row | null {
    const found = this.database.query<{ row: string }, [string]>(`SELECT row FROM ${this.name} WHERE key = ?`).get(key);
    return found && JSON.parse(found.row);
  }

  entries(): [string, Row][] {
    const found = this.database
      .query<{ key: string; row: string }, []>(`SELECT * FROM ${this.name} ORDER BY key`)
      .all();
    return found.map(({ key, row }) => [key, JSON.parse(row)]);
  }

  set(key: string, row: Row): void {
    this.database.query(`INSERT OR REPLACE INTO ${this.name} VALUES (?, ?)`).run(key, JSON.stringify(row));
  }

  delete(key: string): void {
    this.database.query(`DELETE FROM ${this.name} WHERE key = ?`).run(key);
  }
}

/** `<root>/state.db`, which the daemon and `serve token` may have open at once. */
export class Store {
  private readonly database: Database;

  constructor(
    readonly root: string,
    { create = true } = {},
  ) {
    const file = join(root, "state.db");
    if (!create && !existsSync(file)) throw new SpecfloError("not-found", `${root} is no daemon's root. Check --root.`);
    mkdirSync(root, { recursive: true, mode: 0o700 });
    // SQLite gives its side files the mode of this one.
    closeSync(openSync(file, "a", 0o600));
    this.database = new Database(file);
    this.database.run("PRAGMA busy_timeout = 5000; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
  }

  table<Row>(name: string): Table<Row> {
    return new Table(this.database, name);
  }

  atomically<Result>(change: () => Result): Result {
    return this.database.transaction(change).immediate();
  }
}
