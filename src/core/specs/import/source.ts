import { existsSync, realpathSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { unreadable } from "../../errors.ts";
import { listFolder, readText } from "../../workspace/files.ts";
import { Markdown } from "./markdown.ts";

const MAX_DEPTH = 12;

/** Another tool's files, which are only ever read. Paths are from `top`, with forward slashes. */
export class Source {
  private readonly real: string;

  constructor(readonly top: string) {
    this.real = realpathSync(top);
  }

  /** Follows links as far as they stay inside: what is read here ends up in files that are committed. */
  text(path: string): string | null {
    const absolute = join(this.top, path);
    if (!existsSync(absolute)) return null;
    if (!this.holds(realpathSync(absolute))) {
      throw unreadable(path, null, "it is a link that leads out of the source. Put a copy in its place to import it.");
    }
    return readText(absolute, path);
  }

  /** The file of this name, in whatever case it was saved. An absent one reads as null. */
  markdown(folder: string, name: string): Markdown | null {
    const path = this.find(folder, name);
    return path === null ? null : this.open(path);
  }

  open(path: string): Markdown {
    return new Markdown(this.text(path) ?? "", path);
  }

  find(folder: string, name: string): string | null {
    const found = listFolder(join(this.top, folder)).find((item) => item.name.toLowerCase() === name.toLowerCase());
    return found ? `${folder}/${found.name}` : null;
  }

  folders(folder: string): string[] {
    return this.children(folder).filter((path) => this.isFolder(path));
  }

  /** The file itself, or every file at any depth under the folder. */
  files(path: string, above: readonly string[] = []): string[] {
    const absolute = join(this.top, path);
    if (!existsSync(absolute)) return [];
    if (!this.isFolder(path)) return [path];
    const real = realpathSync(absolute);
    if (above.includes(real)) return [];
    if (above.length > MAX_DEPTH) throw unreadable(path, null, `it is more than ${MAX_DEPTH} folders deep.`);
    if (!this.holds(real)) return [path];
    return this.children(path).flatMap((child) => this.files(child, [...above, real]));
  }

  private holds(real: string): boolean {
    return (real + sep).startsWith(join(this.real, sep));
  }

  private children(folder: string): string[] {
    const names = listFolder(join(this.top, folder)).map(({ name }) => name);
    return names.sort().flatMap((name) => (name === ".git" || name === ".DS_Store" ? [] : `${folder}/${name}`));
  }

  private isFolder(path: string): boolean {
    return existsSync(join(this.top, path)) && statSync(join(this.top, path)).isDirectory();
  }
}
