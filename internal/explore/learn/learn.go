// Package learn finds which keys, buttons and places a game answers to.
//
// It plays two copies side by side, and gives an input to one of them. If they then look or sound
// different, the game has answered: the input stays, and the other copy is brought up to date.
package learn

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"sync"

	"example.com/framestep"
	"example.com/framestep/internal/explore/diverge"
	"example.com/framestep/internal/explore/moves"
	"example.com/framestep/internal/host"
	"example.com/framestep/internal/media/picture"
)

const (
	bootTicks       = 30
	mostBootTicks   = 600
	transitionTicks = 45
	introTicks      = 300
	mostScreens     = 4
	mostPasses      = 4
	mostAnswers     = 20
	mostTrials      = 300
	// mostSplits is how often a group of keys is taken apart to see which was answered.
	mostSplits = 4
	// newScreen is the part of the picture that changes when a game goes from one screen to another.
	newScreen = 0.2
)

// Lesson is what has been learned of a game. The zero value knows nothing.
type Lesson struct {
	// Answers names the keys, buttons and gestures that it has answered to, in order.
	Answers []string
	// Script is all that was played, and leads past the title screen if anything did.
	Script moves.Script
	// Way is the part of it that was answered, with time for each answer to take effect.
	Way moves.Script
	// Entered is the tick of the script by which the game first answered, or 0.
	Entered int
	// IsDeaf says that everything has been tried, and that nothing changed what a player sees or hears.
	IsDeaf bool
	// Ticks is how many were run, in all copies of the game.
	Ticks int

	suspects []string // keys of which one at least was answered
	avoided  []string // those that pause or quit
	spots    []Spot   // where a click was answered
}

// Controls gives the answers for people, with the keys that were answered only as a group.
func (l Lesson) Controls() []string {
	names := slices.Clone(l.Answers)
	others := without(l.suspects, l.Answers)
	if len(without(letterArrows, others)) < len(letterArrows) {
		names = append(names, "WASD")
	}
	if len(without(others, letterArrows)) > 0 {
		names = append(names, "other keys")
	}
	return names
}

// errOver ends the learning early.
var errOver = errors.New("no more can be learned")

type learner struct {
	Lesson
	ctx  context.Context
	open diverge.Opener
	most int

	game, twin  *framestep.Game
	screen      Screen
	seen, other impression      // of game and twin, now
	tried       map[string]bool // on this screen
	trials      int
	answers     int
	splits      int
	closing     sync.WaitGroup
}

// Learn plays a game until it knows the controls, or has run about most ticks. It gives the same for
// the same game. If the game dies, the lesson's script ends with what killed it, and that is no error.
func Learn(ctx context.Context, open diverge.Opener, most int) (Lesson, error) {
	l := &learner{ctx: ctx, open: open, most: most, tried: map[string]bool{}}
	err := l.run()
	l.close(&l.game)
	l.close(&l.twin)
	l.closing.Wait()
	if errors.Is(err, framestep.ErrInconclusive) || ctx.Err() != nil {
		return l.Lesson, cmp.Or(err, ctx.Err())
	}
	return l.Lesson, nil
}

func (l *learner) close(game **framestep.Game) {
	if old := *game; old != nil {
		l.Ticks += old.Tick()
		l.closing.Go(func() { _ = old.Close() }) // what it does now is of no interest
		*game = nil
	}
}

// renew replaces a copy with a fresh one that has played the script.
func (l *learner) renew(game **framestep.Game) (err error) {
	l.close(game)
	if l.Ticks+3*l.Script.Ticks() > l.most {
		return errOver
	}
	if *game, err = l.open(l.ctx); err != nil {
		return err
	}
	return l.Script.Play(*game)
}

func (l *learner) run() error {
	if err := cmp.Or(l.renew(&l.game), l.renew(&l.twin)); err != nil {
		return err
	}
	if err := l.boot(); err != nil {
		return err
	}
	for pass := range mostPasses {
		before := l.answers
		if err := l.enter(); err != nil {
			return err
		}
		entered := l.answers
		if _, err := l.tryAll(l.screen.steering(), false); err != nil {
			return err
		}
		if l.isSteered() && (entered > 0 || pass > 0) {
			break
		}
		// A game that takes a move and no start key may be under way already, or may only show its cursor.
		trials := slices.Concat(l.screen.rarer(l.Answers), l.screen.hunt())
		if l.answers == 0 && pass == 1 {
			trials = l.screen.lastResort()
		}
		isFound, err := l.tryAll(trials, true)
		switch {
		case err != nil:
			return err
		case isFound && before > 0 && l.isSteered():
			return nil
		case isFound:
			err = l.wait(transitionTicks)
		case l.answers > 0 && (l.answers == before || l.isSteered()):
			return nil
		case l.answers == 0 && pass == 2:
			l.IsDeaf = true
			return nil
		default:
			err = l.wait(introTicks << (2 * min(pass, 1)))
		}
		if err != nil {
			return err
		}
		clear(l.tried)
	}
	_, err := l.tryAll(l.screen.rarer(l.Answers), false)
	return err
}

// isSteered tells whether the game has answered to something that plays more than it starts.
func (l *learner) isSteered() bool {
	return len(without(l.Answers, startKeys, []string{clicking})) > 0 || slices.Contains(l.suspects, letterArrows[0])
}

// boot waits until the game says that it is ready.
func (l *learner) boot() error {
	for l.Script.Ticks() < mostBootTicks {
		if err := l.wait(bootTicks); err != nil || !l.game.Can(host.Words) {
			return err
		}
		if status, err := l.game.Status(); err != nil || status.Phase != "booting" {
			return l.game.Err()
		}
	}
	return nil
}

// enter goes through the screens that lead into the game.
func (l *learner) enter() error {
	for range mostScreens {
		before, wording := l.seen, l.screen.Wording()
		isAnswered, err := l.tryEach(l.screen.starters(), true, func(Trial) bool { return true })
		if err != nil || !isAnswered {
			return err
		}
		if err := l.wait(transitionTicks); err != nil {
			return err
		}
		if picture.Change(before.image, l.seen.image) < newScreen && slices.Equal(wording, l.screen.Wording()) {
			return nil
		}
		clear(l.tried)
	}
	return nil
}

// tryAll makes the trials that can teach something new, and tells whether one was answered.
func (l *learner) tryAll(trials []Trial, untilAnswered bool) (bool, error) {
	return l.tryEach(trials, untilAnswered, func(trial Trial) bool {
		return trial.Name == clicking || !slices.Contains(l.Answers, trial.Name)
	})
}

func (l *learner) tryEach(trials []Trial, untilAnswered bool, isWanted func(Trial) bool) (isAnswered bool, err error) {
	for _, trial := range trials {
		if l.tried[trial.id] || !isWanted(trial) || slices.Contains(l.avoided, trial.Name) {
			continue
		}
		l.tried[trial.id] = true
		answered, err := l.try(trial)
		if isAnswered = isAnswered || answered; err != nil || answered && untilAnswered {
			return isAnswered, err
		}
	}
	return isAnswered, nil
}

var paused = regexp.MustCompile(`(?i)^\W*(game )?paused?\W*$|\bpaused\b`)

func (l *learner) try(trial Trial) (isAnswered bool, err error) {
	if l.trials++; l.trials > mostTrials || l.answers == mostAnswers {
		return false, errOver
	}
	wasPaused, before := l.screen.Says(paused), len(l.Script)
	differs, err := l.play(trial.Script, trial.placebo())
	if errors.Is(err, host.ErrQuit) && l.twin.Err() == nil {
		l.avoided = append(l.avoided, trial.codes...)
		l.Script = l.Script[:before]
		return false, cmp.Or(l.renew(&l.game), l.renew(&l.twin))
	}
	if err != nil || !differs {
		return false, err
	}
	if l.seen.hasOnlyScrolled(l.other) {
		return false, l.renew(&l.twin)
	}
	if len(trial.codes) > 1 && l.splits < mostSplits && (!l.isSteered() || trial.codes[0] != letterArrows[0]) {
		return l.split(trial, before)
	}
	isPause := !wasPaused && l.screen.Says(paused)
	if isPause {
		l.Script = append(l.Script, trial.Script...)
		err = trial.Script.Play(l.game)
	}
	if err = cmp.Or(err, l.renew(&l.twin)); err != nil {
		return false, err
	}
	if isPause {
		l.avoided = append(l.avoided, trial.codes...)
		return false, l.wait(1)
	}
	l.note(trial)
	return true, nil
}

// split takes back an answered trial of several keys, which starts at index of the script, and tries its parts.
func (l *learner) split(trial Trial, index int) (isAnswered bool, err error) {
	l.splits++
	l.Script = append(l.Script[:index], trial.placebo()...)
	if err = l.renew(&l.game); err != nil {
		return false, err
	}
	if isAnswered, err = l.tryAll(l.screen.parts(trial), false); err != nil || isAnswered {
		return isAnswered, err
	}
	l.splits = mostSplits
	return l.try(trial)
}

func (l *learner) note(trial Trial) {
	l.answers++
	l.Way = slices.Concat(l.Way, trial.Script)
	l.Entered = cmp.Or(l.Entered, l.Script.Ticks())
	l.spots = append(l.spots, trial.spots...)
	if trial.Name == "" {
		l.suspects = including(l.suspects, trial.codes...)
	} else {
		l.Answers = including(l.Answers, trial.Name)
	}
}

// wait lets ticks pass in both copies. If they then differ, an input has taken long to show, or the game does not repeat.
func (l *learner) wait(ticks int) error {
	script := moves.Script{moves.Wait(ticks)}
	if ticks < introTicks || l.answers == 0 {
		l.Way = append(l.Way, script...)
	}
	differs, err := l.play(script, script)
	if err != nil || !differs {
		return err
	}
	if l.trials > 0 {
		if err := l.renew(&l.twin); err != nil {
			return err
		}
		if differs, err = l.play(moves.Script{moves.Wait(1)}, moves.Script{moves.Wait(1)}); err != nil || !differs {
			l.note(Trial{})
			return err
		}
	}
	return l.guess()
}

// guess plays what starts most games, in one whose answers cannot be told from its whims.
func (l *learner) guess() error {
	l.Answers, l.suspects = nil, nil
	for _, trial := range l.screen.starters() {
		l.Script = append(l.Script, trial.Script...)
	}
	return errOver
}

// play gives each copy its script, and tells whether they then differ.
func (l *learner) play(script, placebo moves.Script) (differs bool, err error) {
	if l.Ticks+2*(l.Script.Ticks()+script.Ticks()) > l.most {
		return false, errOver
	}
	l.Script = append(l.Script, script...)
	var otherErr error
	diverge.Together(func() { l.seen, err = impressionAfter(l.game, script) }, func() { l.other, otherErr = impressionAfter(l.twin, placebo) })
	if err = cmp.Or(err, otherErr); err != nil {
		return false, err
	}
	l.screen = l.seen.screen
	return !l.seen.equals(l.other), nil
}
