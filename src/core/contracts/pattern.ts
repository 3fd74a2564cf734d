import { messageOf } from "../errors.ts";
import { fieldsOf, invalid, isMapping, listOf, textOf, textsOf } from "./fields.ts";
import type { Pattern } from "./model.ts";

const SLASHED = /^\/(.+)\/([a-z]*)$/s;

export function isSlashed(text: string): boolean {
  return /^\/.+\/[gimsuy]*$/s.test(text);
}

/** Reads `/body/flags`. A pattern is sought everywhere in a file, so `g` and `y` make no difference. */
function parseRegex(text: string): RegExp {
  const [, body, flags = ""] = SLASHED.exec(text.trim()) ?? [];
  if (body === undefined) {
    throw invalid(
      `the pattern ${text || "(empty)"} is not written as /regex/flags. Quote it if it holds " #" or ": ".`,
    );
  }
  if (/[^gimsuy]/.test(flags)) throw invalid(`the pattern ${text} has a flag other than g, i, m, s, u or y.`);
  if (body.includes("\b")) {
    const typed = text.replaceAll("\b", "\\b");
    throw invalid(`in the pattern ${typed}, YAML's double quotes turn \\b into a backspace. Use single quotes.`);
  }
  try {
    return new RegExp(body, `g${flags.replace(/[gy]/g, "")}`);
  } catch (error) {
    throw invalid(`the pattern ${text} does not compile (${messageOf(error)}).`);
  }
}

export function showRegex(regex: RegExp): string {
  return `/${regex.source}/${regex.flags.replace("g", "")}`;
}

/** An item is `{pattern, message}` or a bare pattern. */
export function patternText(item: unknown): string {
  return textOf(isMapping(item) ? fieldsOf(item).get("pattern") : item);
}

export function patternsOf(value: unknown, fallbackMessage: (regex: RegExp) => string): Pattern[] {
  return listOf(value).map((item) => {
    const regex = parseRegex(patternText(item));
    return { regex, message: textOf(fieldsOf(item).get("message")) || fallbackMessage(regex) };
  });
}

/** `allowed_domains` and `forbidden_domains` as forbidden patterns over URLs. A domain includes its subdomains. */
export function domainPatterns(allowed: unknown, forbidden: unknown): Pattern[] {
  const hosts = (domains: readonly string[]): string => {
    const names = domains.map((domain) => RegExp.escape(domain.replace(/^\*\./, "")));
    return `(?:[\\w-]+\\.)*(?:${names.join("|")})(?!\\.?[\\w-])`;
  };
  const url = (host: string, message: string): Pattern => ({ regex: new RegExp(`https?://${host}`, "gi"), message });
  const only = textsOf(allowed);
  return [
    ...textsOf(forbidden).map((domain) => url(hosts([domain]), `${domain} is a forbidden domain`)),
    ...(only.length > 0
      ? [url(`(?!${hosts(only)})[\\w-]+`, `Only these domains are allowed: ${only.join(", ")}`)]
      : []),
  ];
}
