package planted

import (
	"errors"
	"math"

	"example.com/framestep/engine"
	"example.com/framestep/internal/explore/moves"
	"example.com/framestep/internal/value"
)

// runner is a track with a pit every few steps. A fall leads back to the start.
type runner struct{ bug string }

type runnerState struct {
	X, Y, VY float64
	Falls    int
	Stamina  int
}

const (
	runSpeed, jumpSpeed = 4, 8
	pitEvery, pitWidth  = 160, 32
	trackEnd            = 8 * pitEvery
	fullStamina         = 3
)

var runnerControls = []string{"ArrowLeft", "ArrowRight", "Space", "KeyX", "ArrowDown"}

var runnerBugs = []Bug{
	{
		Game: "runner", Name: "finish", Needs: "eight pits jumped in a row", IsDeep: true,
		Controls: runnerControls, Shortest: runnerPath(), start: inProcess(newRunner),
	},
	{
		Game: "runner", Name: "jump-dash", Needs: "two keys on one tick",
		Controls: runnerControls, Shortest: moves.Script{hold("Space", 1, 0), hold("KeyX", 1, 1)}, start: inProcess(newRunner),
	},
	{
		Game: "runner", Name: "stamina", Needs: "a fourth dash while crouching", Controls: runnerControls, start: inProcess(newRunner),
		Shortest:  moves.Script{hold("ArrowDown", 4, 0), hold("KeyX", 1, 1), hold("KeyX", 1, 1), hold("KeyX", 1, 1), hold("KeyX", 1, 1)},
		invariant: "state => state.stamina >= 0", reads: "stamina", holds: func(state *value.Object) bool { return state.Get("stamina").(float64) >= 0 },
	},
}

func runnerPath() moves.Script {
	script := moves.Script{hold("ArrowRight", trackEnd/runSpeed, 28)}
	for range trackEnd / pitEvery {
		script = append(script, hold("Space", 1, pitEvery/runSpeed))
	}
	return script.Until(trackEnd / runSpeed)
}

func newRunner(bug string) runner { return runner{bug} }

func (runner) Initialize(setup *engine.Setup[runnerState]) (runnerState, struct{}, error) {
	for i, action := range []string{"left", "right", "jump", "dash", "crouch"} {
		setup.Actions.Bind(action, runnerControls[i])
	}
	return runnerState{Stamina: fullStamina}, struct{}{}, nil
}

func (r runner) Update(s runnerState, frame *engine.Frame) (runnerState, error) {
	jumps, dashes := frame.Input.Pressed("jump") && s.Y == 0, frame.Input.Pressed("dash")
	if jumps && dashes && r.bug == "jump-dash" {
		return s, errors.New("two animations start at once")
	}
	if jumps {
		s.VY, s.Stamina = jumpSpeed, fullStamina
	}
	if dashes && (s.Stamina > 0 || r.bug == "stamina" && frame.Input.Held("crouch")) {
		s.Stamina--
	}
	s.X = max(s.X+runSpeed*frame.Input.Axis("left", "right"), 0)
	if s.Y, s.VY = s.Y+s.VY, s.VY-1; s.Y <= 0 {
		s.Y, s.VY = 0, 0
	}
	switch {
	case s.X >= trackEnd && r.bug == "finish":
		return s, errors.New("the finish has no next level")
	case s.X >= trackEnd:
		s.X = 0
	case s.Y == 0 && math.Mod(s.X, pitEvery) >= pitEvery-pitWidth:
		s.X, s.Falls = 0, s.Falls+1
	}
	return s, nil
}

func (runner) Render(s runnerState, stage *engine.Stage) error {
	for x := -math.Mod(s.X, pitEvery); x < width; x += pitEvery {
		stage.Screen.FillRect(x+20, 140, pitEvery-pitWidth, 40, grey)
	}
	stage.Screen.FillRect(16, 132-s.Y, 8, 8, white)
	stage.Screen.FillRect(4, 4, float64(s.Stamina)*10, 4, green)
	return nil
}
