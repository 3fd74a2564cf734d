/** All that decides what is on screen is in the fragment, so any view can be linked to, in an exported file too. */
export interface Route {
  readonly path: readonly string[];
  readonly query: URLSearchParams;
}

type Query = Readonly<Record<string, string | null | undefined>>;

export function currentRoute(): Route {
  const [path = "", query = ""] = location.hash.slice(1).split("?");
  return { path: path.split("/").filter(Boolean).map(decoded), query: new URLSearchParams(query) };
}

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

export function href(path: readonly string[], query: Query = {}): string {
  const pairs = Object.entries(query).filter((pair): pair is [string, string] => Boolean(pair[1]));
  const segments = path.map((segment) => encodeURIComponent(segment.toWellFormed()));
  return `#/${segments.join("/")}${pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : ""}`;
}

/** The same view with some of its query changed. Null takes a key out. */
export function hrefWith({ path, query }: Route, changes: Query): string {
  return href(path, { ...Object.fromEntries(query), ...changes });
}

export function projectHref(slug: string, tab?: string, pick?: string | null): string {
  return href(tab ? ["project", slug, tab] : ["project", slug], { pick });
}
