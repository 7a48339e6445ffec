name: Toolchain
description: Prepares a Debian container for `npm run setup`, and caches the tools that it installs

runs:
  using: composite
  steps:
    # The container runs as root, and Firefox does not start if another user owns HOME.
    - run: chown root "$HOME"
      shell: bash
    - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      shell: bash
    - uses: mamba-org/setup-micromamba@v3
      with:
        init-shell: none
    - uses: actions/cache@v6
      with:
        path: |
          ~/.cache/headsign/*
          !~/.cache/headsign/ccache
        key: toolchain-${{ hashFiles('scripts/lib/toolchain.ts', 'native/deps/Cargo.lock', 'test/runtimes/package*.json', 'demo/reference/package*.json') }}
    # Cache entries are immutable, so ccache's key changes with the C sources.
    - uses: actions/cache@v6
      with:
        path: ~/.cache/headsign/ccache
        key: compiled-${{ hashFiles('native/**') }}
        restore-keys: compiled-
