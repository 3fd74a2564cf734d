import { bundled } from "../core/bundle.macro.ts" with { type: "macro" };
import type { Boot } from "./protocol.ts";

const SCRIPT = bundled("src/web/page/main.ts", "browser");
const STYLE = bundled("src/web/page/styles/index.css", "browser");
const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><rect width="16" height="16" rx="4" fill="#5753d6"/><path d="M4.5 8.3l2.4 2.4 4.6-5.2" fill="none" stroke="#fff" stroke-width="1.8"/></svg>`;

/** Marks a file as one that specflo wrote, and so may replace. */
export const GENERATOR = '<meta name="generator" content="specflo show">';

const hashOf = (text: string): string => `'sha256-${new Bun.CryptoHasher("sha256").update(text).digest("base64")}'`;

/** Only the page's own script and style run, no string can become markup, and nothing is fetched. */
export function contentPolicy(socket: string | null): string {
  return [
    "default-src 'none'",
    `script-src ${hashOf(SCRIPT)}`,
    `style-src ${hashOf(STYLE)}`,
    "img-src data:",
    `connect-src ${socket ?? "'none'"}`,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
  ].join("; ");
}

/** `socket` is the one origin that the page may connect to. */
export function pageHtml(boot: Boot, socket: string | null): string {
  // With no `<` in it, the data can neither close its element nor open a comment.
  const data = JSON.stringify(boot).replaceAll("<", "\\u003c");
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${contentPolicy(socket)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<meta http-equiv="x-dns-prefetch-control" content="off">
${GENERATOR}
<title>specflo</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">
<style>${STYLE}</style>
</head>
<body>
<div id="app"></div>
<noscript>The explorer needs JavaScript.</noscript>
<script type="application/json" id="boot">${data}</script>
<script type="module">${SCRIPT}</script>
</body>
</html>
`;
}
