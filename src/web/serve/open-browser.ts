const OPENERS: Readonly<Partial<Record<NodeJS.Platform, readonly string[]>>> = {
  darwin: ["open"],
  win32: ["rundll32", "url.dll,FileProtocolHandler"],
};

/** False if this machine has nothing to open it with. The browser is the user's, so it outlives specflo. */
export function openBrowser(url: string): boolean {
  const [program = "xdg-open", ...args] = OPENERS[process.platform] ?? [];
  if (!Bun.which(program)) return false;
  Bun.spawn([program, ...args, url], { stdio: ["ignore", "ignore", "ignore"], detached: true }).unref();
  return true;
}
