package main

import (
	"cmp"
	"context"
	"path/filepath"
	"time"

	"example.com/framestep"
)

// libraryWorks are the works of drivers/play.js, on the Go API.
var libraryWorks = map[string]func(game *framestep.Game, count int) error{
	"ticks": (*framestep.Game).Step,
	"read": repeat(func(game *framestep.Game, _ int) error {
		if err := game.Step(1); err != nil {
			return err
		}
		state, err := game.State()
		return cmp.Or(err, state.Get("player", "x").Err())
	}),
	"key": repeat(func(game *framestep.Game, _ int) error {
		return cmp.Or(game.Hold("ArrowRight"), game.Step(1), game.Release("ArrowRight"))
	}),
	"mouse": repeat(func(game *framestep.Game, index int) error {
		return cmp.Or(game.Move(float64(100+index%400), 100), game.Step(1))
	}),
	"picture": repeat(func(game *framestep.Game, _ int) error {
		return cmp.Or(game.Step(1), takePicture(game))
	}),
	"until": func(game *framestep.Game, count int) error {
		first, err := frame(game)
		if err != nil {
			return err
		}
		_, err = game.Until(func(state framestep.Value) (bool, error) {
			return int(state.Get("frame").Float()) >= first+count, nil
		}, framestep.WaitOptions{Within: &count})
		return err
	},
	"sample": func(game *framestep.Game, count int) error {
		_, err := game.Sample(count, func(state framestep.Value) (any, error) {
			return state.Get("player", "x").Float(), nil
		})
		return err
	},
}

func repeat(action func(game *framestep.Game, index int) error) func(*framestep.Game, int) error {
	return func(game *framestep.Game, count int) error {
		for index := range count {
			if err := action(game, index); err != nil {
				return err
			}
		}
		return nil
	}
}

func takePicture(game *framestep.Game) error {
	_, err := game.Shot("")
	return err
}

func frame(game *framestep.Game) (int, error) {
	state, err := game.State()
	return int(state.Get("frame").Float()), err
}

func (b *bench) library() driver {
	return driver{"Go API", func(ctx context.Context, t task) (result, error) {
		game, err := framestep.Open(ctx, filepath.Join(b.Games, t.Page), framestep.Options{
			Width: b.Width, Height: b.Height, Routes: map[string]string{"/three/": b.Three}, State: "() => window.state",
			Offline: true, MediaDir: filepath.Join(b.Scratch, "media"),
		})
		if err != nil {
			return result{}, err
		}
		got, err := measure(game, t)
		return got, cmp.Or(err, game.Close())
	}}
}

func measure(game *framestep.Game, t task) (result, error) {
	if t.Work == "start" {
		frames, err := frame(game)
		return result{Frames: frames, ReadAt: time.Now().UnixMilli()}, err
	}
	work := libraryWorks[t.Work]
	if err := cmp.Or(work(game, t.WarmUp), takePicture(game)); err != nil {
		return result{}, err
	}
	before, err := frame(game)
	if err != nil {
		return result{}, err
	}

	began := time.Now()
	if err := cmp.Or(work(game, t.Count), takePicture(game)); err != nil {
		return result{}, err
	}
	elapsed := time.Since(began)
	after, err := frame(game)
	return result{MS: elapsed.Seconds() * 1000, Frames: after - before}, err
}
