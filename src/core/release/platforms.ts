/** Every platform that a release has an archive for. Bun's name for each is `bun-` and the same words. */
export const PLATFORMS = [
  "linux-x64",
  "linux-arm64",
  "linux-x64-musl",
  "linux-arm64-musl",
  "darwin-x64",
  "darwin-arm64",
  "windows-x64",
] as const;

export const CHECKSUMS_FILE = "SHA256SUMS";

export function binaryName(platform: string): string {
  return platform.startsWith("windows") ? "specflo.exe" : "specflo";
}

/** The name carries the version, so the checksums file also says which version a release is. */
export function archiveName(version: string, platform: string): string {
  return `specflo-${version}-${platform}.tar.gz`;
}

export function sha256(bytes: Uint8Array): string {
  return Bun.SHA256.hash(bytes, "hex");
}
