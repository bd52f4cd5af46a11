// Package wirehost is framestep's side of the wire protocol, whatever carries the lines.
package wirehost

import (
	"context"
	"fmt"
	"image"
	"slices"

	"example.com/framestep/internal/game/eventlog"
	"example.com/framestep/internal/host"
	"example.com/framestep/internal/media/picture"
	"example.com/framestep/internal/verdict"
	"example.com/framestep/internal/wire"
)

// Link carries lines between a Client and an agent.
type Link interface {
	// Exchange sends request, gives each line that comes back to [Client.Hear], and returns the answer
	// with the bytes of its picture.
	Exchange(ctx context.Context, request wire.Request) (answer wire.Message, attachment []byte, err error)
	// Lose gives the game up after a failed exchange or a [BreachError], and says why it was lost.
	Lose(ctx context.Context, failure error) error
}

// Client is a [host.Host] but for Close, which belongs to its link.
type Client struct {
	// Tick is the last one that the agent has named.
	Tick int
	// IsStepping says that the request under way runs ticks.
	IsStepping bool

	link      Link
	info      host.Info
	hasThrown bool // in the request under way
	events    eventlog.Queue
	lost      error
}

// New makes a client. Its first call must be Start.
func New(link Link) *Client { return &Client{link: link} }

// Info implements host.Host.
func (c *Client) Info() host.Info { return c.info }

// Start greets the agent. A failure that the agent itself reports is a [RefusalError].
func (c *Client) Start(ctx context.Context, config host.Config) error {
	answer, _, err := c.exchange(ctx, wire.Request{Start: wire.NewStart(config)})
	hello := answer.Hello
	switch {
	case err != nil:
		return err
	case answer.Error != "":
		return errorOf(answer)
	case hello == nil:
		return c.lose(ctx, Breach("answered start without a hello"))
	case hello.Version != wire.Version:
		return verdict.Inconclusivef("the game's agent speaks version %d of the protocol, and this framestep speaks version %d. "+
			"Use the same release for both", hello.Version, wire.Version)
	case hello.Host == "" || !(hello.Hz > 0) || min(hello.Width, hello.Height) < 0 || max(hello.Width, hello.Height) > picture.MostPixels:
		return c.lose(ctx, Breach("sent a hello without a host, a rate above 0 or a possible size: %+v", *hello))
	}
	c.info = host.Info{
		Name: hello.Host, Abilities: hello.Abilities, Window: image.Pt(hello.Width, hello.Height), Hz: hello.Hz, IsLive: hello.Live,
	}
	return nil
}

func errorOf(answer wire.Message) error {
	if answer.Inconclusive {
		return verdict.Mark(verdict.ErrInconclusive, RefusalError(answer.Error))
	}
	return RefusalError(answer.Error)
}

// Do implements host.Host.
func (c *Client) Do(ctx context.Context, ops []host.Op) (host.Reply, error) {
	results, err := c.do(ctx, ops)
	return host.Reply{Tick: c.Tick, Results: results, Events: c.events.Take()}, err
}

func (c *Client) do(ctx context.Context, ops []host.Op) ([]host.Result, error) {
	if len(ops) == 0 {
		return nil, c.lost
	}
	wanted, end := 0, c.Tick
	for _, op := range ops {
		switch op.Kind {
		case host.Step:
			end = max(end, op.To)
		case host.Send, host.Reload:
		default:
			wanted++
		}
	}
	c.IsStepping, c.hasThrown = end > c.Tick, false
	defer func() { c.IsStepping = false }()
	answer, _, err := c.exchange(ctx, wire.Request{Ops: ops})
	switch {
	case err != nil:
		return nil, err
	case answer.Quit:
		c.lost = fmt.Errorf("at tick %d %w", c.Tick, host.ErrQuit)
		return nil, c.lost
	case answer.Error != "":
		c.lost = errorOf(answer)
		return nil, c.lost
	case !c.info.IsLive && (c.Tick > end || c.Tick < end && !c.hasThrown):
		return nil, c.lose(ctx, Breach("answered at tick %d, not at tick %d", c.Tick, end))
	case len(answer.Results) != wanted:
		return nil, c.lose(ctx, Breach("sent %d results for %d ops that have one", len(answer.Results), wanted))
	}
	return answer.Results, nil
}

// Picture implements host.Host.
func (c *Client) Picture(ctx context.Context, layer string) (host.Picture, error) {
	answer, data, err := c.exchange(ctx, wire.Request{Look: &wire.Look{Layer: layer}})
	window := image.Rectangle{Max: c.info.Window}
	switch {
	case err != nil:
		return host.Picture{}, err
	case answer.Error != "":
		return host.Picture{}, errorOf(answer)
	case answer.Picture == nil:
	case answer.Picture.Format == "rgba" && len(data) == 4*window.Dx()*window.Dy():
		return host.Picture{Image: &image.NRGBA{Pix: data, Stride: 4 * window.Dx(), Rect: window}}, nil
	case answer.Picture.Format == "frame" && len(data) == frameBytes(answer.Picture):
		size, part := image.Rect(0, 0, answer.Picture.Width, answer.Picture.Height), answer.Picture.Part
		frame := &image.RGBA{Pix: data, Stride: 4 * size.Dx(), Rect: size}
		return host.Picture{Image: picture.Place(frame, image.Rect(part[0], part[1], part[0]+part[2], part[1]+part[3]), window, layer == "")}, nil
	case answer.Picture.Format == "png":
		if decoded, err := picture.Decode(data); err == nil && decoded.Rect == window {
			return host.Picture{Image: decoded, PNG: data}, nil
		}
	}
	return host.Picture{}, c.lose(ctx, Breach("did not answer look with a picture of %d × %d", window.Dx(), window.Dy()))
}

// exchange gives the answer to request. An error loses the game.
func (c *Client) exchange(ctx context.Context, request wire.Request) (wire.Message, []byte, error) {
	if c.lost != nil {
		return wire.Message{}, nil, c.lost
	}
	answer, attachment, err := c.link.Exchange(ctx, request)
	if err != nil {
		return answer, nil, c.lose(ctx, err)
	}
	return answer, attachment, nil
}

func (c *Client) lose(ctx context.Context, failure error) error {
	c.lost = c.link.Lose(ctx, failure)
	return c.lost
}

// Hear reads a line from the agent, and takes in its tick and its events.
func (c *Client) Hear(line []byte) (wire.Message, error) {
	var message wire.Message
	if err := wire.Unmarshal(line, &message); err != nil {
		return message, Breach("sent a line that is not a message (%s): %s", err, Excerpt(line))
	}
	if message.Tick < c.Tick || slices.ContainsFunc(message.Events, func(event host.Event) bool { return event.Kind == "" }) {
		return message, Breach("sent a tick that has passed, or an event without a kind: %s", Excerpt(line))
	}
	c.Tick = message.Tick
	for _, event := range message.Events {
		c.events.Add(event)
		c.hasThrown = c.hasThrown || event.Kind == "error"
	}
	return message, nil
}

// CheckPicture refuses an announcement of more bytes than a picture of the window can take.
func (c *Client) CheckPicture(announced *wire.Picture) error {
	const fileOverhead = 1 << 20
	if announced.Bytes < 0 || announced.Bytes > max(5*c.info.Window.X*c.info.Window.Y+fileOverhead, frameBytes(announced)) {
		return Breach("announced a picture of %d bytes", announced.Bytes)
	}
	return nil
}

// frameBytes gives the length of a frame, or −1 if its size is not possible.
func frameBytes(announced *wire.Picture) int {
	if min(announced.Width, announced.Height) < 1 || max(announced.Width, announced.Height) > picture.MostPixels {
		return -1
	}
	return 4 * announced.Width * announced.Height
}

// Log adds a line that the game has printed to the events.
func (c *Client) Log(line string) {
	data, _ := wire.Marshal(struct {
		Level   string `json:"level"`
		Message string `json:"message"`
	}{"log", line}) // two strings always have a JSON form
	c.events.Add(host.Event{Kind: "log", Tick: c.Tick, Data: data})
}
