package framestep

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/host/mailbox"
	"example.com/framestep/internal/suite/inputs"
	"example.com/framestep/internal/verdict"
)

const liveHz = 60

var errNoTwin = errors.New("a live game cannot be replayed")

// attach opens the live game whose mailbox is dir.
func (p *Pool) attach(ctx context.Context, dir string, config host.Config, options Options) (host.Host, error) {
	if options.Hz != 0 && options.Hz != liveHz || options.Deltas != nil {
		return nil, verdict.Inconclusivef("a live game runs on its own clock, and its tick is a sixtieth of a second. Leave out hz and deltas")
	}
	if options.Launch != nil && (len(options.Launch) == 0 || options.Launch[0] == "") {
		return nil, errors.New(`launch names no program. Give one with its arguments, like ["mono", "game.exe"]`)
	}
	const longestTimeout = 24 * 3_600_000
	if err := errors.Join(within("answerTimeout", options.AnswerTimeout, 1, longestTimeout), within("launchTimeout", options.LaunchTimeout, 1, longestTimeout)); err != nil {
		return nil, err
	}
	command, err := options.command(absolute(options.LaunchDir, options.Dir))
	if err != nil {
		return nil, err
	}
	reach := mailbox.Options{
		Reset: options.Reset == nil || *options.Reset, Owner: options.MediaDir,
		AnswerTimeout: time.Duration(options.AnswerTimeout * float64(time.Millisecond)),
		LaunchTimeout: time.Duration(options.LaunchTimeout * float64(time.Millisecond)),
	}
	if options.Launch != nil {
		reach.Launch = mailbox.Command{Args: slices.Concat(options.Launch, options.Args), Dir: command.Dir, Env: options.Env}
	}
	if options.Build != "" {
		if reach.Build = absolute(options.Build, options.Dir); options.Reads != nil {
			inputs.Tree(reach.Build, append(slices.Clip(options.Hide), dir), options.Reads)
		}
	}
	return p.mailboxes.Open(ctx, dir, config, reach)
}

// QuitLaunched ends the live games that framestep has launched for those mailbox targets, or for any if
// there is none. It gives the folders of those that were running.
// It serves framestep's own commands, and may change.
func QuitLaunched(ctx context.Context, targets ...string) ([]string, error) {
	var dirs []string
	for _, target := range targets {
		dirs = append(dirs, absolute(strings.TrimPrefix(target, mailbox.Scheme), ""))
	}
	return mailbox.Quit(ctx, dirs)
}

// IsLive tells whether the game runs on its own clock, so that it cannot be played twice alike.
//
//framestep:go
func (g *Game) IsLive() bool { return g.live != nil }

// Rest lets another runner take a live game until the next call, which attaches again without a reset.
// On any other game it does nothing.
// It serves framestep's own commands, and may change.
//
//framestep:go
func (g *Game) Rest() {
	if g.live != nil {
		g.live.Rest()
	}
}

// holdFrame keeps a live game in one frame, so that the readings that follow agree with each other, until
// the function that it gives is called. Meanwhile a step lasts for one frame.
func (g *Game) holdFrame() (letGo func()) {
	if g.live == nil || g.isHeld {
		return func() {}
	}
	g.isHeld = true
	g.forgetMoment()
	g.live.Hold()
	return func() {
		g.isHeld = false
		g.live.LetGo()
	}
}

// forgetMoment drops what has been read of a live game, which has moved on since.
func (g *Game) forgetMoment() {
	g.states.Leave(false)
	g.pictures = nil
}

// catchUp is flush that also fetches what has happened in a live game since its last answer.
func (g *Game) catchUp() error {
	if g.live == nil || g.isHeld {
		return g.flush()
	}
	_, err := g.do(host.Op{Kind: host.Step, To: g.tick})
	return err
}

// ticksWaited gives the length of a wait that began at tick start and has taken that many steps.
func (g *Game) ticksWaited(start, steps int) int {
	if g.live != nil {
		return g.tick - start
	}
	return steps
}

// advanceLive is advance in one batch, since a live game does not wait between two.
func (g *Game) advanceLive(end int, ops []host.Op) ([]host.Result, error) {
	batch := g.player.Take()
	for g.player.NextRelease(end+1) <= end {
		release := g.player.NextRelease(end)
		g.player.Reach(release)
		batch = append(append(batch, host.Op{Kind: host.Step, To: release}), g.player.Take()...)
	}
	return g.do(append(append(batch, host.Op{Kind: host.Step, To: end}), ops...)...)
}

// postponeReleases keeps the ticks that a live game has run unasked, up to tick now, from cutting a tap short.
func (g *Game) postponeReleases(ops []host.Op, now int) {
	asked := g.tick
	for _, op := range ops {
		asked = max(asked, op.To)
	}
	g.player.Postpone(max(now-asked, 0))
}

// realtimeLive lets a live game run for ms, at the only pace that it has.
func (g *Game) realtimeLive(ms, scale float64) (float64, error) {
	if scale != 1 {
		return 0, g.needSteppedClock("realtime with a scale")
	}
	return 1, g.step(cmp.Or(g.timeline.Reaching(ms), 1), 0)
}

// needSteppedClock refuses a verb that has no meaning on a live game.
func (g *Game) needSteppedClock(verb string) error {
	if g.live == nil {
		return nil
	}
	return verdict.Inconclusivef("%s is not available on the %s host: a live game runs on its own clock", verb, g.host.Info().Name)
}

// HostName is the host of Status, without a call on the game.
//
//framestep:go
func (g *Game) HostName() string { return g.host.Info().Name }
