package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"example.com/framestep/internal/explore/finding"
	"example.com/framestep/internal/explore/moves"
	"example.com/framestep/internal/value"
)

type sizeRecord struct {
	path        []string
	first, last int
	grewFrom    int // the tick
	hasShrunk   bool
}

func (w *stateWatch) seeSizes(state any, tick int) {
	if w.sizedAt = tick; w.sizes == nil {
		w.sizes = map[string]*sizeRecord{}
	}
	largest := map[string]int{}
	value.Walk(state, func(path []string, part any) {
		size := len(value.Items(part))
		if text, isText := part.(string); isText {
			size = len(text) / textPerItem
		} else if pairs, isMap := part.(*value.Map); isMap {
			size = len(pairs.Keys)
		}
		if size == 0 {
			return
		}
		shape := shapeOf(path)
		if w.sizes[shape] == nil && len(w.sizes) < mostPaths {
			w.sizes[shape] = &sizeRecord{path: slices.Clone(path), first: size, last: size}
		}
		largest[shape] = max(largest[shape], size)
	})
	for shape, record := range w.sizes {
		size := largest[shape]
		if size > record.last && record.last == record.first {
			record.grewFrom = tick
		}
		record.last, record.hasShrunk = size, record.hasShrunk || size < record.last
	}
}

// judgeGrowth plays on for as long as something keeps growing, since much that grows comes to a limit.
func (c *checker) judgeGrowth() error {
	suspects := maps.Clone(c.states.sizes)
	maps.DeleteFunc(suspects, func(_ string, r *sizeRecord) bool { return r.hasShrunk || r.last-r.first < leastGrowth })
	game := c.twins.Game
	for leg := 0; leg < growthLegs && len(suspects) > 0; leg++ {
		before := map[string]int{}
		for shape, record := range suspects {
			before[shape] = record.last
		}
		var script moves.Script
		for script.Ticks() < growthLegTicks {
			script = append(script, c.player.Next()...)
		}
		c.script = append(c.script, script...)
		err := script.Play(game)
		moment, unread := game.Moment(value.Limit)
		if err = cmp.Or(err, unread); err != nil || moment.State == nil {
			return c.died(err, game.Tick())
		}
		c.states.see(moment)
		maps.DeleteFunc(suspects, func(shape string, r *sizeRecord) bool { return r.last <= before[shape] })
	}
	for _, shape := range slices.Sorted(maps.Keys(suspects)) {
		if record := suspects[shape]; record.last-record.first >= plainGrowth {
			name := nameOf(record.path)
			found := finding.Finding{
				Kind: finding.Growth, Tick: record.grewFrom, Path: name,
				Message: fmt.Sprintf("%s only grows: from a size of %d to %d by tick %d", name, record.first, record.last, game.Tick()),
			}
			c.note(found, c.proof(game.Tick(), fmt.Sprintf("const grown = game.%s;", name),
				fmt.Sprintf("expect(grown.length ?? grown.size ?? Object.keys(grown).length).toBeLessThan(%d);", (record.first+record.last)/2)))
		}
	}
	return nil
}
