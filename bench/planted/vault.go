package planted

import (
	"errors"
	"math"

	"example.com/framestep/engine"
	"example.com/framestep/internal/explore/moves"
	"example.com/framestep/internal/value"
)

// vault is a row of rooms, each entered in its middle. One wall has the way on, and the others lead back
// to the first room. The door of every third room opens only with the key that lies in it.
type vault struct{ bug string }

type vaultState struct {
	Room   int
	Player struct{ X, Y float64 }
	HasKey bool
	Frames int
	Torch  float64
}

const walkSpeed = 4

var (
	vaultWays     = []string{"right", "up", "left", "up", "right", "down", "left", "down", "right", "up"}
	vaultControls = []string{"ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Space"}
	vaultKey      = engine.Rect{X: 90, Y: 30, Width: 30, Height: 30}
)

var vaultBugs = []Bug{
	{
		Game: "vault", Name: "last-room", Needs: "ten rooms in order, three of them locked", IsDeep: true,
		Controls: vaultControls, Shortest: vaultPath(10), start: inProcess(newVault),
	},
	{
		Game: "vault", Name: "lost-key", Needs: "Space with the key of the sixth room", IsDeep: true,
		Controls: vaultControls, start: inProcess(newVault),
		Shortest:  append(vaultPath(5), hold("ArrowUp", 8, 0), hold("ArrowLeft", 11, 11), hold("Space", 1, 1)),
		invariant: "state => state.torch >= 0", reads: "torch", holds: func(state *value.Object) bool { return state.Get("torch").(float64) >= 0 },
	},
}

// vaultPath leads through the first rooms.
func vaultPath(rooms int) (script moves.Script) {
	for room, way := range vaultWays[:rooms] {
		ticks := map[string]int{"left": 41, "right": 41, "up": 23, "down": 23}[way]
		if isLocked(room) {
			script = append(script, hold("ArrowUp", 8, 0), hold("ArrowLeft", 11, 11))
			ticks += map[string]int{"left": -11, "right": 11, "up": -8, "down": 8}[way]
		}
		code := map[string]string{"left": "ArrowLeft", "right": "ArrowRight", "up": "ArrowUp", "down": "ArrowDown"}[way]
		script = append(script, hold(code, ticks, ticks))
	}
	return script
}

func isLocked(room int) bool { return room%3 == 2 }

func newVault(bug string) vault { return vault{bug} }

func (s vaultState) entering(room int) vaultState {
	s.Room, s.HasKey, s.Player.X, s.Player.Y = room, false, width/2, height/2
	return s
}

func (vault) Initialize(setup *engine.Setup[vaultState]) (vaultState, struct{}, error) {
	for i, action := range []string{"left", "right", "up", "down", "use"} {
		setup.Actions.Bind(action, vaultControls[i])
	}
	return vaultState{}.entering(0), struct{}{}, nil
}

func (v vault) Update(s vaultState, frame *engine.Frame) (vaultState, error) {
	s.Frames++
	s.Torch = 1 + math.Sin(float64(s.Frames)/7)
	s.Player.X += walkSpeed * frame.Input.Axis("left", "right")
	s.Player.Y += walkSpeed * frame.Input.Axis("up", "down")
	s.HasKey = s.HasKey || isLocked(s.Room) && inside(vaultKey, s.Player.X, s.Player.Y)
	if frame.Input.Pressed("use") && v.bug == "lost-key" && s.Room == 5 && s.HasKey {
		s.Torch = -1
	}
	var way string
	switch {
	case s.Player.X < 0:
		way = "left"
	case s.Player.X > width:
		way = "right"
	case s.Player.Y < 0:
		way = "up"
	case s.Player.Y > height:
		way = "down"
	default:
		return s, nil
	}
	if way != vaultWays[s.Room] || isLocked(s.Room) && !s.HasKey {
		return s.entering(0), nil
	}
	if s.Room == len(vaultWays)-1 && v.bug == "last-room" {
		return s, errors.New("there is no room after the last")
	}
	return s.entering((s.Room + 1) % len(vaultWays)), nil
}

func (vault) Render(s vaultState, stage *engine.Stage) error {
	stage.Screen.FillRect(0, 0, float64(s.Room+1)*30, 4, grey)
	if isLocked(s.Room) && !s.HasKey {
		stage.Screen.FillRect(vaultKey.X, vaultKey.Y, vaultKey.Width, vaultKey.Height, green)
	}
	stage.Screen.FillRect(s.Player.X-4, s.Player.Y-4, 8, 8, white)
	return nil
}
