package record

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/framestep"
	"example.com/framestep/internal/game/journal"
	"example.com/framestep/internal/host"
	"example.com/framestep/internal/record/viewer"
	"github.com/go-json-experiment/json"
	"pgregory.net/rapid"
)

// listener is a game whose state is all the input that it has minded, with the ticks.
type listener struct {
	tick   int
	inputs []host.Input
	heard  []string
	minds  func(host.Input) bool
}

func (l *listener) Info() host.Info {
	return host.Info{Name: "listener", Hz: 60, Window: image.Pt(1, 1), Abilities: []host.Ability{host.Keyboard, host.Mouse, host.Gamepad, host.State, host.Pictures}}
}

func (l *listener) Do(_ context.Context, ops []host.Op) (reply host.Reply, err error) {
	for _, op := range ops {
		switch op.Kind {
		case host.Step:
			l.tick = op.To
		case host.Send:
			if l.inputs = append(l.inputs, *op.Input); l.minds(*op.Input) {
				l.heard = append(l.heard, fmt.Sprint(l.tick, *op.Input))
			}
		default:
			state, _ := json.Marshal(map[string]any{"tick": l.tick, "heard": l.heard})
			reply.Results = append(reply.Results, host.Result{Value: state})
		}
	}
	reply.Tick = l.tick
	return reply, nil
}

func (*listener) Picture(context.Context, string) (host.Picture, error) {
	return host.Picture{Image: image.NewNRGBA(image.Rect(0, 0, 1, 1))}, nil
}

func (*listener) Close() error { return nil }

func (l *listener) open() (*framestep.Game, error) {
	return framestep.OpenHost(context.Background(), "listener", framestep.Options{}, func(host.Config) (host.Host, error) { return l, nil })
}

func opener(minds func(host.Input) bool) Opener {
	return func() (*framestep.Game, error) { return (&listener{minds: minds}).open() }
}

func everything(host.Input) bool { return true }

// at makes the event of a person who does input in the given tick.
func at(tick int, input host.Input) viewer.Event {
	return viewer.Event{Input: input, At: time.Unix(int64(tick), 0)}
}

func perform(l *listener, events []viewer.Event) Take {
	game, _ := l.open()
	hands := newHands(game)
	for hands.waiting = slices.Clone(events); len(hands.waiting) > 0; {
		_ = hands.runTick(time.Unix(int64(game.Tick()), 0))
	}
	return NewTake(game, journal.Position{}, nil)
}

func press(code string, down bool) host.Input {
	if strings.HasPrefix(code, "Mouse") {
		return host.Input{Kind: host.Button, Code: code, Down: down}
	}
	return host.Input{Kind: host.Key, Code: code, Down: down}
}

func TestAnyPlayReplaysWithEveryPressInOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var events []viewer.Event
		var presses []host.Input
		tick, isDown := 0, map[string]bool{}
		for _, deed := range rapid.SliceOf(rapid.SampledFrom([]string{"KeyA", "KeyB", "ShiftLeft", "MouseLeft", "move", "wheel", "wait", "wait"})).Draw(t, "deeds") {
			switch deed {
			case "wait":
				tick++
			case "move", "wheel":
				events = append(events, at(tick, host.Input{Kind: host.InputKind(deed), X: float64(rapid.IntRange(-1, 2).Draw(t, "x"))}))
			default:
				isDown[deed] = !isDown[deed]
				presses, events = append(presses, press(deed, isDown[deed])), append(events, at(tick, press(deed, isDown[deed])))
			}
		}
		game := &listener{minds: everything}
		take := perform(game, events)
		if got := slices.DeleteFunc(game.inputs, func(input host.Input) bool { return !isPress(input) }); !slices.Equal(got, presses) {
			t.Errorf("the game got %v, want %v", got, presses)
		}
		if _, err := take.Confirm(opener(everything)); err != nil {
			t.Error(err)
		}
	})
}

func TestTheFileLeavesOutWhatTheGameDoesNotMind(t *testing.T) {
	events := []viewer.Event{at(3, press("Space", true)), at(3, press("Space", false)), at(3, press("Fn", true)), at(5, press("KeyD", true))}
	for i := range 5 {
		events = append(events, at(10+2*i, host.Input{Kind: host.Move, X: 10.2 + float64(i), Y: 7}))
	}
	events = append(events, at(20, press("MouseLeft", true)), at(24, press("MouseLeft", false)), at(35, press("KeyD", false)), at(40, press("ControlLeft", true)))
	const start = `game.step(3); game.tap("Space"); game.step(2); game.tap("KeyD", {ticks: 30}); `
	for want, minds := range map[string]func(host.Input) bool{
		start + `game.step(13); game.move(14, 7); game.step(2); game.tap("MouseLeft", {ticks: 4}); game.step(21); expect(game.hash())`: func(input host.Input) bool {
			return input.Kind != host.Move && input.Code != "ControlLeft"
		},
		start + `game.step(5); follow(game, path1); game.tap("MouseLeft", {ticks: 4}); game.step(20); game.hold("ControlLeft");`: everything,
		`function follow(game, path) {`: everything,
		`const path1 = [ [10, 7, 2], [11, 7, 2], [12, 7, 2], [13, 7, 2], [14, 7, 2], ];`: everything,
	} {
		path := filepath.Join(t.TempDir(), "a.play.js")
		take, err := perform(&listener{minds: minds}, events).Confirm(opener(minds))
		if err = errors.Join(err, take.Write(path, `"."`)); err != nil {
			t.Fatal(err)
		}
		if file, _ := os.ReadFile(path); !strings.Contains(strings.Join(strings.Fields(string(file)), " "), want) {
			t.Errorf("the file lacks %s:\n%s", want, file)
		}
	}
}

func TestAReplayThatDiffersIsReported(t *testing.T) {
	take := perform(&listener{minds: everything}, []viewer.Event{at(3, press("Space", true))})
	if _, err := take.Confirm(opener(func(host.Input) bool { return false })); !errors.Is(err, ErrDiffers) {
		t.Errorf("the error is %v", err)
	}
}
