import { realpathSync } from "node:fs";
import { SpecfloError, usageError } from "../errors.ts";
import { VERSION } from "../version.ts";
import { BUILD } from "./build-facts.ts";
import { type Owner, ownerOf } from "./owners.ts";
import { downloadBinary, findRelease } from "./release.ts";
import { replaceBinary, requireReplaceable } from "./replace-binary.ts";

export interface UpdateOutcome {
  readonly status: "current" | "available" | "updated";
  readonly binary: string;
  /** The version that the release offers. */
  readonly version: string;
  readonly owner: Owner | null;
}

export async function updateSelf({ check }: { readonly check: boolean }): Promise<UpdateOutcome> {
  if (!BUILD) throw new SpecfloError("from-source", "This specflo runs from source. Update the checkout with git.");
  const binary = realpathSync(process.execPath);
  const owner = ownerOf(binary);
  if (owner && !check) {
    throw new SpecfloError("managed", `${binary} belongs to ${owner.name}, so it stays. To update: ${owner.update}`);
  }
  const url = process.env.SPECFLO_RELEASE_URL || BUILD.releaseUrl;
  if (!url) {
    const advice = "Set SPECFLO_RELEASE_URL, or pull the checkout and run its install.sh.";
    throw new SpecfloError("no-release-url", `This build knows of no release location. ${advice}`);
  }

  const pinned = pinnedVersion();
  const release = await findRelease(url, BUILD.platform, pinned);
  const facts = { binary, version: release.version, owner };
  // Only a version that was asked for by name may be older than this one.
  const wanted = pinned ? pinned !== VERSION : Bun.semver.order(release.version, VERSION) > 0;
  if (!wanted || check) return { status: wanted ? "available" : "current", ...facts };

  requireReplaceable(binary);
  replaceBinary(binary, await downloadBinary(release), release.version);
  return { status: "updated", ...facts };
}

function pinnedVersion(): string | null {
  const version = (process.env.SPECFLO_VERSION || "latest").replace(/^v/, "");
  if (version === "latest") return null;
  if (/^\d+\.\d+\.\d+(-[\da-z.-]+)?$/i.test(version)) return version;
  throw usageError("SPECFLO_VERSION must be a version such as 1.2.3.");
}
