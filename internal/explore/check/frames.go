package check

import (
	"fmt"
	"slices"
	"time"

	"example.com/framestep"
	"example.com/framestep/internal/explore/finding"
)

const (
	profileTicks = 60
	// timings is how often a frame must be late to count: the machine holds up other frames each time.
	timings = 3
)

// pace holds the real time that each gesture of the run took.
type pace []stretch

type stretch struct {
	from, ticks int
	took        time.Duration
}

// measure times what game does until end is called.
func (p *pace) measure(game *framestep.Game) (end func()) {
	from, began := game.Tick(), time.Now()
	return func() { *p = append(*p, stretch{from, game.Tick() - from, time.Since(began)}) }
}

// slowest gives the stretch that took longest for its ticks, if that was by over a frame. The first, in which the game loads, does not count.
func (p pace) slowest() (slowest stretch, isSlow bool) {
	var all stretch
	for _, one := range p {
		all.ticks, all.took = all.ticks+one.ticks, all.took+one.took
	}
	most := time.Second / 60
	for _, one := range p[min(1, len(p)):] {
		if excess := one.took - all.took*time.Duration(one.ticks)/time.Duration(max(all.ticks, 1)); excess > most {
			slowest, isSlow, most = one, true, excess
		}
	}
	return slowest, isSlow
}

// judgeFrames times the start of play, and if no frame is late there, where the run was slowest.
func (c *checker) judgeFrames() error {
	err := c.timeFrames(c.start+c.lesson.Script.Ticks(), profileTicks)
	if slowest, isSlow := c.pace.slowest(); err == nil && isSlow && c.counts[finding.Late] == 0 {
		return c.timeFrames(slowest.from-1, min(slowest.ticks+1, 5*profileTicks))
	}
	return err
}

// timeFrames notes the frames after the tick from that are late in each of several fresh games.
func (c *checker) timeFrames(from, ticks int) error {
	var late []int
	var profile framestep.Profile
	for round := range timings {
		var now []int
		err := c.replay(from, func(game *framestep.Game, _ framestep.Journal) (err error) {
			profile, err = game.Profile(ticks)
			for _, frame := range profile.Frames {
				if frame.Late && (round == 0 || slices.Contains(late, frame.Tick)) && frame.Tick > from+1 { // the first draws what was put off
					now = append(now, frame.Tick)
				}
			}
			return err
		})
		if late = now; err != nil || len(late) == 0 {
			return err
		}
	}
	found := finding.Finding{Kind: finding.Late, Tick: late[0], Message: fmt.Sprintf(
		"%d of %d frames were late on this machine: up to %.0f ms, of a budget of %.1f", len(late), ticks, profile.Worst, profile.Budget)}
	if profile.Culprit != nil {
		found.Message += ", most of it in " + profile.Culprit.Name
	}
	c.note(found, c.proof(from, fmt.Sprintf("const profile = game.profile(%d);", ticks), "console.log(profile.text);", "expect(profile.late).toBe(0);"))
	return nil
}
