package mailbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"time"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/host/wirehost"
	"example.com/framestep/internal/verdict"
	"example.com/framestep/internal/wire"
)

// game is a client of the protocol whose link is a mailbox. It is a [host.Live].
type game struct {
	*wirehost.Client
	pool    *Pool
	dir     string
	config  host.Config
	options Options
	link    *link

	seat    *seat // nil while it rests
	isLost  bool
	replied int           // the tick of the last reply, which steps count from
	timeout time.Duration // of the request under way
	resets  bool          // at the next start
	holds   bool
	isHeld  bool // the agent has been told to hold
}

func newGame(pool *Pool, dir string, config host.Config, options Options) *game {
	g := &game{pool: pool, dir: dir, config: config, options: options, resets: options.Reset}
	g.Client = wirehost.New(g)
	return g
}

func (g *game) sit(ctx context.Context) (err error) {
	g.seat, err = g.pool.take(ctx, g.dir, g.options.Owner)
	return err
}

func (g *game) open(ctx context.Context) error {
	agent, isNew, err := g.pool.findAgent(ctx, g.dir, g.options)
	if err != nil {
		return err
	}
	timeout := g.options.AnswerTimeout
	if isNew { // a game may load for a long time in one of its first frames
		timeout = max(timeout, g.options.LaunchTimeout)
	} else if g.seat.silences >= 2 { // the rest of a long suite must not wait for a game that stays frozen
		timeout /= 20
	}
	if err := g.attach(ctx, agent, timeout); err != nil {
		return err
	}
	g.seat.silences = 0
	return g.checkWindow()
}

func (g *game) attach(ctx context.Context, agent announcement, timeout time.Duration) (err error) {
	trimLog(g.dir)
	g.detach()
	if g.link, err = newLink(g.dir, agent); err != nil {
		return verdict.Inconclusivef("cannot write to the mailbox: %w", err)
	}
	g.timeout = timeout
	err = g.Start(ctx, g.config)
	g.timeout, g.resets = g.options.AnswerTimeout, false
	if err == nil && !g.Info().IsLive {
		return wirehost.Breach("sent a hello without live")
	}
	return err
}

// checkWindow refuses to go on in another window than the test has asked for.
func (g *game) checkWindow() error {
	ratio := cmp.Or(g.config.DPR, 1)
	asked := image.Pt(int(math.Round(float64(g.config.Width)*ratio)), int(math.Round(float64(g.config.Height)*ratio)))
	if window := g.Info().Window; asked.X != 0 && asked.X != window.X || asked.Y != 0 && asked.Y != window.Y {
		return verdict.Inconclusivef("the live game's window is %d × %d, which width, height and dpr do not give. "+
			"Leave them out, or have the game's reset follow agent.Settings", window.X, window.Y)
	}
	return nil
}

// wake ends a rest. If another runner has had the game meanwhile, it attaches again, without a reset.
func (g *game) wake(ctx context.Context) error {
	if g.seat != nil || g.isLost {
		return nil
	}
	if err := g.sit(ctx); err != nil {
		return err
	}
	agent, isRunning := runningAgent(g.dir)
	switch {
	case !isRunning:
		return g.Lose(ctx, errEnded)
	case agent.Boot != g.link.agent.Boot:
		g.Log("framestep: the game has been started again since the last call")
	case g.link.lease.isHeld():
		return nil
	default:
		g.Log("framestep: another runner has had the game since the last call")
	}
	return g.attach(ctx, agent, g.options.AnswerTimeout)
}

// Do implements host.Host.
func (g *game) Do(ctx context.Context, ops []host.Op) (host.Reply, error) {
	if err := g.wake(ctx); err != nil {
		return host.Reply{Tick: g.replied}, err
	}
	reply, err := g.Client.Do(ctx, ops)
	g.replied = reply.Tick
	return reply, err
}

// Picture implements host.Host.
func (g *game) Picture(ctx context.Context, layer string) (host.Picture, error) {
	if err := g.wake(ctx); err != nil {
		return host.Picture{}, err
	}
	return g.Client.Picture(ctx, layer)
}

// Exchange implements wirehost.Link.
func (g *game) Exchange(ctx context.Context, request wire.Request) (answer wire.Message, attachment []byte, err error) {
	command := envelope{From: g.replied, Hold: g.holds, Request: request}
	if request.Start != nil {
		command.From, command.Reset = g.Tick, &g.resets
	}
	g.isHeld = g.holds
	line, mark, err := g.link.ask(ctx, command, g.timeout)
	if err != nil {
		return answer, nil, err
	}
	if mark.Inconclusive { // it may come from an agent that counts other ticks
		return answer, nil, verdict.Inconclusivef("%s", mark.Error)
	}
	if answer, err = g.Hear(line); err != nil || answer.Picture == nil {
		return answer, nil, err
	}
	if err := g.CheckPicture(answer.Picture); err != nil {
		return answer, nil, err
	}
	attachment, err = g.link.takePicture(mark.Picture.File, answer.Picture.Bytes)
	return answer, attachment, err
}

// Lose implements wirehost.Link. It lets go of the game, and leaves it running if it is.
func (g *game) Lose(_ context.Context, failure error) error {
	g.isLost = true
	g.detach()
	if errors.Is(failure, errNoAnswer) {
		g.seat.silences++
	}
	if errors.Is(failure, errEnded) && recordOf(g.dir).Game.PID == g.link.agent.PID {
		return fmt.Errorf("%w%s", failure, lastOutput(g.dir))
	}
	return failure
}

// Hold implements host.Live.
func (g *game) Hold() { g.holds = true }

// LetGo implements host.Live. It does not wait for the answer.
func (g *game) LetGo() {
	if g.isHeld && !g.isLost {
		// If this is lost, the next command lets go.
		_ = g.link.post(g.link.address(envelope{Request: wire.Request{Ops: []host.Op{}}}))
	}
	g.holds, g.isHeld = false, false
}

// Rest implements host.Live.
func (g *game) Rest() { g.stand(false) }

func (g *game) stand(isLingering bool) {
	if g.seat != nil {
		g.pool.leave(g.seat, isLingering)
		g.seat = nil
	}
}

func (g *game) detach() {
	if g.link != nil {
		g.link.lease.end()
	}
}

// Close detaches. The game runs on.
func (g *game) Close() error {
	g.isLost = true
	g.detach()
	g.stand(true)
	return nil
}
