# A tag such as v0.1.0 makes a draft release. Run by hand, it only builds the packages.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  browser:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup update stable --no-self-update && rustup default stable
      - run: python3 packaging/notices.py --check
      - run: cargo xtask web
      - run: python3 packaging/notices.py --browser >> web/dist/player/licences.txt
      - run: npm pack
        working-directory: web
      - uses: actions/upload-artifact@v4
        with:
          name: browser
          path: web/dist
      - uses: actions/upload-artifact@v4
        with:
          name: package-npm
          path: web/*.tgz
          if-no-files-found: error

  package:
    needs: browser
    strategy:
      fail-fast: false
      matrix:
        # An older Ubuntu, so that the binary runs with an older C library.
        system: [ubuntu-22.04, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      # The binary carries the browser player, for `footlight web`.
      - uses: actions/download-artifact@v4
        with:
          name: browser
          path: web/dist
      - run: rustup update stable --no-self-update && rustup default stable
      - run: cargo build --release --locked -p footlight
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "$(target/release/footlight --version)" = "footlight ${GITHUB_REF_NAME#v}"
      - run: python packaging/package.py target/release/footlight${{ runner.os == 'Windows' && '.exe' || '' }}
      - name: Play both samples to the end, from the package
        run: |
          if [[ $RUNNER_OS == Windows ]]; then 7z x target/dist/*.zip; else tar -xf target/dist/*.tar.gz; fi
          cd footlight-*/
          bin/footlight run samples/encore.dir --input ../tests/cases/walkthroughs/encore/input.txt
          bin/footlight run samples/late-moon --input ../tests/cases/walkthroughs/late-moon/input.txt
      - uses: actions/upload-artifact@v4
        with:
          name: package-${{ matrix.system }}
          path: target/dist/footlight-*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: package-*
          merge-multiple: true
      - run: sha256sum -- *.tar.gz *.tgz *.zip > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes -- *
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
