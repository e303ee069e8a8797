# A tag such as v0.3.0 gives a draft release with binaries and wheels. Started by hand, it only builds them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu on offer, since a binary needs a glibc at least as new as its builder's.
          - { name: linux-x86-64, runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { name: linux-arm64, runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { name: macos-arm64, runner: macos-15, target: aarch64-apple-darwin }
          - { name: macos-x86-64, runner: macos-15-intel, target: x86_64-apple-darwin }
          - { name: windows-x86-64, runner: windows-2025, target: x86_64-pc-windows-msvc }
    env:
      TARGET: ${{ matrix.target }}
      PACKAGE: pgnlike-${{ matrix.name }}
      # Users then need no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -Ctarget-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"

      - name: Check that the tag is the program's version
        if: github.ref_type == 'tag'
        run: test "v$(cargo pkgid --package pgnlike | sed 's/.*[#@]//')" = "$GITHUB_REF_NAME"
      - name: Test the derived data and the main job in optimised code
        run: cargo test --locked --release --target "$TARGET" --lib --test cli -- golden main_job

      - name: Build the binary
        run: cargo build --locked --profile dist --target "$TARGET"
      - name: Try it and pack it
        run: |
          mkdir "$PACKAGE" packages
          cp -r README.md CHANGELOG.md LICENSE docs samples "$PACKAGE"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "target/$TARGET/dist/pgnlike.exe" "$PACKAGE"
            7z a "packages/$PACKAGE.zip" "$PACKAGE"
          else
            cp "target/$TARGET/dist/pgnlike" "$PACKAGE"
            tar -czf "packages/$PACKAGE.tar.gz" "$PACKAGE"
          fi
          "$PACKAGE/pgnlike" query --from samples/classics.pgn --like samples/opera.pgn

      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          manylinux: "2_28"
          # On Linux this builds in a container, whose older glibc cannot run the build scripts in target/.
          args: --locked --profile dist --manifest-path python/Cargo.toml --target-dir target/wheel --out wheels
      - name: Try the wheel
        run: |
          cp wheels/*.whl packages
          python -m pip install packages/*.whl
          python -I -c "import pgnlike"
          pgnlike query --from samples/classics.pgn --like samples/opera.pgn

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: packages/*
          if-no-files-found: error

  release:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Make a draft release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum pgnlike-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "pgnlike $GITHUB_REF_NAME" \
            --notes "CHANGELOG.md says what is new, and how to upgrade." pgnlike-* SHA256SUMS
