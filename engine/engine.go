package engine

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"

	"example.com/framestep/engine/hud"
	"example.com/framestep/engine/scene"
	"example.com/framestep/internal/goagent/guard"
)

var errNotInitialized = errors.New("the game has no state yet. Call Initialize first, and see that it succeeds")

// Engine runs one game. Use it from one goroutine at a time.
type Engine[S, D any] struct {
	game    Game[S, D]
	options Options
	state   S
	debug   D
	started bool // Initialize has been called
	ready   bool // and has succeeded

	time        timekeeper
	surface     Surface
	events      Events
	audio       Audio
	diagnostics Diagnostics[S]
	regions     map[string]Rect
	vocabulary  Vocabulary[S]
	scene       *scene.Scene
	camera      scene.Camera
	view        View
	screen      hud.Canvas
	pictures    pictures
	timings     timings
	spans       spans

	// What the game is handed lives here, so that a frame allocates nothing.
	frame Frame
	stage Stage
}

// New makes an engine for game, and calls nothing in it. Events, scene, camera and viewport can be
// used at once.
func New[S, D any](game Game[S, D], options Options) (*Engine[S, D], error) {
	options, err := options.complete()
	if err != nil {
		return nil, err
	}
	e := &Engine[S, D]{
		game: game, options: options, regions: map[string]Rect{},
		scene: scene.New(), camera: scene.NewCamera(options.Projection, options.Width, options.Height),
	}
	e.view = View{e.camera, options.Width, options.Height}
	e.events.frame, e.audio.events = &e.time.FrameInfo, &e.events
	e.audio.listen(&e.camera.Transform)
	e.surface.start(options)
	e.SetClock(options.Clock)
	return e, nil
}

// Initialize lets the game set itself up. It can be called once.
func (e *Engine[S, D]) Initialize() error {
	if e.started {
		return errors.New("Initialize was called twice. Make a new engine to start again")
	}
	e.started = true
	seed := *e.options.Seed
	assets := &Assets{root: *e.options.AssetRoot, files: e.options.Files, events: &e.events}
	err := guard.Call(func() (err error) {
		e.state, e.debug, err = e.game.Initialize(&Setup[S]{
			Seed: seed, Random: newRandom(seed),
			Actions: &e.surface.input.actions, Cues: &Cues{&e.audio, assets}, Diagnostics: &e.diagnostics,
			Assets: assets, Events: &e.events, Scene: e.scene, Viewport: e.Viewport(), Regions: e.regions, Vocabulary: &e.vocabulary,
		})
		return err
	})
	if err != nil {
		return fmt.Errorf("initialize: %w", err)
	}
	e.ready = true
	return nil
}

func newRandom(seed int64) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

// Apply replaces the state with what change makes of it, and returns that. No frame runs, so the scene
// shows it only after the next one. If change fails, the old state stays.
func (e *Engine[S, D]) Apply(change func(S) (S, error)) (S, error) {
	if !e.ready {
		return e.state, errNotInitialized
	}
	err := guard.Call(func() error {
		next, err := change(e.state)
		if err == nil {
			e.state = next
		}
		return err
	})
	if err != nil {
		return e.state, fmt.Errorf("apply: %w", err)
	}
	return e.state, nil
}

// State gives the current state. Whatever it points to is still the game's, and must not be changed.
func (e *Engine[S, D]) State() S { return e.state }

// Debug gives the game's debug surface.
func (e *Engine[S, D]) Debug() D { return e.debug }

// Options gives the options, with the defaults filled in.
func (e *Engine[S, D]) Options() Options { return e.options }

// Frame gives the count and the time of the last frame.
func (e *Engine[S, D]) Frame() FrameInfo { return e.time.FrameInfo }

// SetClock replaces the clock from the next tick on. The count and the time carry on.
func (e *Engine[S, D]) SetClock(clock Clock) { e.time.use(clock) }

// Surface gives the place where the size of the window and a player's input come in.
func (e *Engine[S, D]) Surface() *Surface { return &e.surface }

// Viewport gives the fit of the design size into the surface, as of the last frame.
func (e *Engine[S, D]) Viewport() Viewport { return e.surface.fit }

// Events gives the engine's events, to subscribe to.
func (e *Engine[S, D]) Events() *Events { return &e.events }

// Audio gives the game's sound.
func (e *Engine[S, D]) Audio() *Audio { return &e.audio }

// Scene gives the live scene.
func (e *Engine[S, D]) Scene() *scene.Scene {
	_ = e.stage.complete() // Picture reports a failure
	return e.scene
}

// Camera gives the live camera.
func (e *Engine[S, D]) Camera() *scene.Camera { return &e.camera }

// View gives the camera as the last frame left it.
func (e *Engine[S, D]) View() View { return e.view }

// Screen gives the screen layer, with the calls of the last frame.
func (e *Engine[S, D]) Screen() *hud.Canvas {
	_ = e.stage.complete() // Picture reports a failure
	return &e.screen
}

// Regions gives the parts of the screen that the game has named.
func (e *Engine[S, D]) Regions() map[string]Rect { return maps.Clone(e.regions) }

// Diagnostics reads every source, in the order of registration.
func (e *Engine[S, D]) Diagnostics() []Diagnostic { return e.diagnostics.read(e.state) }

// Vocabulary gives what the game has offered in [Setup].
func (e *Engine[S, D]) Vocabulary() *Vocabulary[S] { return &e.vocabulary }
