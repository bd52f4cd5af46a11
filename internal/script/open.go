package script

import (
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"

	"example.com/framestep"
	"example.com/framestep/internal/verdict"
	"github.com/dop251/goja"
)

// open is the function open of play files.
func (r *realm) open(call goja.FunctionCall) goja.Value {
	game, err := r.openGame(call.Arguments)
	r.check(err)
	return r.bind(game)
}

func (r *realm) openGame(args []goja.Value) (*framestep.Game, error) {
	s := r.session
	if len(args) == 1 && classOf(args[0]) == "Object" {
		args = []goja.Value{goja.Undefined(), args[0]}
	}
	if len(args) > 2 {
		return nil, fmt.Errorf("open takes a target and options, not %d arguments", len(args))
	}
	given := goja.FunctionCall{Arguments: args}
	setup, err := s.loadSetup()
	if err != nil {
		return nil, err
	}
	options, err := r.readOptions(given.Argument(1), setup.options)
	if err != nil {
		return nil, fmt.Errorf("open: %w", err)
	}
	target := s.config.Game
	if !goja.IsUndefined(given.Argument(0)) {
		if err := r.decode(given.Argument(0), reflect.ValueOf(&target).Elem(), "target"); err != nil {
			return nil, fmt.Errorf("open: %w", err)
		}
		options.Dir = r.dirNaming(target)
	} else if target == "" {
		return nil, verdict.Usagef(`open() has no target. Give it one, as in open("./game"), or run with --game TARGET`)
	}
	options.Line = func() string { return s.running.line() }

	defer s.guard.during(true)()
	open := s.config.Pool.Open
	if s.prompt != nil {
		open = s.prompt.open
	}
	game, err := open(s.ctx, target, options)
	s.noteOpening(opening{game, target, options}, goja.IsUndefined(given.Argument(0)), err)
	if err != nil {
		return nil, err
	}
	s.games, s.lastUsed = append(s.games, game), game
	return game, setup.prepare(game)
}

// readOptions lays the options that a file gives over others, and makes their paths absolute.
func (r *realm) readOptions(given goja.Value, options framestep.Options) (framestep.Options, error) {
	if given == nil || goja.IsUndefined(given) {
		return options, nil
	}
	inherited := options.Launch
	if err := r.decode(given, reflect.ValueOf(&options).Elem(), "options"); err != nil {
		return options, err
	}
	absolute := func(path string) string {
		if path == "" || filepath.IsAbs(path) {
			return path
		}
		return filepath.Join(r.dirNaming(path), path)
	}
	options.Root, options.Cwd = absolute(options.Root), absolute(options.Cwd)
	if options.Build = absolute(options.Build); len(options.Launch) > 0 && !slices.Equal(options.Launch, inherited) {
		options.LaunchDir = r.dirNaming(slices.MaxFunc(options.Launch, func(a, b string) int { return len(a) - len(b) }))
	}
	for prefix, path := range options.Routes {
		options.Routes[prefix] = absolute(path)
	}
	return options, nil
}

func (r *realm) dirNaming(path string) string {
	stack := r.vm.CaptureCallStack(0, nil)
	for _, frame := range stack {
		if module := r.moduleOf(frame); module != nil {
			return module.dirNaming(path, stack)
		}
	}
	return r.module.dirNaming(path, stack)
}

// setup is the module of --setup. It has a realm of its own, so that its function can await while
// the test is in the middle of open.
type setup struct {
	options  framestep.Options
	realm    *realm
	function goja.Value
}

func (s *session) loadSetup() (*setup, error) {
	if s.running != nil && s.running.module == s.config.Setup {
		return nil, errors.New("a set-up file cannot open a game: its default function is given each one")
	}
	if s.setup != nil {
		return s.setup, nil
	}
	loaded := &setup{options: s.config.Options}
	if s.config.Setup != nil {
		r, exports, err := s.evaluate(s.config.Setup)
		if err != nil {
			return nil, err
		}
		if _, err := r.await(r.vm.ToValue(func() { r.check(loaded.read(r, exports)) })); err != nil {
			return nil, err
		}
	}
	s.setup = loaded
	return loaded, nil
}

func (s *setup) read(r *realm, exports *goja.Object) (err error) {
	s.realm, s.function = r, exports.Get("default")
	options := exports.Get("options")
	if _, isFunction := goja.AssertFunction(s.function); !isFunction && (s.function != nil || options == nil) {
		return errors.New("a set-up file must export options for open, a default function that takes the game, or both")
	}
	s.options, err = r.readOptions(options, s.options)
	return err
}

func (s *setup) prepare(game *framestep.Game) error {
	if s.function == nil {
		return nil
	}
	defer s.realm.session.guard.during(false)()
	_, err := s.realm.await(s.function, s.realm.bind(game))
	return err
}
