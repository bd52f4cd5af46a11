package check

import (
	"fmt"
	"slices"

	"example.com/framestep"
	"example.com/framestep/internal/explore/finding"
)

const (
	profileTicks = 60
	// timings is how often a frame must be late to count: the machine holds up other frames each time.
	timings = 3
)

// judgeFrames times a stretch of the run in fresh games, and notes the frames that are late in all of them.
func (c *checker) judgeFrames() error {
	from := c.start + c.lesson.Script.Ticks()
	var late []int
	var profile framestep.Profile
	for round := range timings {
		var now []int
		err := c.replay(from, func(game *framestep.Game, _ framestep.Journal) (err error) {
			profile, err = game.Profile(profileTicks)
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
		"%d of %d frames were late on this machine: up to %.0f ms, of a budget of %.1f", len(late), profileTicks, profile.Worst, profile.Budget)}
	if profile.Culprit != nil {
		found.Message += ", most of it in " + profile.Culprit.Name
	}
	c.note(found, c.proof(from, fmt.Sprintf("const profile = game.profile(%d);", profileTicks), "console.log(profile.text);", "expect(profile.late).toBe(0);"))
	return nil
}
