package framestep

import "embed"

// goAgent is the source of what runs inside an Ebitengine game, whose module need not require framestep.
//
//go:embed go.mod go.sum internal/ebitenhost/*.go internal/backlog/*.go internal/gametime/*.go internal/wire/*.go
//go:embed internal/controls/*.go internal/goverbs/*.go internal/guard/*.go internal/host/*.go internal/mirror/*.go
//go:embed internal/suggest/*.go internal/timeline/*.go internal/value/*.go internal/verdict/*.go
var goAgent embed.FS
