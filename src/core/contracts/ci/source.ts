import { usageError } from "../../errors.ts";
import { isTrustedUrl } from "../../release/download.ts";
import { VERSION } from "../../version.ts";

/** The environment and shell lines that install one exact specflo into `$SPECFLO_INSTALL_DIR`. */
export interface Installation {
  readonly env: Readonly<Record<string, string>>;
  readonly lines: readonly string[];
}

const GIT_SOURCE = /^git\+(.+?)(?:#(.*))?$/;

/** `source` is a release's address, or `git+URL#COMMIT`. With none, a variable of the GitHub repository supplies it. */
export function installationFrom(source: string | null): Installation {
  if (source === null) return fromRelease(`\${{ vars.SPECFLO_RELEASE_URL }}`);
  const [, repository, commit = ""] = GIT_SOURCE.exec(source) ?? [];
  const address = URL.parse(repository ?? source);
  if (!address || !isTrustedUrl(address.href)) {
    throw usageError("--source must be a release's https address, or git+https://HOST/REPO#COMMIT.");
  }
  if (address.username || address.password || address.search) {
    throw usageError("--source goes into a committed file, so it must hold no user, password or query.");
  }
  // The installer is pinned too, so it comes from this version's folder and not from "latest".
  const folder = address.href.replace(/\/$/, "").replace(/\/latest\/download$/, `/download/v${VERSION}`);
  if (repository === undefined) return fromRelease(folder);
  if (!/^[0-9a-f]{40,64}$/.test(commit)) throw usageError("Pin a git source to a full commit hash: git+URL#COMMIT.");
  return {
    env: { SPECFLO_REPOSITORY: address.href, SPECFLO_COMMIT: commit },
    lines: [
      'git init --quiet "$RUNNER_TEMP/specflo-source"',
      'cd "$RUNNER_TEMP/specflo-source"',
      'git fetch --quiet --depth 1 "$SPECFLO_REPOSITORY" "$SPECFLO_COMMIT"',
      "git checkout --quiet FETCH_HEAD",
      "sh ./install.sh",
    ],
  };
}

function fromRelease(url: string): Installation {
  return {
    env: { SPECFLO_RELEASE_URL: url, SPECFLO_VERSION: VERSION },
    lines: [
      `: "\${SPECFLO_RELEASE_URL:?Set this variable of the repository to the address of a specflo release}"`,
      'curl --fail --silent --show-error --location "$SPECFLO_RELEASE_URL/install.sh" --output "$RUNNER_TEMP/install.sh"',
      'sh "$RUNNER_TEMP/install.sh"',
    ],
  };
}
