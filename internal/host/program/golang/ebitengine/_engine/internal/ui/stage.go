package ui

import (
	"cmp"
	"image"
	"math"
	"os"
	"strconv"

	"example.com/framestep/internal/goagent/ebitenhost"
	"example.com/framestep/internal/goagent/gametime"
	"example.com/framestep/internal/host"
	"github.com/hajimehoshi/ebiten/v2/internal/atlas"
	"github.com/hajimehoshi/ebiten/v2/internal/clock"
	"github.com/hajimehoshi/ebiten/v2/internal/gamepad"
	"github.com/hajimehoshi/ebiten/v2/internal/graphics"
	"github.com/hajimehoshi/ebiten/v2/internal/graphicsdriver"
	"github.com/hajimehoshi/ebiten/v2/internal/hook"
	"github.com/hajimehoshi/ebiten/v2/internal/thread"
)

// desktop is the same on every machine.
type desktop struct{ scale float64 }

func (d desktop) deviceScaleFactor() float64         { return d.scale }
func (desktop) outsideSize() (width, height float64) { return 1920, 1080 }

var stageMonitor = func() *Monitor {
	scale, _ := strconv.ParseFloat(os.Getenv(ebitenhost.DPRVariable), 64) // without one it is 1
	return &Monitor{virtual: desktop{cmp.Or(scale, 1)}}
}()

func (u *UserInterface) Monitor() *Monitor {
	if u != theUI {
		return u.realMonitor()
	}
	return stageMonitor
}

func (u *UserInterface) AppendMonitors(monitors []*Monitor) []*Monitor {
	return append(monitors, stageMonitor)
}

// Stage takes the place of the window, and runs a frame when it is told to. Between two it stays inside
// the next, so that a verb or another goroutine can read an image.
type Stage struct {
	stageWindow
	stageDevices
	// DrawsFinalScreen says that the game has its own way from its screen to the window.
	DrawsFinalScreen bool

	config  host.Config
	driver  *putOffDriver
	window  image.Point // in device pixels
	shown   *Image      // the real window's pixels, if it is to be seen
	tps     int         // at which there is one update in a tick
	owed    int         // updates, in units of 1 / tps
	isStale bool        // the window's image is behind the game's screen
}

// NewStage must be called on the main thread.
func NewStage(game Game, options *RunOptions) *Stage {
	s := &Stage{driver: &putOffDriver{painter: newPainter(options)}}
	s.cursorMode, s.isFullscreen = theUI.getInitCursorMode(), theUI.isInitFullscreen()
	s.size.X, s.size.Y = theUI.Window().Size()
	theUI.mainThread, theUI.graphicsDriver, theUI.context = thread.NewNoopThread(), s.driver, newContext(game, options.ScreenTransparent)
	theUI.setGraphicsLibrary(GraphicsLibraryOpenGL)
	return s
}

// ServeMainThread does the work that needs it.
func (s *Stage) ServeMainThread(stop <-chan struct{}) {
	s.driver.painter.serve(stop)
	theUI.setRunningBackend(nil)
	theUI.setTerminated()
}

func (s *Stage) Open(config host.Config) (window image.Point, hz float64, err error) {
	s.config, s.size = config, image.Pt(cmp.Or(config.Width, s.size.X), cmp.Or(config.Height, s.size.Y))
	scale := stageMonitor.DeviceScaleFactor()
	s.window = image.Pt(int(math.Round(float64(s.size.X)*scale)), int(math.Round(float64(s.size.Y)*scale)))
	if config.Hz > 0 && clock.TPS() > 0 {
		clock.SetTPS(max(int(math.Round(config.Hz)), 1))
	}
	if s.tps = clock.TPS(); s.tps <= 0 {
		s.tps = clock.DefaultTPS
	}
	if config.Headed {
		s.driver.painter.shownSize, s.shown = s.window, theUI.NewImage(s.window.X, s.window.Y, atlas.ImageTypeScreen)
	}
	theUI.setRunningBackend(s)
	if err := atlas.BeginFrame(s.driver); err != nil {
		return window, 0, err
	}
	s.layOut()
	return s.window, cmp.Or(config.Hz, float64(s.tps)), nil
}

func (s *Stage) layOut() {
	theUI.context.layoutGame(float64(s.size.X), float64(s.size.Y), s.window.X, s.window.Y)
}

// Tick updates once, unless the game has changed its rate since the start, and then draws.
func (s *Stage) Tick() error {
	s.layOut()
	if tps := clock.TPS(); tps == clock.SyncWithFPS {
		s.owed = s.tps
	} else {
		s.owed += tps
	}
	for s.owed >= s.tps {
		s.owed -= s.tps
		if err := s.update(); err != nil {
			return cmp.Or(s.driver.err, err)
		}
	}
	if err := s.draw(); err != nil {
		return err
	}
	defer gametime.InGame(gametime.InGame(false))
	if s.shown != nil {
		s.show()
	}
	s.driver.drawsAll = s.config.DrawAll || s.config.Headed
	return cmp.Or(atlas.EndFrame(s.driver), atlas.FlushCommands(s.driver, false), atlas.BeginFrame(s.driver), s.driver.err, theUI.error())
}

func (s *Stage) update() error {
	if s.pads != nil {
		if err := gamepad.Update(0, s.pads); err != nil {
			return err
		}
		s.pads = nil
	}
	theUI.context.readInputStateForTick(theUI)
	defer theUI.incrementTick() // also after a panic, or a press would be new again
	if err := cmp.Or(hook.RunBeforeUpdateHooks(), hook.RunBeforeUpdateHooksWithVMGuestInfo(false)); err != nil {
		return err
	}
	return theUI.context.game.Update()
}

func (s *Stage) draw() error {
	if theUI.IsScreenClearedEveryFrame() {
		theUI.context.offscreen.clear()
	}
	s.isStale = true
	err := theUI.context.game.DrawOffscreen()
	if s.DrawsFinalScreen {
		s.drawWindow()
	}
	return err
}

func (s *Stage) drawWindow() {
	if c := theUI.context; s.isStale {
		s.isStale = false
		c.screen.clear()
		c.game.DrawFinalScreen(c.screenScaleAndOffsets())
	}
}

func (s *Stage) show() {
	s.drawWindow()
	area, width, height := image.Rectangle{Max: s.window}, float32(s.window.X), float32(s.window.Y)
	vertices := make([]float32, 4*graphics.VertexFloatCount)
	graphics.QuadVerticesFromDstAndSrc(vertices, 0, 0, width, height, 0, 0, width, height, 1, 1, 1, 1)
	s.shown.fillBlack()
	s.shown.DrawTriangles([graphics.ShaderSrcImageCount]*Image{theUI.context.screen}, vertices, graphics.QuadIndices(),
		graphicsdriver.BlendSourceOver, area, [graphics.ShaderSrcImageCount]image.Rectangle{area}, NearestFilterShader, nil, true)
}

// Picture shows what is transparent on black.
func (s *Stage) Picture() (*image.NRGBA, error) {
	source := theUI.context.offscreen
	if s.DrawsFinalScreen || s.Viewport() != (ebitenhost.Viewport{Scale: 1}) || image.Pt(source.width, source.height) != s.window {
		s.drawWindow()
		source = theUI.context.screen
	}
	picture := image.NewNRGBA(image.Rectangle{Max: s.window})
	if _, err := source.readPixels(picture.Pix, picture.Rect); err != nil || s.driver.err != nil {
		return nil, cmp.Or(s.driver.err, err)
	}
	for i := 3; i < len(picture.Pix); i += 4 {
		picture.Pix[i] = 0xff
	}
	return picture, nil
}

func (s *Stage) Viewport() (fit ebitenhost.Viewport) {
	fit.Scale, fit.OffsetX, fit.OffsetY = theUI.context.screenScaleAndOffsets()
	return fit
}

func (s *Stage) RunOnMainThread(work func()) { s.driver.painter.onMainThread(work) }

// stageWindow is a window that keeps its size and the focus, and remembers what else it is told.
type stageWindow struct {
	size         image.Point
	cursorMode   CursorMode
	isFullscreen bool
}

func (w *stageWindow) run(Game, *RunOptions) error            { return nil }
func (w *stageWindow) updateInputStateForFrame(float64) error { return nil }
func (w *stageWindow) updateIconIfNeeded() error              { return nil }
func (w *stageWindow) IsFocused() bool                        { return true }
func (w *stageWindow) IsFullscreen() bool                     { return w.isFullscreen }
func (w *stageWindow) SetFullscreen(isFullscreen bool)        { w.isFullscreen = isFullscreen }
func (w *stageWindow) applyFPSMode()                          {}
func (w *stageWindow) ScheduleFrame()                         {}
func (w *stageWindow) CursorMode() CursorMode                 { return w.cursorMode }
func (w *stageWindow) SetCursorMode(mode CursorMode)          { w.cursorMode = mode }
func (w *stageWindow) applyCursorShape()                      {}
func (w *stageWindow) Monitor() *Monitor                      { return stageMonitor }
func (w *stageWindow) KeyName(Key) string                     { return "" }
func (w *stageWindow) Window() backendWindow                  { return &fixedWindow{size: w.size} }

type fixedWindow struct {
	nullWindow
	size image.Point
}

func (w *fixedWindow) Size() (width, height int) { return w.size.X, w.size.Y }
func (w *fixedWindow) IsVisible() bool           { return true }
