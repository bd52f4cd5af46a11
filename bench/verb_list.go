package main

import (
	"cmp"

	"example.com/framestep"
)

// work is one row of the table of verbs. Each has a tick in it, so that no reading is remembered from the last time.
type work struct {
	name  string
	code  string
	inGo  func(g *framestep.Game) error
	costs costs
}

// costs are what a work cannot do without. The text of a frame's draws is twice as long as that of the state.
type costs struct{ trips, ticks, encodings, decodings, frames, files, videos float64 }

var (
	plain   = costs{trips: 1, ticks: 1}
	whole   = costs{trips: 1, ticks: 1, encodings: 1}
	seen    = costs{trips: 1, ticks: 1, frames: 1}
	written = costs{trips: 1, ticks: 1, frames: 1, files: 1}
	field   = framestep.Region{Rect: framestep.Rect{Width: 640, Height: 360}}
)

func reading[T any](name, code string, needs costs, read func(*framestep.Game) (T, error)) work {
	return work{name, "game.step(); " + code, func(g *framestep.Game) error { return cmp.Or(g.Step(1), errorOf(read(g))) }, needs}
}

func input(name, code string, send func(*framestep.Game) error) work {
	return work{name, code + "; game.step()", func(g *framestep.Game) error { return cmp.Or(send(g), g.Step(1)) }, plain}
}

func errorOf[T any](_ T, err error) error { return err }

type player = *framestep.Game

func frameOf(state framestep.Value) (any, error) { return state.Get("frame").Float(), nil }

// works has every verb but realtime, which lasts as long as it is told to, and reload, which is an open.
var works = []work{
	reading("events", `game.events("sound")`, plain, func(g player) ([]framestep.Event, error) { return g.Events("sound") }),
	{"step", "game.step()", func(g player) error { return g.Step(1) }, plain},
	{"step(100)", "game.step(100)", func(g player) error { return g.Step(100) }, costs{trips: 1, ticks: 100}},
	{"until, 10 ticks", "{ const end = game.state.frame + 10; game.until((s) => s.frame >= end) }", func(g player) error {
		first, err := frame(g)
		return cmp.Or(err, errorOf(g.Until(func(s framestep.Value) (bool, error) { return int(s.Get("frame").Float()) >= first+10, nil })))
	}, costs{trips: 10, ticks: 10}},
	{"sample(10)", "game.sample(10, (s) => s.frame)", func(g player) error { return errorOf(g.Sample(10, frameOf)) }, costs{trips: 10, ticks: 10}},
	reading("settle", "game.settle({ within: 0 })", plain, func(g player) (int, error) { return g.Settle(framestep.WaitOptions{Within: new(0)}) }),

	input("hold, release", `game.hold("ArrowRight"); game.release("ArrowRight")`, func(g player) error {
		return cmp.Or(g.Hold("ArrowRight"), g.Release("ArrowRight"))
	}),
	input("tap", `game.tap("Space")`, func(g player) error { return g.Tap("Space") }),
	input("type", `game.type("a")`, func(g player) error { return g.Type("a") }),
	input("move", "game.move(game.tick % 600, 9)", func(g player) error { return g.Move(float64(g.Tick()%600), 9) }),
	input("moveBy", "game.moveBy(game.tick % 2 ? 1 : -1, 0)", func(g player) error { return g.MoveBy(float64(g.Tick()%2*2-1), 0) }),
	input("click", "game.click(9, 9)", func(g player) error { return g.Click(9, 9) }),
	input("wheel", "game.wheel(0, 100)", func(g player) error { return g.Wheel(0, 100) }),
	input("touch, lift", "game.touch(0, 9, 9); game.lift(0)", func(g player) error { return cmp.Or(g.Touch(0, 9, 9), g.Lift(0)) }),
	input("axis", `game.axis("LeftX", game.tick % 2)`, func(g player) error { return g.Axis("LeftX", float64(g.Tick()%2)) }),

	reading("state, one number", "game.state.frame", plain, frame),
	reading("state, whole", "Object.keys(game.state).length", whole, func(g player) (any, error) {
		state, err := g.State()
		return nil, cmp.Or(err, errorOf(state.Whole()))
	}),
	reading("hash", "game.hash()", whole, player.Hash),
	reading("status", "game.status()", whole, player.Status),
	reading("summary", "game.summary()", whole, player.Summary),
	reading("diagnostics", "game.diagnostics()", plain, player.Diagnostics),
	reading("eval", `game.eval("1")`, plain, func(g player) (framestep.Value, error) { return g.Eval("1") }),
	reading("debug", "game.debug.ping()", plain, func(g player) (framestep.Value, error) { return g.Debug("ping") }),
	reading("help", `game.help("ping")`, plain, func(g player) (string, error) { return g.Help("ping") }),
	reading("scenarios", "game.scenarios()", plain, player.Scenarios),
	reading("scenario", `game.scenario("pen")`, whole, func(g player) (framestep.Status, error) { return g.Scenario("pen") }),
	reading("selfTest", "game.selfTest()", plain, player.SelfTest),
	reading("toPass", `expect(game).toPass("counted")`, plain, func(g player) (framestep.CheckResult, error) { return g.Check("counted") }),
	reading("save", "game.save().length", whole, player.Save),
	reading("save, load", "game.load(game.save())", costs{trips: 2, ticks: 1, encodings: 1, decodings: 1}, func(g player) (any, error) {
		saved, err := g.Save()
		return nil, cmp.Or(err, g.Load(saved))
	}),

	reading("scene", `game.scene("barn")`, plain, func(g player) (framestep.Object, error) { return g.Scene("barn") }),
	reading("camera", "game.camera()", plain, player.Camera),
	reading("project", "game.project({ x: 0, y: 0, z: 0 })", plain, func(g player) (framestep.Projection, error) { return g.Project(framestep.Point{}) }),
	reading("viewport", "game.viewport()", plain, player.Viewport),
	reading("regions", "game.regions()", plain, player.Regions),
	reading("draws", "game.draws().length", costs{trips: 1, ticks: 1, encodings: 2}, player.Draws),
	reading("texts", "game.texts().length", plain, player.Texts),
	reading("toFit", "expect(game).toFit({ x: 0, y: 0, width: 640, height: 360 })", plain, func(g player) (any, error) { return nil, g.Fits(field) }),

	reading("pixel", "game.pixel(9, 9)", seen, func(g player) ([4]int, error) { return g.Pixel(9, 9) }),
	reading("shot", "game.shot()", written, func(g player) (framestep.Shot, error) { return g.Shot("") }),
	{"filmstrip(4)", "game.filmstrip(4, { every: 1 })", func(g player) error {
		return errorOf(g.Filmstrip(4, framestep.FilmstripOptions{Every: 1}))
	}, costs{trips: 4, ticks: 4, frames: 4, files: 4}},
	{"video, 10 ticks", "game.startVideo(); game.step(10); game.stopVideo().bytes", func(g player) error {
		return cmp.Or(g.StartVideo(), g.Step(10), errorOf(g.StopVideo("")))
	}, costs{trips: 10, ticks: 10, frames: 10, videos: 1}},
	{"strobe(12)", "game.strobe(12).text", func(g player) error { return errorOf(g.Strobe(12)) }, costs{trips: 13, ticks: 12, frames: 13, files: 1}},
	{"profile(30)", "game.profile(30).late", func(g player) error { return errorOf(g.Profile(30)) }, costs{trips: 1, ticks: 30, frames: 30}},
}
