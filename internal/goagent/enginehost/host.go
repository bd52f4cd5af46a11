// Package enginehost runs a game of package engine as a host, in the same process.
package enginehost

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"

	"example.com/framestep/engine"
	"example.com/framestep/internal/game/eventlog"
	"example.com/framestep/internal/goagent/goprofile"
	"example.com/framestep/internal/goagent/goverbs"
	"example.com/framestep/internal/goagent/guard"
	"example.com/framestep/internal/goagent/mirror"
	"example.com/framestep/internal/host"
	"github.com/go-json-experiment/json/jsontext"
)

// Host is one engine under framestep's control.
type Host[S, D any] struct {
	// Engine is the engine that it steps.
	Engine *engine.Engine[S, D]

	config  host.Config
	verbs   goverbs.Table
	player  player
	events  eventlog.Queue
	stopped bool             // a tick of this batch has failed, and no more may run
	timer   *goprofile.Timer // nil unless a profile is under way
}

// Start initializes game, with the seed, the ticks and the window of config in place of its own.
func Start[S, D any](game engine.Game[S, D], options engine.Options, config host.Config) (*Host[S, D], error) {
	options.Seed, options.Hz = &config.Seed, cmp.Or(config.Hz, options.Hz)
	options.Window = engine.Size{
		Width:  cmp.Or(float64(config.Width), options.Window.Width),
		Height: cmp.Or(float64(config.Height), options.Window.Height),
		DPR:    cmp.Or(config.DPR, options.Window.DPR),
	}
	e, err := engine.New(game, options)
	if err != nil {
		return nil, err
	}
	clock, err := engine.RateClock(e.Options().Hz)
	if len(config.Deltas) > 0 {
		clock, err = engine.SequenceClock(config.Deltas...)
	}
	if err != nil {
		return nil, err
	}
	e.SetClock(clock)
	h := &Host[S, D]{Engine: e, config: config, player: player{surface: e.Surface()}}
	e.Events().On("", func(event engine.Event) { h.note(event.Kind, event.Data) })
	if err := e.Initialize(); err != nil {
		return nil, goverbs.WithStack(err)
	}
	return h, goverbs.WithStack(guard.Call(h.learnVocabulary))
}

// Info implements host.Host.
func (h *Host[S, D]) Info() host.Info {
	return host.Info{Name: "engine", Abilities: abilities, Window: h.Engine.Viewport().Device, Hz: h.Engine.Options().Hz}
}

var abilities = []host.Ability{
	host.Keyboard, host.Mouse, host.Touch, host.Gamepad, host.Verbs, host.Pictures, host.Layers,
	host.State, host.Words, host.Diagnostics, host.Settled, host.Scene, host.Camera, host.Project,
	host.Viewport, host.Draws, host.Texts, host.Regions, host.Region, host.Names, host.Scenarios, host.Checks, host.Saves,
	host.Controls, host.Profiles,
}

// Do implements host.Host. It allocates nothing for steps in which nothing is emitted.
func (h *Host[S, D]) Do(ctx context.Context, ops []host.Op) (reply host.Reply, err error) {
	h.stopped = false
	for i := 0; i < len(ops) && err == nil; i++ {
		switch op := &ops[i]; op.Kind {
		case host.Step:
			err = h.step(ctx, op.To)
		case host.Send:
			h.player.deliver(op.Input)
		default:
			reply.Results = append(reply.Results, h.answer(op))
		}
	}
	reply.Tick, reply.Events = h.Engine.Frame().Count, h.events.Take()
	return reply, err
}

func (h *Host[S, D]) step(ctx context.Context, to int) error {
	for h.Engine.Frame().Count < to && !h.stopped {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if err := h.runTick(); err != nil {
			h.noteFailure(err)
			h.stopped = h.config.StopOnError
		}
	}
	return nil
}

func (h *Host[S, D]) runTick() error {
	if h.timer != nil {
		return h.timeFrame()
	}
	err := h.Engine.Advance(1)
	if err == nil && h.config.DrawAll {
		_, err = h.Engine.Picture(engine.Composite)
	}
	return err
}

// answer carries out an op that has a result.
func (h *Host[S, D]) answer(op *host.Op) host.Result {
	switch op.Kind {
	case host.Read:
		return goverbs.Result(func() (jsontext.Value, error) { return h.read(op) })
	case host.StartProfile, host.StopProfile:
		return goverbs.Result(func() (jsontext.Value, error) { return h.profile(op.Kind) })
	}
	return h.verbs.Answer(op)
}

type failure struct {
	Message       string
	Source, Stack string `json:",omitzero"`
}

func (h *Host[S, D]) noteFailure(err error) {
	data := failure{Message: fmt.Sprintf("%.10000s", err)}
	if caught, ok := errors.AsType[*engine.PanicError](err); ok {
		data.Source, data.Stack = caught.Source, caught.Stack
	}
	h.note("error", data)
}

// note keeps an event for the next reply.
func (h *Host[S, D]) note(kind string, data any) {
	if h.events.IsFull(kind) {
		return
	}
	text, err := mirror.EncodeEvent(data)
	if err != nil {
		h.noteFailure(fmt.Errorf("the data of a %q event: %w", kind, err))
		return
	}
	h.events.Add(host.Event{Kind: kind, Tick: h.Engine.Frame().Count, Data: text})
}

// Layers are the pictures that a test can ask for by name.
var Layers = map[string]engine.Layer{"stage": engine.StageLayer, "screen": engine.ScreenLayer}

// Picture implements host.Host.
func (h *Host[S, D]) Picture(_ context.Context, name string) (host.Picture, error) {
	layer, known := Layers[name]
	if name == "" {
		layer = engine.Composite
	} else if !known {
		return host.Picture{}, host.Result{
			Error: fmt.Sprintf("the game has no layer %q.", name), Wrong: name, Names: slices.Sorted(maps.Keys(Layers)),
		}.Err()
	}
	drawn, err := h.Engine.Picture(layer)
	if err != nil {
		return host.Picture{}, goverbs.WithStack(err)
	}
	return host.Picture{Image: Straight(drawn)}, nil
}

// Straight gives a copy of picture whose colours are not multiplied by their alpha.
func Straight(picture *image.RGBA) *image.NRGBA {
	pixels := bytes.Clone(picture.Pix)
	for i := 3; i < len(pixels); i += 4 {
		if alpha := pixels[i]; alpha != 255 && alpha != 0 {
			for channel := i - 3; channel < i; channel++ {
				pixels[channel] = uint8(min((int(pixels[channel])*255+int(alpha)/2)/int(alpha), 255))
			}
		}
	}
	return &image.NRGBA{Pix: pixels, Stride: picture.Stride, Rect: picture.Rect}
}

// Close implements host.Host. An engine holds nothing but memory.
func (h *Host[S, D]) Close() error { return nil }
