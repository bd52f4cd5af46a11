package script

import (
	"errors"
	"fmt"
	"reflect"

	"example.com/framestep"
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
