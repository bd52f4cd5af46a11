package game

import (
	"cmp"
	"slices"

	"example.com/framestep/engine"
	"example.com/framestep/engine/portable"
	"example.com/framestep/examples/orbit/camera"
	"example.com/framestep/examples/orbit/flight"
	"example.com/framestep/examples/orbit/space"
	"example.com/framestep/examples/orbit/universe"
)

// pilot is what the keys and the mouse remember.
type pilot struct {
	showsKeys bool
	framing   int
	pointer   engine.Pointer
}

// An action is named after its first code.
var heldCodes = [][]string{
	{"KeyW", "ArrowUp", "LeftY-"}, {"KeyS", "ArrowDown", "LeftY+"}, {"KeyA", "ArrowLeft", "LeftX-"}, {"KeyD", "ArrowRight", "LeftX+"},
	{"KeyQ", "PadLB"}, {"KeyE", "PadRB"}, {"KeyR", "PadRT"}, {"KeyF", "PadLT"},
	{"KeyI"}, {"KeyK"}, {"KeyJ"}, {"KeyL"}, {"KeyU", "Space"}, {"KeyN"},
}

// bearings keep the nose on a direction while their key is down.
var bearings = []struct {
	code      string
	direction func(w *flight.World) space.Vec
}{
	{"Digit1", (*flight.World).Path},
	{"Digit2", func(w *flight.World) space.Vec { return w.Path().Times(-1) }},
	{"Digit3", func(w *flight.World) space.Vec { return w.Ship.Position }},
	{"Digit4", func(w *flight.World) space.Vec { return w.Place().To(w.TargetBody(), w.Time()) }},
}

var commands = []struct {
	code string
	run  func(g *Game, w *flight.World) error
}{
	{"KeyZ", func(_ *Game, w *flight.World) error { return throttle(w, 1) }},
	{"KeyX", func(_ *Game, w *flight.World) error { return throttle(w, 0) }},
	{"KeyY", func(_ *Game, w *flight.World) error { w.SetAssist(!w.Ship.Assist); return nil }},
	{"Period", func(_ *Game, w *flight.World) error { return w.Warp(space.Clamp(w.TimeScale*10, 1, 1e7)) }},
	{"Comma", func(_ *Game, w *flight.World) error { return w.Warp(max(w.TimeScale/10, 1)) }},
	{"KeyT", nextTarget},
	{"KeyG", func(g *Game, w *flight.World) error { w.GoTo(w.TargetBody()); g.Rig.Release(); return nil }},
	{"KeyP", jumpToPad},
	{"Enter", stepOutOrBoard},
	{"KeyV", func(g *Game, w *flight.World) error {
		g.Rig.Release()
		return g.Rig.Flight.SetView(g.Rig.Flight.OtherView(), w)
	}},
	{"KeyO", toggleObservatory},
	{"KeyC", nextFraming},
	{"KeyM", func(g *Game, _ *flight.World) error { return g.Rig.Director.Play(camera.Cutscenes[0].ID) }},
	{"Escape", func(g *Game, _ *flight.World) error { g.Rig.Director.End(camera.Stopped); g.Rig.Release(); return nil }},
	{"KeyH", func(g *Game, _ *flight.World) error { g.showsKeys = !g.showsKeys; return nil }},
	{"Tab", func(g *Game, _ *flight.World) error {
		g.Rig.Chrome, g.Rig.Layers = !g.Rig.Chrome, !g.Rig.Chrome
		return nil
	}},
}

func bindKeys(actions *engine.Actions) {
	for _, codes := range heldCodes {
		actions.BindAnalog(codes[0], codes...)
	}
	for _, bearing := range bearings {
		actions.Bind(bearing.code, bearing.code)
	}
	for _, command := range commands {
		actions.Bind(command.code, command.code)
	}
}

// readInput carries out what was pressed, and gives what is held.
func (g *Game) readInput(w *flight.World, frame *engine.Frame) (stick flight.Controls, err error) {
	input := frame.Input
	for _, command := range commands {
		if input.Pressed(command.code) && command.run(g, w) != nil {
			err = frame.Audio.Play("refused")
		}
	}
	err = cmp.Or(err, g.readMouse(input))
	ahead, right, roll := input.Axis("KeyS", "KeyW"), input.Axis("KeyA", "KeyD"), input.Axis("KeyQ", "KeyE")
	if w.Walker.Active {
		return flight.Controls{Translation: space.Vec{X: roll, Y: input.Value("KeyU"), Z: ahead}, Rotation: space.Vec{Y: right}}, err
	}
	for _, bearing := range bearings {
		if (input.Pressed(bearing.code) || input.Held(bearing.code)) && !w.Ship.Landed {
			w.Point(bearing.direction(w))
		}
	}
	if push := input.Axis("KeyF", "KeyR"); push != 0 {
		err = cmp.Or(err, throttle(w, w.Ship.Throttle+push*frame.Delta/2))
	}
	return flight.Controls{
		Translation: space.Vec{X: input.Axis("KeyJ", "KeyL"), Y: input.Axis("KeyN", "KeyU"), Z: input.Axis("KeyK", "KeyI")},
		Rotation:    space.Vec{X: ahead, Y: right, Z: roll},
	}, err
}

func (g *Game) readMouse(input *engine.Input) (err error) {
	before, now := g.pointer, input.Pointer()
	g.pointer = now
	dx, dy := now.X-before.X, now.Y-before.Y
	isDragged, isFree := before.Held && now.Held && (dx != 0 || dy != 0), g.Rig.Observatory.Body != nil
	if isDragged && isFree {
		err = g.Rig.Observatory.Drag(dx, dy)
	} else if isDragged {
		err = g.Rig.Flight.Drag(dx, dy)
	}
	if _, wheel := input.Wheel(); wheel != 0 && isFree {
		err = g.Rig.Observatory.Dolly(portable.Exp(wheel / 400))
	} else if wheel != 0 {
		g.Rig.Flight.Dolly(portable.Exp(wheel / 400))
	}
	return err
}

func throttle(w *flight.World, level float64) error {
	controls := w.Ship.Controls
	controls.Throttle = space.Clamp(level, 0, 1)
	w.Steer(controls)
	return nil
}

// nextTarget goes through the bodies of this system, and then the three nearest stars.
func nextTarget(g *Game, w *flight.World) error {
	targets := w.Body.Sun().Family()
	near := w.Galaxy.Near(w.Body.Star.Position, 15*space.LightYear)
	for _, star := range near[1:min(len(near), 4)] {
		targets = append(targets, w.Galaxy.System(star))
	}
	next := targets[(slices.Index(targets, w.TargetBody())+1)%len(targets)]
	if w.Target = next.Address; g.Rig.Observatory.Body != nil {
		return g.observe(next, w)
	}
	return nil
}

func jumpToPad(g *Game, w *flight.World) error {
	latitude, longitude := w.Body.Morning(w.Time())
	g.Rig.Release()
	return w.Land(w.Body, latitude, longitude)
}

func stepOutOrBoard(g *Game, w *flight.World) error {
	g.Rig.Flight.Look = camera.Head{}
	if w.Walker.Active {
		return w.Board()
	} else if err := w.StepOut(); err != nil {
		return err
	}
	return w.Warp(1)
}

// observe shows a body in the framing that was chosen last.
func (g *Game) observe(body *universe.Body, w *flight.World) error {
	pose, err := camera.Compose(camera.Compositions[g.framing].ID, body, w.Time())
	return cmp.Or(err, g.Rig.Look(body, pose, g.Rig.Own))
}

func toggleObservatory(g *Game, w *flight.World) error {
	if g.Rig.Observatory.Body == nil {
		return g.observe(w.Body, w)
	}
	g.Rig.Release()
	return nil
}

func nextFraming(g *Game, w *flight.World) error {
	g.framing = (g.framing + 1) % len(camera.Compositions)
	return g.observe(cmp.Or(g.Rig.Observatory.Body, w.Body), w)
}
