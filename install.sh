#!/bin/sh
# Installs specflo for this user: from a release, or from source when this file is run inside a checkout.
#
#   SPECFLO_INSTALL_DIR   where the binary goes (default ~/.local/bin)
#   SPECFLO_VERSION       the release to install (default the newest)
#   SPECFLO_RELEASE_URL   the folder that holds SHA256SUMS and the archives
#
# Nothing runs before the closing brace on the last line, so a copy that was cut short does nothing.
{
set -eu

# A release's copy of this script has its own address here.
default_release_url=

fail() {
  printf 'error: %s\n' "$1" >&2
  exit 1
}

quote() {
  printf "'%s'" "$(printf '%s' "$1" | sed "s/'/'\\\\''/g")"
}

has() {
  command -v "$1" >/dev/null 2>&1
}

pick_platform() {
  case $(uname -m) in
    x86_64 | amd64) cpu=x64 ;;
    aarch64 | arm64) cpu=arm64 ;;
    *) fail "There is no specflo binary for $(uname -m) processors; releases are for x64 and arm64." ;;
  esac
  case $(uname -s) in
    Linux)
      platform=linux-$cpu
      if ldd --version 2>&1 | grep -q musl; then platform=$platform-musl; fi
      ;;
    Darwin)
      # A shell under Rosetta says x86_64 on a machine that runs the arm64 binary faster.
      if [ "$(sysctl -n sysctl.proc_translated 2>/dev/null)" = 1 ]; then cpu=arm64; fi
      platform=darwin-$cpu
      ;;
    MINGW* | MSYS* | CYGWIN*) platform=windows-x64 binary=specflo.exe ;;
    *) fail "There is no specflo binary for $(uname -s); releases are for Linux, macOS and Windows." ;;
  esac
}

# Ours is a compiled file, so it has NUL bytes, and holds this variable's name. A wrapper script may hold only the name.
is_ours() {
  [ ! -L "$1" ] && [ -f "$1" ] && od -An -N 1024 -tx1 "$1" | grep -q ' 00' &&
    LC_ALL=C grep -q SPECFLO_RELEASE_URL "$1"
}

# Whatever else stands there is never run or replaced.
refuse_foreign_target() {
  [ -e "$target" ] || [ -L "$target" ] || return 0
  if is_ours "$target"; then return 0; fi
  case $(readlink "$target" || head -n 1 "$target" 2>/dev/null | LC_ALL=C tr -cd '[:print:]') in
    */uv/tools/*) removal='uv tool uninstall specflo' ;;
    */pipx/*) removal='pipx uninstall specflo' ;;
    */node_modules/*) removal='npm uninstall -g specflo' ;;
    */Cellar/*) removal='brew uninstall specflo' ;;
    '#!'*python*) removal='python3 -m pip uninstall specflo' ;;
    *) removal="rm $(quote "$target")" ;;
  esac
  fail "$target was not installed by this script, so it stays. Set SPECFLO_INSTALL_DIR, or remove it with: $removal"
}

download() {
  curl --fail --silent --show-error --location --globoff --proto-redir "$redirects" \
    --connect-timeout 30 --max-time 900 --output "$work/$1" "$release_url/$1" </dev/null ||
    fail "Could not download $1. Nothing was changed; check the network, SPECFLO_RELEASE_URL and SPECFLO_VERSION."
}

checksum_of() {
  if has sha256sum; then sha256sum; else shasum -a 256; fi <"$1" | cut -d ' ' -f 1
}

choose_release() {
  release_url=${SPECFLO_RELEASE_URL:-$default_release_url}
  release_url=${release_url%/}
  [ -n "$release_url" ] || fail "Set SPECFLO_RELEASE_URL to a release's address, or run install.sh in a checkout."
  # The checksums come the same way as the archive, so that way has to be one that nobody can tamper with.
  redirects='=https'
  if printf '%s\n' "$release_url" | grep -Eq '^http://(localhost|127\.0\.0\.1|\[::1\])(:[0-9]+)?(/|$)'; then
    redirects='=https,http'
  elif ! printf '%s\n' "$release_url" | grep -Eq '^(https|file)://'; then
    fail "SPECFLO_RELEASE_URL must be https, file, or http on this machine."
  fi

  version=${SPECFLO_VERSION:-}
  version=${version#v}
  case $version in
    '' | latest) version= ;;
    [!0-9]* | *[!0-9A-Za-z.-]*) fail "SPECFLO_VERSION must be a version such as 1.2.3." ;;
    *) case $release_url in */latest/download) release_url=${release_url%/latest/download}/download/v$version ;; esac ;;
  esac
}

stage_release() {
  has curl || fail "curl is needed to download a release. Install it and try again."
  download SHA256SUMS
  if [ -z "$version" ]; then
    version=$(sed -n "s/^.*[ *]specflo-\([0-9]*\.[0-9]*\.[0-9]*\)-$platform\.tar\.gz.\{0,1\}\$/\1/p" "$work/SHA256SUMS" |
      sort -t . -k 1,1n -k 2,2n -k 3,3n | tail -n 1)
  fi
  archive=specflo-$version-$platform.tar.gz
  expected=$(tr -d '*\r' <"$work/SHA256SUMS" | awk -v name="$archive" '$2 == name { print $1; exit }')
  [ -n "$expected" ] || fail "The release has no specflo ${version:+$version }for $platform."
  download "$archive"
  [ "$(checksum_of "$work/$archive")" = "$expected" ] ||
    fail "$archive does not match its checksum. Nothing was changed; try again."
  tar -xzOf "$work/$archive" "$binary" >"$staged" || fail "Could not unpack $archive. Nothing was changed."
}

stage_source() {
  echo "Building specflo from $checkout"
  if has npm; then runner=npm; elif has bun; then runner=bun; else fail "Building needs npm or Bun. Install one."; fi
  (cd "$checkout" && "$runner" run --silent build </dev/null) || fail "The build failed. Nothing was changed."
  cp "$checkout/dist/$binary" "$staged"
}

# Through a pipe $0 names the shell, so the current folder is never taken for a checkout.
find_checkout() {
  checkout=
  [ -z "${SPECFLO_RELEASE_URL:-}${SPECFLO_VERSION:-}$default_release_url" ] || return 0
  case $0 in install.sh | */install.sh) ;; *) return 0 ;; esac
  if [ -f "$(dirname -- "$0")/build.ts" ]; then checkout=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd); fi
}

report_path() {
  found=$(command -v specflo || true)
  # shellcheck disable=SC3013 # POSIX has had -ef since 2024, and every sh long before
  if [ -n "$found" ] && [ "$found" -ef "$target" ]; then
    echo "Next, in your repo: specflo setup"
    return
  fi
  case :$PATH: in
    *:"$folder":* | *:"$folder"/:*) printf '%s comes first on PATH and hides it.' "$found" ;;
    *) printf '%s is not on PATH.' "$folder" ;;
  esac
  # shellcheck disable=SC2016 # the line is for the user's shell to expand
  printf ' Add this to your shell profile:\n  export PATH=%s:"$PATH"\n' "$(quote "$folder")"
}

[ $# -eq 0 ] || fail "install.sh takes no arguments. It reads SPECFLO_INSTALL_DIR, SPECFLO_VERSION and SPECFLO_RELEASE_URL."
binary=specflo
pick_platform
find_checkout
[ -n "$checkout" ] || choose_release

folder=${SPECFLO_INSTALL_DIR:-$HOME/.local/bin}
case $folder in /* | ?:*) ;; \~/*) folder=$HOME/${folder#??} ;; *) folder=$PWD/$folder ;; esac
target=${folder%/}/$binary
refuse_foreign_target

# Beside the target, so that the last step is one rename within one file system.
work=$(mkdir -p "$folder" && mktemp -d "$folder/.specflo-install.XXXXXX") ||
  fail "Cannot write to $folder. Set SPECFLO_INSTALL_DIR to a folder of your own."
trap 'rm -rf "$work"' EXIT
trap 'exit 130' HUP INT TERM
staged=$work/$binary

if [ -n "$checkout" ]; then stage_source; else stage_release; fi
chmod 755 "$staged"
case $platform in *-musl) needs=' It needs libstdc++ and libgcc.' ;; *) needs= ;; esac
installed=$("$staged" --version </dev/null) || fail "The new binary does not run here.$needs Nothing was changed."
[ -n "$checkout" ] || [ "$installed" = "specflo $version" ] ||
  fail "$archive does not hold specflo $version. Nothing was changed."
mv -f "$staged" "$target"
printf 'Installed %s at %s\n' "$installed" "$target"
report_path
}
