package check

import (
	"fmt"
	"image"
	"math"
	"slices"

	"example.com/framestep"
	"example.com/framestep/internal/explore/finding"
	"example.com/framestep/internal/explore/learn"
	"example.com/framestep/internal/media/picture"
	"example.com/framestep/internal/suite/results"
)

const (
	sheetFrames = 12
	// stillLooks is how many looks in a row must be the same for a game to stand still.
	stillLooks = 2
	// wakingTrials is how many trials come between two looks at a game that stands still.
	wakingTrials = 4
	borderPixels = 8
)

// look is the game at one tick.
type look struct {
	tick    int
	image   *image.NRGBA
	screen  learn.Screen
	state   []byte
	isBlank bool
}

func (c *checker) look() error {
	taken, err := c.twins.Look()
	if err == nil {
		c.screen, err = learn.ReadScreen(c.twins.Game)
	}
	if err != nil || taken == nil {
		return err
	}
	seen := look{tick: c.twins.Game.Tick(), image: taken, screen: c.screen, state: c.states.previous.State, isBlank: isBlank(taken, c.screen)}
	if len(c.looks) > 0 && picture.Change(c.last().image, taken) == 0 {
		seen.image = c.last().image // so that sameness is that of the pointer
	}
	if c.looks = append(c.looks, seen); !c.hasDrawn {
		c.hasDrawn = !c.isCanvasEmpty()
	}
	return nil
}

// isCanvasEmpty tells whether a page's one canvas is a single opaque colour, whatever the page shows over it.
func (c *checker) isCanvasEmpty() bool {
	const leastShare = 0.1
	if c.screen.Canvases != 1 || c.screen.Share() < leastShare {
		return c.screen.Canvases == 0 // an engine may make it later
	}
	if c.hasCanvas = true; c.last().isBlank {
		return true
	}
	layer, err := c.twins.Game.Image("stage")
	if err != nil {
		return false
	}
	stage := c.screen.StageIn(layer.Rect).Inset(borderPixels)
	return !stage.Empty() && layer.NRGBAAt(stage.Min.X, stage.Min.Y).A == math.MaxUint8 && picture.IsPlain(layer, stage)
}

func (c *checker) last() look { return c.looks[len(c.looks)-1] }

func isBlank(taken *image.NRGBA, screen learn.Screen) bool {
	stage := screen.StageIn(taken.Rect).Inset(borderPixels)
	return !stage.Empty() && picture.IsPlain(taken, stage)
}

// since gives the index of the first of the last looks that all pass test, or their number if the last does not.
func (c *checker) since(test func(look) bool) int {
	first := len(c.looks)
	for first > 0 && test(c.looks[first-1]) {
		first--
	}
	return first
}

func (c *checker) stillSince() int {
	return c.since(func(seen look) bool { return seen.image == c.last().image })
}

func (c *checker) isStill() bool { return len(c.looks)-c.stillSince() >= stillLooks }

// wake tries everything on a game that stands still or shows nothing: it may be over, paused, or waiting for a move.
func (c *checker) wake() error {
	if c.lesson.IsDeaf || len(c.looks) == 0 {
		return nil
	}
	for i, trials := 0, c.screen.Everything(); i < len(trials) && (c.isStill() || c.last().isBlank); i++ {
		if err := c.play(trials[i].Script...); err != nil {
			return err
		}
		if i < 2*wakingTrials || i%wakingTrials == 0 || i == len(trials)-1 {
			if err := c.look(); err != nil {
				return err
			}
		}
	}
	return nil
}

// judgePictures reports a picture that is blank or frozen, or else input that changes nothing.
func (c *checker) judgePictures() error {
	if len(c.looks) == 0 {
		return nil
	}
	blankSince, stillSince := c.since(func(seen look) bool { return seen.isBlank }), c.stillSince()
	switch {
	case len(c.looks)-blankSince >= stillLooks && (c.isStill() || blankSince > 0 || c.lesson.IsDeaf):
		return c.judgeBlank(blankSince)
	case c.hasCanvas && !c.hasDrawn:
		tick := c.last().tick
		c.broken(finding.Finding{Kind: finding.Blank, Tick: c.looks[0].tick, Message: "the canvas is blank for the whole run"},
			c.proof(tick, `const last = game.shot("canvas", { layer: "stage" }).hash;`, fmt.Sprintf("expect(last).not.toBe(%q); // that of the blank canvas", c.hashAt(tick, "stage"))))
	case stillSince == 0 && c.lesson.IsDeaf:
		c.broken(finding.Finding{Kind: finding.Frozen, Tick: c.looks[0].tick, Message: "the picture never changes, and input changes nothing"}, c.changeProof(c.looks[0].tick))
	case stillSince > 0 && c.isStill():
		if err := c.judgeFreeze(stillSince); err != nil {
			return err
		}
		fallthrough
	default:
		c.judgeInput()
	}
	return nil
}

func (c *checker) judgeInput() {
	if !c.lesson.IsDeaf || c.counts[finding.Frozen] > 0 {
		return
	}
	ticks := c.lesson.Script.Ticks()
	found := finding.Finding{Kind: finding.Deaf, Tick: c.start + ticks, Message: "input changes nothing: with keys, clicks, drags, touch and a gamepad the game looks and sounds as it does without"}
	c.broken(found, finding.Proof{Setup: c.setup, PastErrors: c.firstError >= 0, Script: c.lesson.Script.Until(min(ticks, 300)), Twin: true})
}

// changeProof requires that the picture changes after tick.
func (c *checker) changeProof(tick int) finding.Proof {
	proof := c.proof(tick, "const before = game.shot().hash;")
	const enough = 600
	_, rest := c.script.Until(tick - c.start + enough).Journal().Split(tick - c.start)
	statements, _ := rest.Statements() // their arguments are plain
	proof.Ending = slices.Concat(proof.Ending, statements, []string{"expect(game.shot().hash).not.toBe(before);"})
	return proof
}

// onset finds the first tick from which the picture passes test, which it does at the look index and
// not at the one before.
func (c *checker) onset(index int, test func(*image.NRGBA) bool) (tick int, err error) {
	low, high := c.looks[index-1].tick, c.looks[index].tick
	for high-low > 1 && err == nil {
		middle, passes := (low+high)/2, false
		err = c.replay(middle, func(game *framestep.Game, _ framestep.Journal) error {
			taken, err := game.Image()
			passes = err == nil && test(taken)
			return err
		})
		if passes {
			high = middle
		} else {
			low = middle
		}
	}
	return high, err
}

func (c *checker) judgeBlank(since int) (err error) {
	last := c.last()
	found := finding.Finding{Kind: finding.Blank, Tick: c.looks[0].tick, Message: "the picture is blank for the whole run"}
	if since > 0 {
		if c.callsItselfOver(c.looks[since-1], last) {
			return nil
		}
		found.Message = "the picture goes blank, and no input brings it back"
		if found.Tick, err = c.onset(since, func(taken *image.NRGBA) bool { return isBlank(taken, last.screen) }); err != nil {
			return err
		}
	}
	c.broken(found, c.proof(found.Tick, fmt.Sprintf("expect(game.shot().hash).not.toBe(%q); // that of the blank picture", c.hashAt(found.Tick))))
	return nil
}

func (c *checker) hashAt(tick int, layer ...string) (hash string) {
	_ = c.replay(tick, func(game *framestep.Game, _ framestep.Journal) error { // without it, the play file only shows the picture
		taken, err := game.Image(layer...)
		if err == nil {
			hash = picture.Hash(taken)
		}
		return err
	})
	return hash
}

// writeSheet puts the looks on one picture, without those that repeat where there are too many.
func (c *checker) writeSheet() error {
	shown := slices.Clone(c.looks)
	for i := len(shown) - 2; i > 0 && len(shown) > sheetFrames; i-- {
		if shown[i].image == shown[i-1].image {
			shown = slices.Delete(shown, i, i+1)
		}
	}
	if len(shown) == 0 {
		return nil
	}
	count := min(len(shown), sheetFrames)
	sheet := picture.NewSheet(count, shown[0].image.Rect.Size())
	for i := range count {
		seen := shown[i*(len(shown)-1)/max(count-1, 1)]
		sheet.Add(fmt.Sprintf("tick %d", seen.tick), seen.image)
	}
	file, err := picture.Encode(sheet.Image)
	if err != nil {
		return err
	}
	path, err := (&picture.Folder{Dir: c.subject.Options.MediaDir}).Save("check", file)
	c.Sheet = results.Display(path)
	return err
}
