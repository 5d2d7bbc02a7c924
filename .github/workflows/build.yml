name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An older Ubuntu gives programs that run on more distributions.
          - { runner: ubuntu-22.04, name: linux-x86_64 }
          - { runner: macos-latest, name: macos-arm64 }
          - { runner: windows-latest, name: windows-x86_64 }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt && rustup default 1.95
      - name: Lint, test and open the window
        if: runner.os == 'Linux'
        run: bash .ci/run
      - name: Test
        if: runner.os != 'Linux'
        run: cargo test --locked
      - run: cargo build --release --locked
      - name: Pack
        env:
          NAME: life-driver-${{ matrix.name }}
        run: |
          mkdir -p "$NAME" archives
          cp -R README.md LICENSE assets docs grids "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then
            cp target/release/{life,life-driver}.exe "$NAME"
            7z a "archives/$NAME.zip" "$NAME"
          else
            cp target/release/{life,life-driver} "$NAME"
            tar czf "archives/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: archives/*

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes life-driver-*
        env:
          GH_TOKEN: ${{ github.token }}
