// Package check tells whether a game works, with no test written.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/framestep"
	"example.com/framestep/internal/explore/diverge"
	"example.com/framestep/internal/explore/finding"
	"example.com/framestep/internal/explore/learn"
	"example.com/framestep/internal/explore/moves"
	"example.com/framestep/internal/host"
)

const (
	learningTicks = 100_000
	learningLooks = 3
	playingLooks  = 6
	// mostOfAKind is how many findings of one kind are listed.
	mostOfAKind = 5
)

// Report is the outcome of a check.
type Report struct {
	Version int    `json:"version"`
	Game    string `json:"game"`
	Seed    int64  `json:"seed"`
	// Ticks is the length of the run.
	Ticks int `json:"ticks"`
	// Controls names what the game was seen to answer to.
	Controls []string `json:"controls"`
	// Repeats tells whether both runs were the same.
	Repeats bool `json:"repeats"`
	// Findings is what a player would call broken, and Notes the rest. Each is in order of time.
	Findings []finding.Finding `json:"findings"`
	Notes    []finding.Finding `json:"notes"`
	// Unlisted counts those past the first few of each kind.
	Unlisted int `json:"unlisted,omitzero"`
	// Blocked lists what the game asked of other sites, and did not get.
	Blocked []string `json:"blocked,omitempty"`
	// Quit tells that the game ended the run by exiting.
	Quit bool `json:"quit,omitzero"`
	// Interrupted tells that the check did not come to its end.
	Interrupted bool `json:"interrupted,omitzero"`
	// Sheet is the path of a PNG with frames of the run.
	Sheet string  `json:"sheet,omitzero"`
	MS    float64 `json:"ms"`
}

// checker is one check.
type checker struct {
	Report
	ctx     context.Context
	subject finding.Subject
	lesson  learn.Lesson
	player  learn.Player

	twins  *diverge.Twins
	setup  framestep.Journal
	start  int          // the tick at which the set-up left the game
	script moves.Script // all that has been played
	screen learn.Screen
	looks  []look
	states stateWatch
	pace   pace
	// hasCanvas says that the page has been seen with one canvas, and hasDrawn that something has been seen on it.
	hasCanvas, hasDrawn bool

	firstError int // its tick, or -1
	counts     map[finding.Kind]int
	known      map[string]bool // the identities of the events that have been judged
	unsaved    error
}

// Run learns the game's controls, and plays it twice, for ticks more. It tells progress of each phase.
// With an error, the report has what was found until then.
func Run(ctx context.Context, subject finding.Subject, ticks int, progress func(string)) (Report, error) {
	began := time.Now()
	c := &checker{
		Report: Report{Version: 1, Game: subject.Target, Seed: subject.Seed(), Repeats: true},
		ctx:    ctx, subject: learn.Fit(ctx, subject), firstError: -1, known: map[string]bool{}, counts: map[finding.Kind]int{},
	}
	err := c.run(ticks, progress)
	for _, list := range [][]finding.Finding{c.Findings, c.Notes} {
		slices.SortStableFunc(list, func(a, b finding.Finding) int { return a.Tick - b.Tick })
	}
	c.Interrupted = err != nil || ctx.Err() != nil
	c.MS = float64(time.Since(began).Milliseconds())
	return c.Report, cmp.Or(err, c.unsaved, ctx.Err())
}

func (c *checker) run(ticks int, progress func(string)) (err error) {
	progress("learning the controls")
	var unlearned error
	diverge.Together(
		func() { c.lesson, unlearned = learn.Learn(c.ctx, c.subject.Open, learningTicks) },
		func() { c.twins, err = diverge.OpenTwins(c.ctx, c.subject.Open) },
	)
	if err != nil {
		return c.died(err, 0)
	}
	defer c.twins.Close()
	if unlearned != nil {
		return unlearned
	}
	game := c.twins.Game
	c.setup, c.start, c.twins.Watch = game.Journal(), game.Tick(), c.states.see

	c.Controls = c.lesson.Controls()
	c.player = learn.Player{Lesson: c.lesson, Random: rand.New(rand.NewPCG(uint64(c.Seed), 0)), IsGentle: true}

	progress("playing twice")
	err = c.playAll(ticks)
	c.Ticks = game.Tick()
	c.judgeEvents()
	c.judgeNaN()
	if err = cmp.Or(c.died(err, game.Tick()), c.writeSheet()); err != nil {
		return err
	}
	progress("looking closer")
	c.judgeRepeats()
	if game.Err() != nil {
		return nil
	}
	if err := cmp.Or(c.judgePictures(), c.judgeGrowth(), c.leave()); err != nil {
		return err
	}
	c.judgeEvents()
	c.twins.Close() // so that they take no time from the frames
	return c.judgeFrames()
}

// leave presses the keys that were kept for last, since they may end the game.
func (c *checker) leave() error {
	game, script := c.twins.Game, c.screen.Leaving()
	if game.Err() != nil {
		return nil
	}
	c.script = append(c.script, script...)
	if err := script.Play(game); !errors.Is(err, host.ErrQuit) {
		return c.died(err, game.Tick())
	}
	return nil
}

// playAll goes the way that the learning went, plays on at random, and tries to wake a game that stands still.
func (c *checker) playAll(ticks int) error {
	if err := c.twins.Read(); err != nil {
		return err
	}
	learned := c.lesson.Script
	stride := learned.Ticks()/learningLooks + 1
	for i, lookAt := 0, 0; i < len(learned); i++ {
		if err := c.play(learned[i]); err != nil {
			return err
		}
		if played := c.script.Ticks(); played >= lookAt || played == c.lesson.Entered || i == len(learned)-1 {
			if err := c.look(); err != nil {
				return err
			}
			lookAt = played + stride
		}
	}
	for part := 1; part <= playingLooks; part++ {
		c.player.See(c.screen)
		for end := learned.Ticks() + ticks*part/playingLooks; c.script.Ticks() < end; {
			if err := c.play(c.player.Next().Until(end - c.script.Ticks())...); err != nil {
				return err
			}
		}
		if err := c.look(); err != nil {
			return err
		}
	}
	return c.wake()
}

func (c *checker) play(script ...moves.Move) error {
	c.script = append(c.script, script...)
	defer c.pace.measure(c.twins.Game)()
	return c.twins.Play(moves.Script(script).Journal())
}

// died notes the end of the game, and gives back an error that is not the game's fault.
func (c *checker) died(err error, tick int) error {
	if errors.Is(err, host.ErrQuit) && tick > 0 {
		c.Quit = true
		return nil
	}
	if errors.Is(err, host.ErrQuit) {
		err = errors.New(err.Error()) // one that cannot be opened is broken, whatever its exit status
	}
	found, isFault := finding.FromDeath(err, tick)
	if !isFault || c.ctx.Err() != nil {
		return err
	}
	c.broken(found, c.proof(tick+1))
	return nil
}

// proof gives a play file that runs to tick, and ends with statements.
func (c *checker) proof(tick int, ending ...string) finding.Proof {
	return finding.Proof{
		Setup: c.setup, Script: c.script.Until(tick - c.start), Ending: ending, PastErrors: c.firstError >= 0 && c.firstError <= tick,
	}
}

func (c *checker) broken(found finding.Finding, proof finding.Proof) {
	c.add(&c.Findings, found, proof)
}
func (c *checker) note(found finding.Finding, proof finding.Proof) { c.add(&c.Notes, found, proof) }

func (c *checker) add(list *[]finding.Finding, found finding.Finding, proof finding.Proof) {
	if c.counts[found.Kind]++; c.counts[found.Kind] > mostOfAKind && (list == &c.Notes || len(c.Findings) > 0) {
		c.Unlisted++
		return
	}
	c.unsaved = cmp.Or(c.unsaved, c.subject.Save(&found, proof))
	*list = append(*list, found)
}

// replay opens a fresh game, and plays it to tick.
func (c *checker) replay(tick int, use func(game *framestep.Game, rest framestep.Journal) error) error {
	game, err := c.subject.Open(c.ctx)
	if err == nil {
		defer game.Close()
		before, rest := c.script.Journal().Split(tick - c.start)
		if err = before.Replay(game); err == nil {
			err = use(game, rest)
		}
	}
	if errors.Is(err, framestep.ErrInconclusive) {
		return err
	}
	return nil // the run itself is what tells of the game's faults
}

func (c *checker) judgeRepeats() {
	if c.twins.Difference == nil {
		return
	}
	c.Repeats = false
	difference := diverge.Narrow(c.ctx, c.subject.Open, c.script.Journal(), c.twins.Difference)
	found := finding.Finding{
		Kind: finding.Divergence, Tick: difference.Tick, Path: difference.Path, Message: fmt.Sprint("two runs with the same seed and input differ: ", difference),
	}
	c.note(found, c.proof(difference.Tick, "game.shot();"))
	c.Notes[len(c.Notes)-1].Rerun += " --repeat 4" // which explains where runs differ
}
