package planted

import (
	"errors"

	"example.com/framestep/engine"
	"example.com/framestep/internal/explore/moves"
	"example.com/framestep/internal/value"
)

// shop is played with the mouse alone, and names none of its buttons. A sword is forged by striking the
// one anvil of four that glows; a strike on another ruins it.
type shop struct{ bug string }

type shopState struct {
	Gold, Potions int
	Sword         int
}

const bestSword = 9

var (
	buyButton  = engine.Rect{X: 20, Y: 20, Width: 50, Height: 24}
	sellButton = engine.Rect{X: 90, Y: 20, Width: 50, Height: 24}
)

func anvil(index int) engine.Rect {
	return engine.Rect{X: 20 + 75*float64(index), Y: 100, Width: 55, Height: 55}
}

func glowing(sword int) int { return (sword*sword + sword/2 + 1) % 4 }

var shopBugs = []Bug{
	{
		Game: "shop", Name: "debt", Needs: "the mouse: one potion too many", Controls: []string{"Click"}, start: inProcess(newShop),
		Shortest:  moves.Script{click(30, 30, 1), click(30, 30, 1), click(30, 30, 1)},
		invariant: "state => state.gold >= 0", reads: "gold", holds: func(state *value.Object) bool { return state.Get("gold").(float64) >= 0 },
	},
	{
		Game: "shop", Name: "best-sword", Needs: "the mouse: ten strikes on the right anvil", IsDeep: true,
		Controls: []string{"Click"}, Shortest: forgingPath(), start: inProcess(newShop),
	},
}

func forgingPath() (script moves.Script) {
	for sword := range bestSword + 1 {
		script = append(script, click(anvil(glowing(sword)).X+10, 110, 1))
	}
	return script
}

func newShop(bug string) shop { return shop{bug} }

func (shop) Initialize(*engine.Setup[shopState]) (shopState, struct{}, error) {
	return shopState{Gold: 25}, struct{}{}, nil
}

func (g shop) Update(s shopState, frame *engine.Frame) (shopState, error) {
	if !frame.Input.PointerPressed(engine.Primary) {
		return s, nil
	}
	at := frame.Input.Pointer()
	switch {
	case inside(buyButton, at.X, at.Y) && (s.Gold >= 10 || g.bug == "debt" && s.Gold > 0):
		s.Gold, s.Potions = s.Gold-10, s.Potions+1
	case inside(sellButton, at.X, at.Y) && s.Potions > 0:
		s.Gold, s.Potions = s.Gold+10, s.Potions-1
	case inside(anvil(glowing(s.Sword)), at.X, at.Y):
		if s.Sword == bestSword && g.bug == "best-sword" {
			return s, errors.New("there is no name for this sword")
		}
		s.Sword = min(s.Sword+1, bestSword)
	default:
		for index := range 4 {
			if inside(anvil(index), at.X, at.Y) {
				s.Sword = 0
			}
		}
	}
	return s, nil
}

func (shop) Render(s shopState, stage *engine.Stage) error {
	for _, button := range []engine.Rect{buyButton, sellButton, anvil(0), anvil(1), anvil(2), anvil(3)} {
		colour := grey
		if button == anvil(glowing(s.Sword)) {
			colour = red
		}
		stage.Screen.FillRect(button.X, button.Y, button.Width, button.Height, colour)
	}
	stage.Screen.FillRect(160, 20, float64(s.Gold)*4, 8, green)
	stage.Screen.FillRect(160, 36, float64(s.Sword)*12, 8, white)
	return nil
}
