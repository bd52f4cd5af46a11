package program

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"

	"example.com/framestep/internal/eventlog"
	"example.com/framestep/internal/host"
	"example.com/framestep/internal/picture"
	"example.com/framestep/internal/verdict"
	"example.com/framestep/internal/wire"
)

// game is framestep's side of the protocol.
type game struct {
	process *process
	lines   *lineReader
	config  host.Config
	info    host.Info

	tick       int
	isStepping bool // the request under way runs ticks
	hasThrown  bool // in the request under way
	events     eventlog.Queue
	lost       error
}

func newGame(started *process, config host.Config) *game {
	return &game{process: started, config: config, lines: newLineReader(started.answers)}
}

func (g *game) Info() host.Info { return g.info }

func (g *game) start(ctx context.Context, advice string) error {
	answer, _, err := g.exchange(ctx, wire.Request{Start: wire.NewStart(g.config)})
	hello := answer.Hello
	switch {
	case verdict.Of(err) == verdict.Fail:
		return fmt.Errorf("%w\nThe game never answered framestep. %s", err, advice)
	case err != nil:
		return err
	case answer.Error != "":
		return fmt.Errorf("%w%s", errorOf(answer), g.process.output.epitaph(g.log))
	case hello == nil:
		return g.lose(ctx, breach("answered start without a hello"))
	case hello.Version != wire.Version:
		return verdict.Inconclusivef("the game's agent speaks version %d of the protocol, and this framestep speaks version %d. "+
			"Use the same release for both", hello.Version, wire.Version)
	case hello.Host == "" || !(hello.Hz > 0) || min(hello.Width, hello.Height) < 0 || max(hello.Width, hello.Height) > picture.MostPixels:
		return g.lose(ctx, breach("sent a hello without a host, a rate above 0 or a possible size: %+v", *hello))
	}
	g.info = host.Info{Name: hello.Host, Abilities: hello.Abilities, Window: image.Pt(hello.Width, hello.Height), Hz: hello.Hz}
	return nil
}

func errorOf(answer wire.Message) error {
	if answer.Inconclusive {
		return verdict.Inconclusivef("%s", answer.Error)
	}
	return errors.New(answer.Error)
}

func (g *game) Do(ctx context.Context, ops []host.Op) (host.Reply, error) {
	results, err := g.do(ctx, ops)
	return host.Reply{Tick: g.tick, Results: results, Events: g.events.Take()}, err
}

func (g *game) do(ctx context.Context, ops []host.Op) ([]host.Result, error) {
	if len(ops) == 0 {
		return nil, g.lost
	}
	wanted, end := 0, g.tick
	for _, op := range ops {
		switch op.Kind {
		case host.Step:
			end = max(end, op.To)
		case host.Send, host.Reload:
		default:
			wanted++
		}
	}
	g.isStepping, g.hasThrown = end > g.tick, false
	defer func() { g.isStepping = false }()
	answer, _, err := g.exchange(ctx, wire.Request{Ops: ops})
	switch {
	case err != nil:
		return nil, err
	case answer.Error != "":
		g.lost = errorOf(answer)
		return nil, g.lost
	case g.tick > end || g.tick < end && !g.hasThrown:
		return nil, g.lose(ctx, breach("answered at tick %d, not at tick %d", g.tick, end))
	case len(answer.Results) != wanted:
		return nil, g.lose(ctx, breach("sent %d results for %d ops that have one", len(answer.Results), wanted))
	}
	return answer.Results, nil
}

func (g *game) Picture(ctx context.Context, layer string) (host.Picture, error) {
	answer, data, err := g.exchange(ctx, wire.Request{Look: &wire.Look{Layer: layer}})
	window := image.Rectangle{Max: g.info.Window}
	switch {
	case err != nil:
		return host.Picture{}, err
	case answer.Error != "":
		return host.Picture{}, errorOf(answer)
	case answer.Picture == nil:
	case answer.Picture.Format == "rgba" && len(data) == 4*window.Dx()*window.Dy():
		return host.Picture{Image: &image.NRGBA{Pix: data, Stride: 4 * window.Dx(), Rect: window}}, nil
	case answer.Picture.Format == "png":
		if decoded, err := picture.Decode(data); err == nil && decoded.Rect == window {
			return host.Picture{Image: decoded, PNG: data}, nil
		}
	}
	return host.Picture{}, g.lose(ctx, breach("did not answer look with a picture of %d × %d", window.Dx(), window.Dy()))
}

// exchange sends request, and gives the answer with the bytes that follow it. An error loses the game.
func (g *game) exchange(ctx context.Context, request wire.Request) (answer wire.Message, attachment []byte, err error) {
	if g.lost != nil {
		return answer, nil, g.lost
	}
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
		attachment, err = g.readPicture(answer.Picture.Bytes)
	}
	if err != nil {
		return answer, nil, g.lose(ctx, err)
	}
	g.logUpTo(g.process.output.size())
	return answer, attachment, nil
}

func (g *game) receive() (wire.Message, error) {
	var message wire.Message
	line, err := g.lines.next()
	if err != nil {
		return message, err
	}
	if err := wire.Unmarshal(line, &message); err != nil {
		return message, breach("sent a line that is not a message (%s): %s", err, excerpt(line))
	}
	if message.Tick < g.tick || slices.ContainsFunc(message.Events, func(event host.Event) bool { return event.Kind == "" }) {
		return message, breach("sent a tick that has passed, or an event without a kind: %s", excerpt(line))
	}
	if message.Tick > g.tick {
		g.tick = message.Tick
		g.process.progress.Add(1)
	}
	for _, event := range message.Events {
		g.events.Add(event)
		g.hasThrown = g.hasThrown || event.Kind == "error"
	}
	g.logUpTo(message.Printed)
	return message, nil
}

func (g *game) readPicture(size int) ([]byte, error) {
	const fileOverhead = 1 << 20
	if size < 0 || size > 5*g.info.Window.X*g.info.Window.Y+fileOverhead {
		return nil, breach("announced a picture of %d bytes", size)
	}
	data := make([]byte, size)
	_, err := io.ReadFull(g.lines, data)
	return data, err
}

func (g *game) logUpTo(position int64) {
	for line := range g.process.output.take(position) {
		g.log(line)
	}
}

func (g *game) log(line string) {
	data, _ := wire.Marshal(struct {
		Level   string `json:"level"`
		Message string `json:"message"`
	}{"log", line}) // two strings always have a JSON form
	g.events.Add(host.Event{Kind: "log", Tick: g.tick, Data: data})
}

func (g *game) Close() error {
	g.process.close()
	return nil
}
