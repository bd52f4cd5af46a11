package fuzz

import (
	"cmp"
	"context"
	"math/rand/v2"

	"example.com/framestep/internal/explore/finding"
	"example.com/framestep/internal/explore/learn"
	"example.com/framestep/internal/explore/moves"
	"example.com/framestep/internal/host"
	"example.com/framestep/internal/value"
)

const (
	screenEvery  = 240
	pictureEvery = 60
	closeEvery   = 4
)

// episode is one game: the way to a cell, and random play from there. All that decides its course is
// fixed before it starts, so it is the same whenever it runs.
type episode struct {
	prefix moves.Script
	// sum is that of the state at the end of the prefix, or 0 if it is not known.
	sum uint64
	// opening is played and watched before the random moves.
	opening moves.Script
	// goal, unless it is 0, is a feature without which there is no going on after the opening.
	goal uint64
	// It ends after patience ticks with nothing new, or at the tick most.
	patience, most int

	random    *rand.Rand
	lesson    learn.Lesson
	finds     moves.Script
	insight   *insight
	isNew     func(uint64) bool
	isHurried bool
	isThrifty bool // of games and input, since they cost more than ticks
}

// outcome is what an episode, or the learning of the controls, has come to.
type outcome struct {
	err   error
	ticks int
	run   *run
	// strayed is a prefix that did not lead to the state that it led to before.
	strayed moves.Script
	lesson  *learn.Lesson
}

func (e episode) play(ctx context.Context, subject finding.Subject, invariants []Invariant) (o outcome) {
	r, err := startRun(ctx, subject, invariants, e.isHurried)
	if err != nil {
		return outcome{err: err}
	}
	defer r.close()
	o.run, o.err = r, r.retrace(e.prefix)
	r.seen = newObserver(e.insight, e.isNew)
	if o.err == nil && !r.isOver {
		moment, err := r.game.Moment(stateBudget)
		state, unread := value.Decode(moment.State)
		if unread == nil {
			if r.seen.seeState(state, r.ticks()); e.sum != 0 && e.sum != r.seen.state.sum {
				o.strayed = e.prefix
			}
		}
		if o.err = r.conclude(err); o.err == nil {
			o.err = e.wander(r, unread != nil || e.insight.isMute)
		}
	}
	o.ticks = r.ticks()
	return o
}

func (e episode) wander(r *run, needsPictures bool) error {
	player := learn.Player{Lesson: e.lesson, Random: e.random, Favourites: e.finds, IsUnhurried: e.isThrifty}
	every := screenEvery
	if needsPictures = needsPictures && r.game.Can(host.Pictures); needsPictures {
		every = pictureEvery
	}
	if err := r.play(e.opening.Until(e.most)); err != nil || e.goal != 0 && !r.seen.sighted[e.goal] {
		return err
	}
	r.seen.novelAt = r.ticks()
	for lookAt := 0; !r.isOver && r.ticks() < min(e.most, r.seen.novelAt+e.patience); {
		if r.ticks() >= lookAt {
			screen, err := look(r, needsPictures)
			if err = r.conclude(err); err != nil || r.isOver {
				return err
			}
			player.See(screen)
			if lookAt = r.ticks() + every; needsPictures && r.ticks()-r.seen.novelAt < pictureEvery {
				lookAt = r.ticks() + closeEvery // the next move is the likeliest to lead further
			}
		}
		if err := r.play(player.Next().Until(e.most - r.ticks())); err != nil {
			return err
		}
		// What follows a broken invariant is a state that the game should not have.
		for _, v := range r.vigils {
			r.isOver = r.isOver || v.isBroken && len(r.vigils) == 1
		}
	}
	return nil
}

func look(r *run, atPicture bool) (learn.Screen, error) {
	screen, err := learn.ReadScreen(r.game)
	for _, words := range screen.Wording() {
		r.seen.seeWords("text", words, r.ticks())
	}
	if err != nil || !atPicture {
		return screen, err
	}
	picture, untaken := r.game.Image()
	if untaken == nil {
		r.seen.seePicture(picture, screen.StageIn(picture.Rect), r.ticks())
	}
	return screen, cmp.Or(err, untaken)
}
