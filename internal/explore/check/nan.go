package check

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"

	"example.com/framestep"
	"example.com/framestep/internal/explore/finding"
	"example.com/framestep/internal/value"
)

// nanRecord is a stretch of ticks in which a value was NaN: the first that lasted, else the latest.
type nanRecord struct {
	path        []string
	first, last int
	readBefore  int  // the tick of the reading before the first
	before      any  // what was there then
	isOriginal  bool // it was so from the start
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
