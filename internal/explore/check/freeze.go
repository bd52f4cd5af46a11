package check

import (
	"cmp"
	"fmt"
	"image"
	"regexp"
	"slices"
	"strings"

	"example.com/framestep"
	"example.com/framestep/internal/explore/finding"
	"example.com/framestep/internal/explore/learn"
	"example.com/framestep/internal/media/picture"
	"example.com/framestep/internal/value"
)

// closeTicks is how many ticks before a standstill are watched one by one.
const closeTicks = 16

// How a game says that it is over, on screen or in its state.
var (
	ending  = regexp.MustCompile(`(?i)game.?over|(^|[^a-z]|is|has)(over|won|wins?|winner|lost|lose|dead|died|end|ended|finished|completed?|victory|defeat|paused|checkmate)($|[^a-z])`)
	noLives = regexp.MustCompile(`(?i)(lives|life|health|hp|time|timeleft|balls)\W{1,3}(0|-\d+)$`)
)

// judgeFreeze tells a game that has stopped in mid-motion from one that has come to an end, or to rest.
// It stands still from the look at index since.
func (c *checker) judgeFreeze(since int) error {
	earlier, last := c.looks[since-1], c.last()
	if c.callsItselfOver(earlier, last) {
		return nil
	}
	tick, err := c.onset(since, func(taken *image.NRGBA) bool { return picture.Change(taken, last.image) == 0 })
	if err != nil {
		return err
	}
	found := finding.Finding{Kind: finding.Frozen, Tick: tick, Message: "the picture stops changing, and no input moves it again"}
	if c.firstError >= max(tick-1, 0) && c.firstError <= tick+1 {
		c.broken(found, c.changeProof(tick))
		return nil
	}
	isLively, err := c.wasLively(tick)
	if err != nil || !isLively {
		return err
	}
	isAbrupt, err := c.stopsAbruptly(tick)
	if isAbrupt {
		c.broken(found, c.changeProof(tick))
	}
	return err
}

// wasLively tells whether the game kept moving by itself until tick, and not only in answer to input.
func (c *checker) wasLively(tick int) (isLively bool, err error) {
	const pauses, longestPause = 5, 12
	pause := min(longestPause, (tick-c.start)/pauses)
	err = c.replay(tick-pauses*pause, func(game *framestep.Game, _ framestep.Journal) error {
		var previous *image.NRGBA
		for range pauses - 1 {
			err := game.Step(pause)
			taken, untaken := game.Image()
			if err = cmp.Or(err, untaken); err != nil || previous != nil && picture.Change(previous, taken) == 0 {
				return err
			}
			previous = taken
		}
		isLively = true
		return nil
	})
	return isLively, err
}

// stopsAbruptly tells whether the last change, at tick, is like those before it, and comes with no new
// words. A banner changes far more than a frame of motion does.
func (c *checker) stopsAbruptly(tick int) (isAbrupt bool, err error) {
	const leeway = 4
	ticks := min(closeTicks, tick-c.start-1)
	err = c.replay(tick-ticks, func(game *framestep.Game, rest framestep.Journal) error {
		screen, err := learn.ReadScreen(game)
		old := screen.Wording()
		if err != nil || slices.ContainsFunc(c.last().screen.Wording(), func(words string) bool { return !slices.Contains(old, words) }) {
			return err
		}
		var changes []float64
		previous, err := game.Image()
		for i := 0; i < ticks && err == nil; i++ {
			var one framestep.Journal
			one, rest = rest.Split(1)
			unplayed := one.Replay(game)
			taken, untaken := game.Image()
			if change := picture.Change(previous, taken); change > 0 {
				changes = append(changes, change)
			}
			previous, err = taken, cmp.Or(unplayed, untaken)
		}
		if count := len(changes); count > 1 && err == nil {
			isAbrupt = changes[count-1] <= leeway*slices.Max(changes[:count-1])
		}
		return err
	})
	return isAbrupt, err
}

// callsItselfOver tells whether the game has come to an end by its own words, from one look to a later one.
func (c *checker) callsItselfOver(before, after look) (isOver bool) {
	old := before.screen.Wording()
	if after.screen.Says(noLives) && !before.screen.Says(noLives) ||
		slices.ContainsFunc(after.screen.Wording(), func(words string) bool { return ending.MatchString(words) && !slices.Contains(old, words) }) {
		return true
	}
	events, _ := c.twins.Game.EventsSince(0)
	if slices.ContainsFunc(events, func(event framestep.Event) bool {
		return event.Tick >= before.tick && event.Kind == "log" && event.Get("level").String() == "dialog"
	}) {
		return true
	}
	then, _ := value.Decode(before.state) // nil if there is none
	now, _ := value.Decode(after.state)
	value.Walk(now, func(path []string, part any) {
		const deepest = 3 // further down, it is an enemy that is dead
		if isOver || len(path) == 0 || len(path) > deepest || shapeOf(path) != strings.Join(path, "\x00") || value.Peek(then, path) == part {
			return
		}
		switch part := part.(type) {
		case string:
			isOver = ending.MatchString(part)
		case bool:
			isOver = part && ending.MatchString(path[len(path)-1])
		case float64:
			isOver = noLives.MatchString(fmt.Sprint(path[len(path)-1], " ", part))
		}
	})
	return isOver
}
