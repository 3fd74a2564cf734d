#!/bin/sh
# Copies one binary into an empty home, sets up a repo with it and takes a project through all four phases.
set -eu

home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
mkdir "$home/bin" "$home/repo"
cp "${1:?Name the binary to test}" "$home/bin/"
cd "$home/repo"

# Windows programs need SYSTEMROOT, and find the home through USERPROFILE.
env -i HOME="$home" USERPROFILE="$home" SYSTEMROOT="${SYSTEMROOT:-}" \
  PATH="$home/bin:$(dirname "$(command -v git)"):/usr/bin:/bin" sh -eux <<'STEPS'
git init -q
specflo setup --yes --harness pi </dev/null
specflo extension install
test -s "$HOME/.pi/agent/extensions/specflo/index.js"
find "$HOME" -name SKILL.md | grep -q specflo

specflo new Greeting
specflo brainstorm start
specflo decision add --text "Greet from a file"
specflo section set brainstorm "Out of scope / Deferred" --text "Other languages."
specflo advance

specflo spec start
specflo requirement add --text "Say hello" --acceptance "hello.txt says hello" --from D-01
specflo section set spec "In scope" --text "One greeting."
specflo section set spec "Out of scope" --text "Other languages."
specflo advance

specflo plan start
specflo task add --text "Write hello.txt" --acceptance "It says hello" --verify "Read it" \
  --check "grep -q hello hello.txt" --from REQ-01
specflo advance

specflo task start T-01
if specflo task done T-01; then exit 1; fi
echo hello >hello.txt
specflo task done T-01
specflo review start
specflo review done --verdict ready-to-merge
specflo advance
grep -q '^status: complete' docs/projects/greeting/project.md

specflo contract init
specflo contract check
specflo doctor
echo "The smoke test passed."
STEPS
