version: 2
project_name: robots-lsp

before:
  hooks:
    # The binary and the extension take their version from the manifest, so the tag must agree with it.
    - sh -c '{{ .IsSnapshot }} || test "$(npm --prefix editors/vscode pkg get version)" = \"{{ .Version }}\"'
    - npm --prefix editors/vscode ci
    - npm --prefix editors/vscode run package

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: [-s -w]

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, README.md, CHANGELOG.md, docs/*.md, docs/*.json, docs/*.yml, docs/images, editors/neovim, editors/helix, editors/emacs, editors/vim]

checksum:
  name_template: checksums.txt
  extra_files:
    - glob: editors/vscode/packages/*.vsix

release:
  extra_files:
    - glob: editors/vscode/packages/*.vsix

changelog:
  disable: true
