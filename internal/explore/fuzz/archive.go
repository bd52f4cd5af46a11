package fuzz

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"example.com/framestep/internal/explore/moves"
)

// The bounds of the archive's memory.
const (
	tableSize = 1 << 21
	mostCells = 8192
	// mostMoves is how many moves the scripts of all cells may hold.
	mostMoves = 1_000_000
)

const (
	mostSlow    = 8
	mostVarying = 64
	// A leaf is slow if it changes in less than one of this many readings.
	slowness        = 12
	milestoneWeight = 30
)

// role is what a path of the state is good for.
type role uint8

const (
	isVarying role = iota + 1
	isSlow
)

// insight is what the search has come to know of the state. It is never changed.
type insight struct {
	roles map[uint64]role
	// isMute says that nothing in the state has changed but clocks, so that only pictures tell states apart.
	isMute bool
}

// cell is the shortest known way to a feature.
type cell struct {
	sighting
	script *moves.Script // of the episode that saw it
	picks  int
}

// archive is what has been reached. Only isNew may be called from other goroutines.
type archive struct {
	// These are indexed by the low bits of a hash. Two that share a slot count as one.
	stamps   []atomic.Int32 // the number of the episode that first saw a feature, from 1
	visits   []int32        // how many episodes have seen it
	families []int32        // how many features a family has

	cells    []*cell
	byID     map[uint64]*cell
	habits   map[uint64]*habit
	insight  *insight
	merged   int
	features int
	added    int // moves, since the cells were last counted
}

func newArchive() *archive {
	return &archive{
		stamps: make([]atomic.Int32, tableSize), visits: make([]int32, tableSize), families: make([]int32, tableSize),
		byID: map[uint64]*cell{}, habits: map[uint64]*habit{}, insight: &insight{},
	}
}

// novelty gives a test of whether a feature is new to the archive as it is now, whatever is merged later.
func (a *archive) novelty() func(id uint64) bool {
	merged := int32(a.merged)
	return func(id uint64) bool {
		stamp := a.stamps[id%tableSize].Load()
		return stamp == 0 || stamp > merged
	}
}

// merge takes what an episode has seen up to the tick end, and tells whether any of it was new.
func (a *archive) merge(seen *observer, script moves.Script, end int) (isNew bool) {
	a.merged++
	for _, sighted := range seen.sightings {
		if sighted.tick > end {
			continue
		}
		slot := sighted.id % tableSize
		a.visits[slot]++
		if known := a.byID[sighted.id]; known != nil {
			if known.isMilestone = known.isMilestone || sighted.isMilestone; sighted.tick < known.tick {
				known.tick, known.sum, known.script = sighted.tick, sighted.sum, &script
			}
		} else if isFirst := a.stamps[slot].CompareAndSwap(0, int32(a.merged)); isFirst || sighted.isMilestone {
			if isFirst {
				a.families[sighted.family%tableSize]++
				a.features, isNew = a.features+1, true
			}
			a.byID[sighted.id] = &cell{sighting: sighted, script: &script}
			a.cells = append(a.cells, a.byID[sighted.id])
		}
	}
	if a.added += len(script); len(a.cells) > mostCells || a.added > mostMoves/4 {
		a.prune()
	}
	a.learnHabits(seen.habits)
	return isNew
}

// weight favours what few episodes have seen, what is one of few, and what is quick to reach.
func (a *archive) weight(c *cell) float64 {
	const typicalTicks = 1000
	tries := float64(a.visits[c.id%tableSize]) + float64(c.picks)
	weight := 1 / (tries * tries * float64(max(a.families[c.family%tableSize], 1)) * math.Sqrt(float64(c.tick+typicalTicks)))
	if c.isMilestone {
		weight *= milestoneWeight
	}
	return weight
}

// prune keeps the cells of most weight that fit in the bounds.
func (a *archive) prune() {
	slices.SortStableFunc(a.cells, func(x, y *cell) int { return cmp.Compare(a.weight(y), a.weight(x)) })
	held, kept, scripts := 0, 0, map[*moves.Script]bool{}
	a.cells = slices.DeleteFunc(a.cells, func(c *cell) bool {
		if kept >= mostCells/2 && !c.isMilestone || kept >= mostCells*3/4 || !scripts[c.script] && held > mostMoves*3/4 {
			delete(a.byID, c.id)
			return true
		}
		if kept++; !scripts[c.script] {
			scripts[c.script], held = true, held+len(*c.script)
		}
		return false
	})
	a.added = 0
}

// pick chooses a cell that is reached within that many ticks, or gives nil.
func (a *archive) pick(random *rand.Rand, within int) *cell {
	var chosen *cell
	var total float64
	for _, c := range a.cells {
		if c.tick <= within {
			weight := a.weight(c)
			if total += weight; random.Float64()*total <= weight {
				chosen = c
			}
		}
	}
	if chosen != nil {
		chosen.picks++
	}
	return chosen
}

func (a *archive) learnHabits(habits map[uint64]*habit) {
	isChanged := a.merged&(a.merged-1) == 0 || a.merged%32 == 0
	for _, path := range slices.Sorted(maps.Keys(habits)) {
		seen, known := habits[path], a.habits[path]
		if known == nil {
			if len(a.habits) == 4*mostLeaves {
				continue
			}
			known = &habit{depth: seen.depth}
			a.habits[path] = known
		}
		isChanged = isChanged || known.changed == 0 && seen.changed > 0
		known.seen, known.changed, known.fell = known.seen+seen.seen-1, known.changed+seen.changed, known.fell+seen.fell
		known.hasFraction = known.hasFraction || seen.hasFraction
	}
	if isChanged {
		a.insight = a.reflect()
	}
}

// reflect gives roles to the paths nearest to the top of the state, which is where games keep what matters.
func (a *archive) reflect() *insight {
	var paths []uint64
	for path, h := range a.habits {
		if isClock := h.fell == 0 && h.changed*10 > h.seen*9; h.changed > 0 && !isClock {
			paths = append(paths, path)
		}
	}
	slices.SortFunc(paths, func(x, y uint64) int {
		p, q := a.habits[x], a.habits[y]
		return cmp.Or(p.depth-q.depth, p.changed*q.seen-q.changed*p.seen, cmp.Compare(x, y))
	})
	found, slow := &insight{roles: map[uint64]role{}, isMute: len(paths) == 0}, 0
	for _, path := range paths {
		if h := a.habits[path]; !h.hasFraction && h.changed*slowness < h.seen && slow < mostSlow {
			found.roles[path] = isSlow
			slow++
		} else if len(found.roles)-slow < mostVarying {
			found.roles[path] = isVarying
		}
	}
	return found
}
