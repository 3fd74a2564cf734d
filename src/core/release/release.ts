import { SpecfloError, usageError } from "../errors.ts";
import { download, isTrustedUrl } from "./download.ts";
import { archiveName, binaryName, CHECKSUMS_FILE, sha256 } from "./platforms.ts";

const MAX_CHECKSUMS_BYTES = 1024 * 1024;
const MAX_ARCHIVE_BYTES = 256 * 1024 * 1024;
const SUSPECTS = "the network, SPECFLO_RELEASE_URL and SPECFLO_VERSION";
const CHECKSUM_LINE = /^([0-9a-f]{64}) [ *](specflo-(\d+\.\d+\.\d+)-\S+|\S+)/gm;

/** One platform's archive in one release. */
export interface Release {
  readonly folderUrl: string;
  readonly version: string;
  readonly platform: string;
  readonly checksum: string;
}

/** `pinned` is a version, or null for the newest that is not a pre-release. */
export async function findRelease(url: string, platform: string, pinned: string | null): Promise<Release> {
  if (!isTrustedUrl(url)) throw usageError("SPECFLO_RELEASE_URL must be https, file, or http on this machine.");
  const base = url.replace(/\/$/, "");
  // GitHub keeps each version in a folder of its own. Any other folder holds all of its versions together.
  const folderUrl = pinned ? base.replace(/\/latest\/download$/, `/download/v${pinned}`) : base;
  const listing = new TextDecoder().decode(
    await download(`${folderUrl}/${CHECKSUMS_FILE}`, MAX_CHECKSUMS_BYTES, SUSPECTS),
  );
  const releases = [...listing.matchAll(CHECKSUM_LINE)].flatMap(([, checksum = "", name, listed = ""]) => {
    const version = pinned ?? listed;
    return name === archiveName(version, platform) ? [{ folderUrl, version, platform, checksum }] : [];
  });
  const [newest] = releases.sort((a, b) => Bun.semver.order(b.version, a.version));
  if (newest) return newest;
  const wanted = `specflo ${pinned ? `${pinned} ` : ""}for ${platform}`;
  throw new SpecfloError("no-release", `The release has no ${wanted}. Check SPECFLO_RELEASE_URL and SPECFLO_VERSION.`);
}

export async function downloadBinary({ folderUrl, version, platform, checksum }: Release): Promise<Uint8Array> {
  const name = archiveName(version, platform);
  const archive = await download(`${folderUrl}/${name}`, MAX_ARCHIVE_BYTES, SUSPECTS);
  if (sha256(archive) !== checksum) {
    throw new SpecfloError("checksum", `${name} does not match its checksum. Nothing was changed; try again.`);
  }
  const files = await new Bun.Archive(archive).files().catch(() => null);
  const binary = files?.get(binaryName(platform));
  if (!binary) throw new SpecfloError("bad-release", `${name} holds no specflo. Nothing was changed.`);
  return binary.bytes();
}
