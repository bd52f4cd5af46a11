package wire

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/verdict"
)

// pipes is taken out of the environment, so that a program that the game starts is not driven too.
var pipes = func() string {
	defer os.Unsetenv(Variable)
	return os.Getenv(Variable)
}()

// IsDriven tells whether framestep has started this program and is waiting for it to call Serve.
func IsDriven() bool { return pipes != "" }

// Serve starts a game with start, and carries out framestep's requests on it until framestep hangs
// up. It then closes the game. The game's own errors go to framestep; the one that Serve returns
// is about the pipes. Steps reach the game one tick at a time, so its Do should not allocate for them.
func Serve(start func(host.Config) (host.Host, error)) error {
	var in, out uintptr
	if _, err := fmt.Sscanf(pipes, "%d,%d", &in, &out); err != nil {
		return fmt.Errorf("%s is %q, so framestep did not start this program", Variable, pipes)
	}
	return serve(inherit(in), inherit(out), start)
}

func serve(in io.Reader, out io.Writer, start func(host.Config) (host.Host, error)) error {
	a := agent{start: start, outbox: newOutbox(out)}
	defer a.close()
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, LongestLine)
	for lines.Scan() {
		var request Request
		if err := Unmarshal(lines.Bytes(), &request); err != nil {
			return fmt.Errorf("framestep sent a line that this agent cannot read: %w", err)
		}
		answer, attachment, err := a.answer(request)
		if err != nil {
			answer.Error, answer.Inconclusive = err.Error(), verdict.Of(err) == verdict.Inconclusive
		}
		answer.Tick = a.tick
		if err := a.outbox.answer(answer, attachment); err != nil {
			return err
		}
	}
	return lines.Err()
}

// agent is the side of the protocol that is inside a Go program.
type agent struct {
	start       func(host.Config) (host.Host, error)
	game        host.Host
	outbox      *outbox
	stopOnError bool

	tick      int
	printed   int64
	hasThrown bool       // in this batch
	one       [1]host.Op // spares each tick an allocation
}

func (a *agent) close() {
	a.outbox.close()
	if a.game != nil {
		_ = a.game.Close() // nobody is left to tell
	}
}

func (a *agent) answer(request Request) (answer Message, attachment []byte, err error) {
	switch {
	case request.Start != nil:
		answer.Hello, err = a.begin(request.Start)
	case a.game == nil:
		err = errors.New("the game has not started")
	case request.Look != nil:
		var taken host.Picture
		if taken, err = a.game.Picture(context.Background(), request.Look.Layer); err == nil {
			attachment = packedRows(taken.Image)
			answer.Picture = &Picture{Format: "rgba", Bytes: len(attachment)}
		}
	default:
		answer.Results, err = a.batch(request.Ops)
	}
	return answer, attachment, err
}

func (a *agent) begin(start *Start) (*Hello, error) {
	if start.Version != Version {
		return &Hello{Version: Version}, nil
	}
	game, err := a.start(start.config())
	if err != nil {
		return nil, err
	}
	a.game, a.stopOnError = game, start.StopOnError
	info := game.Info()
	_, err = a.do(nil)
	return &Hello{Version: Version, Host: info.Name, Abilities: info.Abilities, Width: info.Window.X, Height: info.Window.Y, Hz: info.Hz}, err
}

func (a *agent) batch(ops []host.Op) ([]host.Result, error) {
	var results []host.Result
	a.hasThrown = false
	for i, op := range ops {
		if op.Kind == host.Step {
			if err := a.step(op.To); err != nil {
				return nil, err
			}
			continue
		}
		found, err := a.do(ops[i : i+1])
		if err != nil {
			return nil, err
		}
		results = append(results, found...)
	}
	return results, nil
}

// step runs one tick at a time, so that a hang or a printed line is known by its tick.
func (a *agent) step(to int) error {
	for next := a.tick + 1; next <= to && (!a.stopOnError || !a.hasThrown); next++ {
		a.outbox.beginTick(a.tick)
		a.one[0] = host.Op{Kind: host.Step, To: next}
		if _, err := a.do(a.one[:]); err != nil {
			return err
		}
	}
	return nil
}

func (a *agent) do(ops []host.Op) ([]host.Result, error) {
	reply, err := a.game.Do(context.Background(), ops)
	a.tick = reply.Tick
	for _, event := range reply.Events {
		a.hasThrown = a.hasThrown || event.Kind == "error"
	}
	if printed := printedSoFar(); len(reply.Events) > 0 || printed != a.printed {
		a.outbox.note(Message{Tick: a.tick, Events: reply.Events, Printed: printed}, printed != a.printed)
		a.printed = printed
	}
	return reply.Results, err
}

func packedRows(picture *image.NRGBA) []byte {
	row, height := 4*picture.Rect.Dx(), picture.Rect.Dy()
	if picture.Stride == row {
		return picture.Pix[:row*height]
	}
	packed := make([]byte, 0, row*height)
	for y := range height {
		packed = append(packed, picture.Pix[y*picture.Stride:][:row]...)
	}
	return packed
}
