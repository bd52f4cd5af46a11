version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocritic
    - misspell
    - modernize
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    # Imports point down: commands, then play files, then Game, then the hosts, then their contract.
    depguard:
      rules:
        leaves:
          list-mode: lax
          files: ["**/internal/value/*.go", "**/internal/verdict/*.go", "**/internal/host/*.go", "**/internal/suggest/*.go"]
          allow:
            - example.com/framestep/internal/value$
            - example.com/framestep/internal/verdict$
            - example.com/framestep/internal/host$
            - example.com/framestep/internal/suggest$
          deny:
            - pkg: example.com/framestep
              desc: the value encoding, the verdicts, the name hints and the host contract import only each other
        hosts:
          files: ["**/internal/host/**", "!$test"]
          deny:
            - pkg: example.com/framestep$
              desc: the root package imports the hosts, so no host imports it
            - pkg: example.com/framestep/internal/script
              desc: a host knows nothing of play files
            - pkg: example.com/framestep/internal/suite/runner
              desc: a host knows nothing of play files
        engine:
          list-mode: lax
          files: ["${config-path}/engine/**", "**/internal/goagent/enginehost/*.go", "**/internal/goagent/mirror/*.go", "**/internal/goagent/guard/*.go", "!$test"]
          deny:
            - pkg: example.com/framestep$
              desc: a game that imports engine links no browser client
            - pkg: example.com/framestep/internal/host/
              desc: a game that imports engine links the host contract, but no other host
            - pkg: example.com/framestep/internal/script
              desc: a game that imports engine links no interpreter
            - pkg: example.com/framestep/internal/suite/runner
              desc: a game that imports engine links no interpreter
        embedded:
          list-mode: strict
          files:
            - "**/internal/goagent/backlog/*.go"
            - "**/internal/game/controls/*.go"
            - "**/internal/goagent/ebitenhost/*.go"
            - "**/internal/goagent/gametime/*.go"
            - "**/internal/goagent/goverbs/*.go"
            - "**/internal/goagent/guard/*.go"
            - "**/internal/host/*.go"
            - "**/internal/goagent/mirror/*.go"
            - "**/internal/suggest/*.go"
            - "**/internal/game/timeline/*.go"
            - "**/internal/value/*.go"
            - "**/internal/verdict/*.go"
            - "**/internal/wire/*.go"
            - "!$test"
            - "!**/internal/value/hash.go" # is left out of a game
          # goagent.go lays these over an Ebitengine game, which gets no other package and no other module.
          allow:
            - $gostd
            - example.com/framestep/internal/goagent/backlog$
            - example.com/framestep/internal/game/controls$
            - example.com/framestep/internal/goagent/ebitenhost$
            - example.com/framestep/internal/goagent/gametime$
            - example.com/framestep/internal/goagent/goverbs$
            - example.com/framestep/internal/goagent/guard$
            - example.com/framestep/internal/host$
            - example.com/framestep/internal/goagent/mirror$
            - example.com/framestep/internal/suggest$
            - example.com/framestep/internal/game/timeline$
            - example.com/framestep/internal/value$
            - example.com/framestep/internal/verdict$
            - example.com/framestep/internal/wire$
            - github.com/agnivade/levenshtein
            - github.com/go-json-experiment/json
        headless:
          files: ["${config-path}/engine/**", "**/gametest/**", "**/internal/goagent/enginehost/*.go", "!${config-path}/engine/window/*.go"]
          deny:
            - pkg: github.com/hajimehoshi/ebiten
              desc: only package window may need a display
            - pkg: github.com/ebitengine/oto
              desc: only package window may need a sound device
        library:
          files: ["${config-path}/*.go", "!$test"]
          deny:
            - pkg: example.com/framestep/internal/script
              desc: a Go test that imports the library must not link an interpreter
            - pkg: example.com/framestep/internal/suite/runner
              desc: the runner stands on the library, not the other way round
        faces:
          files: ["${config-path}/*.go", "${config-path}/engine/**", "**/internal/host/**", "**/internal/script/*.go", "!$test"]
          deny:
            - pkg: example.com/framestep/internal/explore
              desc: it stands on the library and on play files, not the other way round
            - pkg: example.com/framestep/internal/explore/diverge
              desc: it stands on the library and on play files, not the other way round
            - pkg: example.com/framestep/internal/record
              desc: it stands on the library and on play files, not the other way round
            - pkg: example.com/framestep/internal/session
              desc: it stands on the library and on play files, not the other way round
            - pkg: example.com/framestep/internal/session/console
              desc: it stands on the library and on play files, not the other way round
            - pkg: example.com/framestep/internal/session/mcp
              desc: it stands on the library and on play files, not the other way round
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      enable-default-rules: true
      rules:
        # An error is a sentence or two for the user, with the cause and the next step.
        - name: error-strings
          disabled: true
    staticcheck:
      checks: ["all", "-ST1005"]
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
    rules:
      # These are the methods of engine.Game, which unparam does not see through its type parameters.
      - linters: [unparam]
        text: '\.(Initialize|Update|Render) - result'

formatters:
  enable: [gofmt, goimports]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  allow-parallel-runners: true
