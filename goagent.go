package framestep

import "embed"

// goAgent is the source of what runs inside an Ebitengine game, whose module need not require framestep.
//
//go:embed go.mod go.sum internal/goagent/ebitenhost/*.go internal/goagent/backlog/*.go internal/goagent/gametime/*.go internal/wire/*.go
//go:embed internal/game/controls/*.go internal/goagent/goverbs/*.go internal/goagent/guard/*.go internal/host/*.go internal/goagent/mirror/*.go
//go:embed internal/suggest/*.go internal/game/timeline/*.go internal/value/*.go internal/verdict/*.go
var goAgent embed.FS
