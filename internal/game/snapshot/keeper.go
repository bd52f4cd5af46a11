package snapshot

import (
	"cmp"
	"runtime"
	"slices"
	"weak"

	"example.com/framestep/internal/game/journal"
	"example.com/framestep/internal/value"
)

// Game is what a Keeper reads from.
type Game interface {
	// Read gives a part of the state as it is now.
	Read(part Part) (any, error)
	// Position says where in its journal the game is.
	Position() journal.Position
	// Revisit replays the journal in a second game, and lets visit read its state at each position.
	Revisit(positions []journal.Position, visit func(index int, read Reader)) error
}

// Keeper hands out states. A large one is fetched as it is touched; if that happens after the game
// has moved on, the keeper gets it from a replay, and from then on copies states before they pass.
type Keeper struct {
	game      Game
	current   *snapshot
	past      []weak.Pointer[snapshot]
	pruneAt   int
	copyAll   bool
	largeAt   int    // the largest budget that the state has been over
	wanted    []Part // what was touched in the last state
	wasLarge  map[string]bool
	requested []Part // what Prefetch last asked for, with the budgets that readers will name
}

// NewKeeper makes a keeper for game.
func NewKeeper(game Game) *Keeper { return &Keeper{game: game} }

// State gives the state now: whole if it is within budget, and else as a *value.Lazy.
func (k *Keeper) State(budget int) (any, error) {
	if k.current == nil {
		k.current = k.newSnapshot()
	}
	now := k.current
	if _, large := now.root.(*value.Lazy); now.used != nil && (!large || budget <= k.largeAt) {
		return now.root, nil
	}
	root, err := value.Fetch(now, nil, k.rootBudget(budget))
	if _, large := root.(*value.Lazy); large {
		k.largeAt = max(k.largeAt, budget)
	}
	now.root = root
	return root, err
}

func (k *Keeper) rootBudget(budget int) int {
	if budget <= k.largeAt {
		return 1
	}
	return budget
}

func (k *Keeper) newSnapshot() *snapshot {
	return &snapshot{keeper: k, at: k.game.Position(), parts: map[string]any{}}
}

// Prefetch lists what to read along with the next step, for a call of State(budget) after it.
func (k *Keeper) Prefetch(budget int) []Part {
	k.requested = append([]Part{{Budget: k.rootBudget(budget)}}, k.wanted...)
	parts := slices.Clone(k.requested)
	for i, part := range parts {
		if i > 0 && k.wasLarge[part.key()] {
			parts[i].Budget = 1
		}
	}
	return parts
}

// Prefetched takes the answers to Prefetch, once the step is in the journal.
func (k *Keeper) Prefetched(values []any) {
	k.current = k.newSnapshot()
	for i, found := range values {
		k.current.parts[k.requested[i].key()] = found
	}
}

// Leave is called before the game changes. With copyNow, a large state is fetched while it can be.
func (k *Keeper) Leave(copyNow bool) {
	now := k.current
	if now == nil {
		return
	}
	k.learn(now)
	if _, large := now.root.(*value.Lazy); large && !now.isWhole() {
		if copyNow = copyNow || k.copyAll; !copyNow || now.fetch(k.game.Read, Part{Budget: value.Limit}) != nil {
			k.remember(now)
		}
	}
	k.current = nil
}

func (k *Keeper) learn(now *snapshot) {
	if now.used == nil {
		return
	}
	k.wanted, k.wasLarge = nil, map[string]bool{}
	for _, part := range now.used {
		if _, listed := k.wasLarge[part.key()]; !listed && (len(part.Path) > 0 || part.Budget == value.Limit) {
			_, k.wasLarge[part.key()] = now.parts[part.key()].(*value.Lazy)
			k.wanted = append(k.wanted, part)
		}
	}
}

func (k *Keeper) remember(s *snapshot) {
	if len(k.past) >= k.pruneAt {
		k.past = slices.DeleteFunc(k.past, func(p weak.Pointer[snapshot]) bool { return p.Value() == nil })
		k.pruneAt = 2*len(k.past) + 1024
	}
	k.past = append(k.past, weak.Make(s))
}

// recall gets part for needed, and in the same replay for every other past snapshot that someone still holds.
func (k *Keeper) recall(needed *snapshot, part Part) {
	if needed.lost != nil {
		return
	}
	runtime.GC()
	var held []*snapshot
	var positions []journal.Position
	for _, pointer := range k.past {
		if s := pointer.Value(); s != nil && s.lost == nil && !s.isWhole() {
			held, positions = append(held, s), append(positions, s.at)
		}
	}
	err := k.game.Revisit(positions, func(i int, read Reader) { held[i].lost = held[i].complete(read, part) })
	needed.lost = cmp.Or(needed.lost, err)
	k.copyAll = needed.isWhole()
}
