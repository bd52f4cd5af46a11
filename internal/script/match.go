package script

import (
	"errors"
	"fmt"
	"reflect"
	"sync"

	"example.com/framestep"
	"example.com/framestep/internal/verbs"
	"github.com/dop251/goja"
)

// matchShot gives how the game's picture differs from its reference, or "" if it does not.
func (r *realm) matchShot(subject *goja.Object, name string, given goja.Value, isNegated bool) string {
	game := subject.Export().(*boundGame).game
	r.session.lastUsed = game
	options := framestep.MatchOptions{ExpectMismatch: isNegated}
	if !goja.IsUndefined(given) {
		if err := r.decode(given, reflect.ValueOf(&options).Elem(), "options"); err != nil {
			r.check(fmt.Errorf("toMatchShot(%q): %w", name, err))
		}
	}
	resume := r.session.guard.during(true)
	err := game.MatchShot(name, options)
	resume()
	if mismatch, ok := errors.AsType[*framestep.MismatchError](err); ok {
		return mismatch.Error()
	}
	r.check(err)
	return ""
}

// runCheck takes a game, the name of one of its checks and the arguments for that.
func (r *realm) runCheck(call goja.FunctionCall) goja.Value {
	return call.Argument(0).Export().(*boundGame).invoke(checkMethod(), call.Arguments[1:])
}

// checkMethod is Game.Check, which play files reach only through toPass.
var checkMethod = sync.OnceValue(func() method {
	params := []verbs.Param{{Name: "name", Type: "string"}, {Name: "args", Type: "any", Rest: true}}
	return method{verbs.Verb{Name: "toPass", Params: params}, reflect.ValueOf((*framestep.Game).Check)}
})

// fits gives what spills out of a region of the game, or "" if nothing does.
func (r *realm) fits(subject *goja.Object, given goja.Value) string {
	game := subject.Export().(*boundGame).game
	r.session.lastUsed = game
	var region framestep.Region
	if err := r.decode(given, reflect.ValueOf(&region).Elem(), "region"); err != nil {
		r.check(fmt.Errorf("toFit: %w", err))
	}
	resume := r.session.guard.during(true)
	err := game.Fits(region)
	resume()
	if _, spills := errors.AsType[*framestep.SpillError](err); spills {
		return err.Error()
	}
	r.check(err)
	return ""
}
