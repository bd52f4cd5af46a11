package program

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/host/wirehost"
	"example.com/framestep/internal/verdict"
	"example.com/framestep/internal/wire"
)

// game is a client of the protocol whose link is the pipes of a process.
type game struct {
	*wirehost.Client
	process *process
	lines   *lineReader
	config  host.Config
	banner  *regexp.Regexp
}

func newGame(started *process, config host.Config, banner *regexp.Regexp) *game {
	g := &game{process: started, config: config, banner: banner, lines: newLineReader(started)}
	g.Client = wirehost.New(g)
	return g
}

func (g *game) start(ctx context.Context, advice string) error {
	switch err := g.Start(ctx, g.config); {
	case errors.As(err, new(wirehost.RefusalError)):
		return fmt.Errorf("%w%s", err, g.process.output.epitaph(g.Log))
	case verdict.Of(err) == verdict.Fail:
		return fmt.Errorf("%w\nThe game never answered framestep. %s", err, advice)
	default:
		return err
	}
}

// Hurry implements host.Hurried.
func (g *game) Hurry(seconds float64) { g.process.cpuLimit.Store(&seconds) }

// Exchange implements wirehost.Link.
func (g *game) Exchange(ctx context.Context, request wire.Request) (answer wire.Message, attachment []byte, err error) {
	line, err := wire.Marshal(request)
	if err != nil {
		return answer, nil, err
	}
	defer context.AfterFunc(ctx, func() { g.process.end(errClosed) })()
	g.process.progress.Add(1)
	g.process.isWorking.Store(true)
	defer g.process.isWorking.Store(false)

	_, _ = g.process.requests.Write(line) // if the game has gone, what it wrote before says more
	for answer.More = true; answer.More && err == nil; {
		answer, err = g.receive()
	}
	if err == nil && answer.Picture != nil {
		attachment, err = g.readPicture(answer.Picture)
	}
	if err == nil {
		g.logUpTo(g.process.output.size())
	}
	return answer, attachment, err
}

func (g *game) receive() (wire.Message, error) {
	line, err := g.lines.next()
	if err != nil {
		return wire.Message{}, err
	}
	before := g.Tick
	message, err := g.Hear(line)
	if err != nil {
		return message, err
	}
	if g.Tick > before {
		g.process.progress.Add(1)
	}
	g.logUpTo(message.Printed)
	return message, nil
}

func (g *game) readPicture(announced *wire.Picture) ([]byte, error) {
	if err := g.CheckPicture(announced); err != nil {
		return nil, err
	}
	data := make([]byte, announced.Bytes)
	_, err := io.ReadFull(g.lines, data)
	return data, err
}

func (g *game) logUpTo(position int64) {
	for line := range g.process.output.take(position) {
		if g.Tick > 0 || g.banner == nil || !g.banner.MatchString(line) {
			g.Log(line)
		}
	}
}

func (g *game) Close() error {
	g.process.close()
	return nil
}
