name: robots.txt

on:
  pull_request:

permissions:
  contents: read

jobs:
  robots:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # The comparison needs the base commit.
      - uses: actions/setup-go@v5
        with:
          go-version: stable
          cache: false
      - name: Install robots-lsp
        env:
          SOURCE: ${{ vars.ROBOTS_LSP_SOURCE }} # The URL of a clone of robots-lsp.
        run: |
          git clone --depth 1 "$SOURCE" "$RUNNER_TEMP/robots-lsp"
          go install -C "$RUNNER_TEMP/robots-lsp" .
      - name: Say what the pull request changes
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: robots-lsp diff --rev "$BASE" public/robots.txt --format markdown --fail-on never >> "$GITHUB_STEP_SUMMARY"
      - name: Annotate findings
        if: ${{ !cancelled() }}
        run: robots-lsp check --format github .
