package ebiten

import (
	"errors"
	"fmt"
	"image"
	"os"

	"example.com/framestep/internal/goagent/ebitenhost"
	"example.com/framestep/internal/host"
	"github.com/hajimehoshi/ebiten/v2/internal/ui"
)

// steppedEngine implements ebitenhost.Engine.
type steppedEngine struct {
	*ui.Stage
	game *gameForUI
}

var steppedHz float64

// FramestepOffer serves package expose.
func FramestepOffer(kind, name, help string, value any) { ebitenhost.Offer(kind, name, help, value) }

func RunGameWithOptions(game Game, options *RunGameOptions) error {
	defer isRunGameEnded_.Store(true)
	runOptions := toUIRunOptions(options)
	screenTransparent.Store(runOptions.ScreenTransparent)
	engine := steppedEngine{game: newGameForUI(game, runOptions.ScreenTransparent)}
	engine.Stage = ui.NewStage(engine.game, runOptions)
	_, engine.DrawsFinalScreen = game.(FinalScreenDrawer)
	err := ebitenhost.Run(engine, engine.ServeMainThread)
	if errors.Is(err, Termination) {
		return nil
	}
	fmt.Fprintln(os.Stderr, "RunGame returns:", err) // many games drop it
	return err
}

func ActualFPS() float64 { return steppedHz }

func ActualTPS() float64 {
	if tps := TPS(); tps != SyncWithFPS && steppedHz > 0 {
		return float64(tps)
	}
	return steppedHz
}

func (e steppedEngine) Game() any { return e.game.game }

func (e steppedEngine) Open(config host.Config) (window image.Point, hz float64, err error) {
	window, steppedHz, err = e.Stage.Open(config)
	return window, steppedHz, err
}

func (e steppedEngine) Key(name string, isDown bool) {
	if key, isKnown := keyNameToKeyCode(name); isKnown {
		e.SetKey(ui.Key(key), isDown)
	}
}

func (e steppedEngine) Texts() []ebitenhost.Text { return e.game.offscreen.shownTexts() }
