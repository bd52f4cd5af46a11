package check

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"example.com/framestep"
	"example.com/framestep/internal/explore/finding"
	"example.com/framestep/internal/explore/moves"
	"example.com/framestep/internal/value"
)

const (
	// lastingTicks is for how long a NaN must stay for a player to notice.
	lastingTicks = 30
	sizeEvery    = 60
	mostPaths    = 10_000

	// A container is suspect once it has gained leastGrowth items and never lost one. It grows without
	// end if it gains some in each of growthLegs more stretches, and then has gained plainGrowth.
	leastGrowth    = 10
	plainGrowth    = 100
	growthLegs     = 4
	growthLegTicks = 900
	textPerItem    = 16
)

// stateWatch follows the states of a run. Parts that differ only by their indexes count as one.
type stateWatch struct {
	previous framestep.Moment
	nans     map[string]*nanRecord
	sizes    map[string]*sizeRecord
	sizedAt  int
}

// nanRecord is a stretch of ticks in which a value was NaN: the first that lasted, else the latest.
type nanRecord struct {
	path        []string
	first, last int
	readBefore  int  // the tick of the reading before the first
	before      any  // what was there then
	isOriginal  bool // it was so from the start
}

type sizeRecord struct {
	path        []string
	first, last int
	grewFrom    int // the tick
	hasShrunk   bool
}

func shapeOf(path []string) string {
	shape := slices.Clone(path)
	for i, key := range shape {
		if strings.Trim(key, "0123456789") == "" {
			shape[i] = ""
		}
	}
	return strings.Join(shape, "\x00")
}

func nameOf(path []string) string { return value.FormatPath(append([]string{"state"}, path...)) }

func (w *stateWatch) see(moment framestep.Moment) {
	defer func() { w.previous = moment }()
	hasNaN, isDue := bytes.Contains(moment.State, []byte(`"NaN"`)), w.sizes == nil || moment.Tick >= w.sizedAt+sizeEvery
	if !hasNaN && !isDue {
		return
	}
	state, _ := value.Decode(moment.State) // the agent wrote it
	if hasNaN {
		w.seeNaN(state, moment.Tick)
	}
	if isDue {
		w.seeSizes(state, moment.Tick)
	}
}

func (w *stateWatch) seeNaN(state any, tick int) {
	if w.nans == nil {
		w.nans = map[string]*nanRecord{}
	}
	var previous any
	value.Walk(state, func(path []string, part any) {
		if number, isNumber := part.(float64); !isNumber || !math.IsNaN(number) {
			return
		}
		shape := shapeOf(path)
		switch record := w.nans[shape]; {
		case record != nil && record.last >= w.previous.Tick:
			record.last = tick
		case record != nil && record.last-record.first >= lastingTicks:
		case len(w.nans) < mostPaths:
			if previous == nil {
				previous, _ = value.Decode(w.previous.State) // nil before the first
			}
			w.nans[shape] = &nanRecord{
				path: slices.Clone(path), first: tick, last: tick,
				readBefore: w.previous.Tick, before: value.Peek(previous, path), isOriginal: previous == nil,
			}
		}
	})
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

// vital matches the names of numbers that a player sees the effects of.
var vital = regexp.MustCompile(`^([vd]?[xyz]|hp|pos|position|vel|velocity|health|score|lives|angle|rotation)$|[a-z][XYZ]$`)

// judgeNaN reports the numbers that stopped being numbers. One that starts as NaN is a way to say "none yet".
func (c *checker) judgeNaN() {
	records := slices.SortedFunc(maps.Values(c.states.nans), func(a, b *nanRecord) int {
		return cmp.Or(a.first-b.first, slices.Compare(a.path, b.path))
	})
	for _, record := range records {
		isVital := slices.ContainsFunc(record.path[max(len(record.path)-1, 0):], vital.MatchString)
		_, wasNumber := record.before.(float64)
		isForGood := record.last == c.states.previous.Tick
		isLasting := record.last-record.first >= lastingTicks || isForGood
		if !isVital && (record.isOriginal || !wasNumber && !isLasting) || record.isOriginal && !isForGood {
			continue
		}
		if c.counts[finding.NaN] < mostOfAKind {
			c.narrow(record)
		}
		name := nameOf(record.path)
		found := finding.Finding{Kind: finding.NaN, Tick: record.first, Path: name, Message: name + " became NaN"}
		if wasNumber {
			found.Message += ", from " + value.Format(record.before, 40)
		}
		proof := c.proof(record.first, fmt.Sprintf("expect(game.%s).not.toBeNaN();", name))
		if isLasting && (isVital || wasNumber && isForGood) {
			c.broken(found, proof)
		} else {
			c.note(found, proof)
		}
	}
	c.judgeShownNaN()
}

// narrow finds the very tick of a NaN in a state that was not read after each.
func (c *checker) narrow(record *nanRecord) {
	if record.readBefore >= record.first-1 || record.isOriginal {
		return
	}
	_ = c.replay(record.readBefore, func(game *framestep.Game, rest framestep.Journal) error { // else the tick stays a little late
		for game.Tick() < record.first && len(rest) > 0 {
			var one framestep.Journal
			one, rest = rest.Split(1)
			unplayed := one.Replay(game)
			state, err := game.State()
			if err = cmp.Or(unplayed, err); err != nil {
				return err
			}
			for _, key := range record.path {
				state = state.Get(key)
			}
			if number, isNumber := state.Data().(float64); isNumber && math.IsNaN(number) {
				record.first = game.Tick()
			} else if isNumber {
				record.before = number
			}
		}
		return nil
	})
}

var shownNaN = regexp.MustCompile(`\bNaN\b`)

// judgeShownNaN reports a NaN that is written on the screen.
func (c *checker) judgeShownNaN() {
	for _, seen := range c.looks[min(1, len(c.looks)):] { // a meter may not have its first figure yet
		for _, text := range seen.screen.Texts {
			if shownNaN.MatchString(text.Text) && len(text.Text) < 80 {
				found := finding.Finding{Kind: finding.NaN, Tick: seen.tick, Message: "the screen says " + value.Literal(text.Text)}
				c.broken(found, c.proof(seen.tick, `expect(game.texts().map((text) => text.text).join(" ")).not.toContain("NaN");`))
				return
			}
		}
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
