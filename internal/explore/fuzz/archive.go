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
	mostFinds   = 256
	mostSlow    = 8
	mostVarying = 64
	// A leaf is slow if it changes in less than one of this many readings.
	slowness        = 12
	milestoneWeight = 10
	frontierWeight  = 4
	patientPicks    = 4
	typicalTicks    = 500
	fairShare       = 20_000
)

// role is what a path of the state is good for.
type role uint8

const (
	isVarying role = iota + 1
	isSlow
	isClock
)

// insight is what the search has come to know of the state. It is never changed.
type insight struct {
	roles   map[uint64]role
	origins map[uint64]uint64 // the bucket in which a path starts
	// isMute says that nothing in the state has changed but clocks, so that only pictures tell states apart.
	isMute bool
}

// cell is the shortest known way to a feature.
type cell struct {
	sighting
	script      *moves.Script // of the episode that saw it
	picks, cuts int
}

// archive is what has been reached. Only isNew may be called from other goroutines.
type archive struct {
	// These are indexed by the low bits of a hash. Two that share a slot count as one.
	stamps   []atomic.Int32 // the number of the episode that first saw a feature, from 1
	visits   []int32        // how many episodes have seen it
	families []int32        // how many features a family has

	cells   []*cell
	byID    map[uint64]*cell
	reaches map[uint64][2]float64 // the least and the greatest level of a family
	spent   map[uint64]float64    // the ticks that the cells of a family have cost
	habits  map[uint64]*habit
	insight *insight
	merged  int
	// finds are the last moves that led to something new. The list is replaced, never changed.
	finds moves.Script
	// milestoneAt is the number of the last episode that reached a milestone.
	milestoneAt int
	features    int
	added       int // moves, since the cells were last counted
}

func newArchive() *archive {
	return &archive{
		stamps: make([]atomic.Int32, tableSize), visits: make([]int32, tableSize), families: make([]int32, tableSize),
		byID: map[uint64]*cell{}, reaches: map[uint64][2]float64{}, spent: map[uint64]float64{}, habits: map[uint64]*habit{}, insight: &insight{},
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
	finds, foundAt := slices.Clone(a.finds), 0
	for _, sighted := range seen.sightings {
		if sighted.tick > end {
			continue
		}
		slot := sighted.id % tableSize
		a.visits[slot]++
		if known := a.byID[sighted.id]; known != nil {
			if known.isMilestone = sighted.isMilestone; sighted.tick < known.tick {
				known.sighting, known.script = sighted, &script
			}
		} else if isFirst := a.stamps[slot].CompareAndSwap(0, int32(a.merged)); isFirst || sighted.isMilestone {
			if isFirst {
				a.families[sighted.family%tableSize]++
				a.features, isNew = a.features+1, true
				a.extend(sighted.feature)
				if sighted.isMilestone && sighted.given == 0 {
					a.milestoneAt = a.merged
				}
				if sighted.given == 0 && sighted.tick != foundAt && seen.insight.roles[sighted.family] != isClock {
					finds, foundAt = append(finds, lastInput(script, sighted.tick)...), sighted.tick
				}
			}
			a.byID[sighted.id] = &cell{sighting: sighted, script: &script}
			a.cells = append(a.cells, a.byID[sighted.id])
		}
	}
	a.finds = finds[max(len(finds)-mostFinds, 0):]
	if a.added += len(script); len(a.cells) > mostCells || a.added > mostMoves/4 {
		a.prune()
	}
	a.learnHabits(seen.habits)
	return isNew
}

func (a *archive) extend(seen feature) {
	reach, isKnown := a.reaches[seen.family]
	if seen.given != 0 || math.IsNaN(seen.level) || !isKnown && len(a.reaches) == mostLeaves {
		return
	}
	if !isKnown {
		reach = [2]float64{seen.level, seen.level}
	}
	a.reaches[seen.family] = [2]float64{min(reach[0], seen.level), max(reach[1], seen.level)}
}

// lastInput gives the last move that does something before tick. A press of the mouse becomes a click.
func lastInput(script moves.Script, tick int) (last moves.Script) {
	var aim moves.Move
	for _, move := range script {
		if tick <= 0 {
			break
		}
		tick -= move.Wait
		switch {
		case move.Kind == moves.Point:
			aim = move
		case move.Code == "MouseLeft" && aim.Kind == moves.Point:
			last = append(last[:0], moves.Move{Kind: moves.Click, X: aim.X, Y: aim.Y, Wait: move.Wait})
		case move.Kind != moves.Rest && move.Kind != moves.Deselect:
			last = append(last[:0], move)
		}
	}
	return last
}

// root is the family under which a cell is chosen.
func (c *cell) root() uint64 { return cmp.Or(c.given, c.family) }

// weight favours what few episodes have seen by themselves, what is one of few or the furthest of its
// kind, and what is quick to reach.
func (a *archive) weight(c *cell) float64 {
	visits := max(float64(a.visits[c.id%tableSize])-float64(c.picks), 1)
	rarity := 1 - float64(a.visits[cmp.Or(c.givenID, c.id)%tableSize])/float64(a.merged+1)
	weight := rarity * rarity * rarity / (visits * float64(patientPicks+c.picks) * float64(c.tick+typicalTicks))
	if reach := a.reaches[c.root()]; reach[0] < reach[1] && (c.level == reach[0] || c.level == reach[1]) {
		weight *= frontierWeight
	} else {
		weight /= float64(max(a.families[c.root()%tableSize], 1))
	}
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
	if a.added = 0; len(a.spent) > mostCells {
		clear(a.spent)
	}
}

// pick chooses a cell that is reached within that many ticks, or gives nil. It chooses a family first,
// by its best cell, so that one with many cells does not crowd out the rest.
func (a *archive) pick(random *rand.Rand, within int) (chosen *cell) {
	type family struct {
		drawn       *cell
		total, best float64
	}
	var families []*family
	byRoot := map[uint64]*family{}
	for _, c := range a.cells {
		if c.tick > within {
			continue
		}
		f, weight := byRoot[c.root()], a.weight(c)
		if f == nil {
			f = &family{}
			byRoot[c.root()], families = f, append(families, f)
		}
		if f.total, f.best = f.total+weight*weight, max(f.best, weight); random.Float64()*f.total <= weight*weight {
			f.drawn = c
		}
	}
	var total float64
	for _, f := range families {
		// A counter that only has to be waited for would take all the time, if that were not held against it.
		weight := f.best / (fairShare + a.spent[f.drawn.root()])
		if total += weight; random.Float64()*total <= weight {
			chosen = f.drawn
		}
	}
	if chosen != nil {
		chosen.picks++
		a.spent[chosen.root()] += float64(chosen.tick + typicalTicks)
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
			known = &habit{depth: seen.depth, origin: seen.origin}
			a.habits[path] = known
		}
		isChanged = isChanged || known.changed == 0 && seen.changed > 0
		known.seen, known.changed, known.fell = known.seen+seen.seen-1, known.changed+seen.changed, known.fell+seen.fell
		known.episodes, known.busy = known.episodes+1, known.busy+min(seen.changed, 1)
		known.hasFraction = known.hasFraction || seen.hasFraction
	}
	if isChanged {
		a.insight = a.reflect()
	}
}

// reflect gives roles to the paths nearest to the top of the state, which is where games keep what matters.
func (a *archive) reflect() *insight {
	var paths []uint64
	found, slow, varying := &insight{roles: map[uint64]role{}, origins: map[uint64]uint64{}}, 0, 0
	for path, h := range a.habits {
		if h.fell == 0 && h.changed*10 > h.seen*9 {
			found.roles[path] = isClock
		} else if h.changed > 0 {
			paths, found.origins[path] = append(paths, path), h.origin
		}
	}
	slices.SortFunc(paths, func(x, y uint64) int {
		p, q := a.habits[x], a.habits[y]
		return cmp.Or(p.depth-q.depth, p.changed*q.seen-q.changed*p.seen, cmp.Compare(x, y))
	})
	found.isMute = len(paths) == 0
	for _, path := range paths {
		h := a.habits[path]
		if isTally := h.fell == 0 && h.busy*3 > h.episodes*2 && h.changed > 2*h.busy; !isTally && !h.hasFraction && h.changed*slowness < h.seen && slow < mostSlow {
			found.roles[path] = isSlow
			slow++
		} else if varying < mostVarying {
			found.roles[path] = isVarying
			varying++
		}
	}
	return found
}
