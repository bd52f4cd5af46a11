// Package script runs play files in an embedded JavaScript interpreter.
//
// The test API is the TypeScript in api/. The verbs of a game are bound by reflection, from the
// table of package verbs.
package script

import (
	"context"
	"errors"
	"math"

	"example.com/framestep"
	"github.com/dop251/goja"
)

// Config is the surroundings of a play file.
type Config struct {
	Pool     *framestep.Pool
	Watchdog *Watchdog
	// Game is what open opens when it is given no target.
	Game string
	// Options is what the options of open start from. Its Seed, which must be set, also seeds Math.random.
	Options framestep.Options
	// Setup may export options for open, and a default function that is given each game at tick 0.
	Setup *Module
}

// Test is a test that a file declares.
type Test struct {
	Index int    // among the tests of the file
	Name  string // with those of its suites in front
	Place Place
	Tags  []string
	Skip  bool
	calls int

	// Its part in a grade. Each is zero if the test does not give it.
	Weight  float64
	Cap     string
	Domains []string
}

// Outcome is how a test went, or the collection of a file's tests.
type Outcome struct {
	Failure      *Failure // nil if all went well
	Skipped      *string  // the reason that the test gave to skip
	Ticks        int      // of all its games
	Logs         []string
	Pictures     []string // of the games at the failure
	Escapes      []string // the ways in which real time or chance got into the games of a failed test
	FailedAssets []string // what those games could not load
	Played       []Played // its last games, at the failure
	UsedGame     bool     // it tried to open Config.Game
	Opened       *bool    // whether that game reached tick 0; nil if that is not known, or not the game's doing
}

// Collect evaluates a play file and lists its tests.
func Collect(ctx context.Context, config Config, module *Module) (tests []Test, outcome Outcome) {
	outcome = inSession(ctx, config, func(s *session) (err error) {
		r, declared, err := s.collect(module)
		for i, fields := range declared {
			test := Test{Index: i, Name: fields.Get("name").String(), Skip: fields.Get("skip").ToBoolean()}
			test.calls = int(min(fields.Get("calls").ToFloat(), math.MaxInt32))
			if places := r.placesOf(fields.Get("site")); len(places) > 0 {
				test.Place = places[0]
			}
			must(r.vm.ExportTo(fields.Get("tags"), &test.Tags))
			test.Weight, test.Cap = fields.Get("weight").ToFloat(), fields.Get("cap").String()
			must(r.vm.ExportTo(fields.Get("domains"), &test.Domains))
			tests = append(tests, test)
		}
		return err
	})
	return tests, outcome
}

// Run evaluates a play file afresh, and runs one of the tests that Collect found with the same seed and game.
func Run(ctx context.Context, config Config, module *Module, test Test) Outcome {
	outcome := inSession(ctx, config, func(s *session) error {
		if test.calls > 0 {
			s.mostCalls = test.calls
		}
		r, declared, err := s.collect(module)
		if err != nil {
			return err
		}
		if test.Index >= len(declared) || declared[test.Index].Get("name").String() != test.Name {
			return errors.New("the file did not declare this test when it was evaluated again. Keep the date out of the names of tests")
		}
		skipped, err := r.await(r.api.Get("runTest"), test.Index)
		if err == nil && !goja.IsUndefined(skipped) {
			s.outcome.Skipped = new(skipped.String())
		}
		return err
	})
	if outcome.Failure != nil {
		outcome.Failure = outcome.Failure.locate(test.Place)
	}
	return outcome
}

func (s *session) collect(module *Module) (*realm, []*goja.Object, error) {
	r, _, err := s.evaluate(module)
	if err != nil {
		return nil, nil, err
	}
	list, err := r.await(r.api.Get("collect"))
	if err != nil {
		return nil, nil, err
	}
	var declared []*goja.Object
	for _, item := range r.itemsOf(list) {
		declared = append(declared, item.ToObject(r.vm))
	}
	return r, declared, nil
}
