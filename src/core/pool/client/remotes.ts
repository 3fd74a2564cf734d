import * as t from "typanion";
import { SpecfloError } from "../../errors.ts";
import { isLoopback } from "../../release/download.ts";
import { SecretFolder } from "./secret-folder.ts";

/** A daemon, and how to be let in. */
export interface Remote {
  readonly name: string;
  readonly url: string;
  readonly token: string;
  /** A certificate to trust in place of the system's, as PEM. */
  readonly ca?: string;
  /** The owner's socket, for a daemon that is named by its root. */
  readonly unix?: string;
}

const NAME = /^[a-z0-9][a-z0-9_-]{0,63}$/;
const TOKEN = /^[!-~]{1,512}$/;
const isStored = t.isPartial({
  url: t.cascade(t.isString(), t.matchesRegExp(/^https?:\/\//)),
  token: t.cascade(t.isString(), t.matchesRegExp(TOKEN)),
  ca: t.isOptional(t.isString()),
});

const folderOf = (root: string): SecretFolder => new SecretFolder(root, "remotes");
const invalid = (message: string): SpecfloError => new SpecfloError("invalid-input", message);

export function remoteNames(root: string): string[] {
  return folderOf(root).names();
}

/** The one named, or else the only one. */
export function chooseRemote(root: string, wanted?: string): Remote {
  const names = remoteNames(root);
  if (names.length === 0) {
    const advice = "Register one with `specflo remote add`, or run your own agents with `specflo agent start`.";
    throw new SpecfloError("no-remote", `This checkout has no daemon. ${advice}`);
  }
  const name = names.find((known) => known === wanted || (wanted === undefined && names.length === 1));
  const stored = name && folderOf(root).json(name, isStored);
  if (name && stored) return { name, url: stored.url, token: stored.token, ca: stored.ca };
  const problem = wanted === undefined ? "There are several remotes" : `There is no remote ${wanted}`;
  throw new SpecfloError("no-remote", `${problem}. Give --remote with one of: ${names.join(", ")}.`);
}

/** Returns the URL as it is stored. */
export function saveRemote(root: string, { name, url, token, ca }: Remote, allowHttp: boolean): string {
  if (!NAME.test(name)) throw invalid("A remote's name is up to 64 small letters, digits, dashes and underscores.");
  if (!TOKEN.test(token)) throw invalid("That is no token. `specflo serve token add` prints one.");
  const parsed = URL.parse(url.trim());
  if (!parsed || !/^https?:$/.test(parsed.protocol) || parsed.username || parsed.password || parsed.search) {
    throw invalid("Give the daemon's URL as http://HOST:PORT or https://HOST, with no user, password or query.");
  }
  if (parsed.protocol === "http:" && !isLoopback(parsed.hostname) && !allowHttp) {
    throw invalid("Over http the token would cross the network in the clear. Use https, or give --allow-http.");
  }
  const stored = { url: parsed.origin + parsed.pathname.replace(/\/+$/, ""), token, ca };
  folderOf(root).write(`${name}.json`, JSON.stringify(stored));
  return stored.url;
}

export function removeRemote(root: string, name: string): void {
  if (!remoteNames(root).includes(name)) {
    throw new SpecfloError("no-remote", `There is no remote ${name}. See \`specflo remote list\`.`);
  }
  folderOf(root).remove(`${name}.json`);
}
