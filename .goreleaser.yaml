# `goreleaser release` on a tag builds the archives into dist/. Go stamps the tag into the binary as its version.
version: 2
project_name: framestep

builds:
  - main: ./cmd/framestep
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath, -buildvcs=true]
    ldflags: [-s, -w]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - name_template: "framestep_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README.md
      - CHANGELOG.md
      - framestep.d.ts
      - docs
      - agents/dotnet/**/*.cs
      - src: cmd/framestep/completions/*
        dst: completions
        strip_parent: true

checksum:
  name_template: checksums.txt

changelog:
  disable: true
