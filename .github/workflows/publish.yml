# Publishes to npm when a tag such as v1.2.3 is pushed and every test has passed on it.
# The trusted publisher on npm names this file: see "Publishing" in docs/runtimes.md.
name: Publish

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  long:
    uses: ./.github/workflows/long.yml

  publish:
    needs: [ci, long]
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      # Trusted publishing needs npm 11.5.1 or later, which Node 26 includes.
      - uses: actions/setup-node@v7
        with:
          node-version: 26
          package-manager-cache: false
      - name: Check that the tag matches the package version
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - name: Set the repository URL, which npm compares with the provenance
        run: npm pkg set repository.type=git "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      # This job can publish, so no dependency's install script runs in it.
      - run: npm ci --ignore-scripts
      - run: npm publish
