name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
env:
  # Written into every binary and into install.sh as the place to look for releases.
  SPECFLO_RELEASE_URL: ${{ github.server_url }}/${{ github.repository }}/releases/latest/download
defaults:
  run:
    shell: bash
jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Check that the tag is the package's version
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version package.json)"
      - run: env -u SPECFLO_RELEASE_URL bash .ci/run

  # Each binary is built on its own platform, because only there can Bun compile it ahead of time.
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-x64, runner: ubuntu-24.04 }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm }
          - { platform: linux-x64-musl, runner: ubuntu-24.04, image: "node:22-alpine" }
          - { platform: linux-arm64-musl, runner: ubuntu-24.04-arm, image: "node:22-alpine" }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: windows-x64, runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    env:
      STEPS: >-
        npm run build -- --platform ${{ matrix.platform }} &&
        sh scripts/build/smoke-test.sh dist/${{ matrix.platform }}/specflo*
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        if: ${{ !matrix.image }}
        with:
          node-version: 22
      - name: Build and smoke-test
        if: ${{ !matrix.image }}
        run: sh -c "$STEPS"
      # JavaScript actions do not run in Alpine containers on Arm, so only this step is in one.
      - name: Build and smoke-test in Alpine
        if: ${{ matrix.image }}
        env:
          IMAGE: ${{ matrix.image }}
        run: >
          docker run --rm --volume "$PWD:/specflo" --workdir /specflo --env SPECFLO_RELEASE_URL "$IMAGE"
          sh -c "apk add --no-cache git && $STEPS"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: dist/release/*.tar.gz
          if-no-files-found: error

  publish:
    needs: [test, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/download-artifact@v4
        with:
          path: dist/release
          merge-multiple: true
      - run: npm run build -- --finish
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          case $GITHUB_REF_NAME in *-*) prerelease=true ;; *) prerelease=false ;; esac
          gh release create "$GITHUB_REF_NAME" dist/release/* --verify-tag --generate-notes --prerelease="$prerelease"
