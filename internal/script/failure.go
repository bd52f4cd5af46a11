package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja"
)

// Failure is why a file or a test did not pass. verdict.Of tells whose fault it is.
type Failure struct {
	Message          string
	Expected, Actual *Side   // of an assertion
	Stack            []Place // the lines of the user's files that led to it, innermost first
	Tick             *int    // of the game that was last used

	cause  error      // the Go error behind it, if any
	thrown goja.Value // what was thrown, in realm
	realm  *realm
}

// Side is the expected or the actual value of an assertion.
type Side struct {
	Text string // for people
	JSON string // the value itself where JSON can hold it, and else Text as a string
}

func (f *Failure) Error() string { return f.Message }
func (f *Failure) Unwrap() error { return f.cause }

// AsFailure gives err itself if it is a *Failure, and else one with no place.
func AsFailure(err error) *Failure {
	if failure, ok := err.(*Failure); ok { //nolint:errorlint // one that is wrapped has another message
		return failure
	}
	return &Failure{Message: err.Error(), cause: err}
}

// locate gives f the places that are known, unless it has some already.
func (f *Failure) locate(places ...Place) *Failure {
	if len(f.Stack) == 0 {
		f.Stack = slices.DeleteFunc(places, func(place Place) bool { return place.File == "" })
	}
	return f
}

// explain turns an error of goja into a Failure.
func (r *realm) explain(err error) *Failure {
	if interrupted, ok := errors.AsType[*goja.InterruptedError](err); ok {
		return AsFailure(interrupted.Unwrap()).locate(r.places(interrupted.Stack())...)
	}
	if overflow, ok := errors.AsType[*goja.StackOverflowError](err); ok {
		failure := &Failure{Message: fmt.Sprintf("calls are nested over %d deep. Look for a function that calls itself without end", mostCallDepth)}
		return failure.locate(r.places(overflow.Stack())...)
	}
	if exception, ok := errors.AsType[*goja.Exception](err); ok {
		return r.failureOf(exception.Value()).locate(r.places(exception.Stack())...)
	}
	return AsFailure(err)
}

// failureOf describes a thrown value.
func (r *realm) failureOf(thrown goja.Value) *Failure {
	cause := r.causeOf(thrown)
	if elsewhere, ok := cause.(*Failure); ok && len(elsewhere.Stack) > 0 { //nolint:errorlint // as in AsFailure
		return elsewhere
	}
	failure := &Failure{Message: "the test threw a value that cannot be shown", cause: cause, thrown: thrown, realm: r}
	if described, err := r.call(r.api.Get("describeError"), thrown); err == nil {
		fields := described.ToObject(r.vm)
		failure.Message = shortMessage(fields.Get("message").String())
		failure.Expected, failure.Actual = sideOf(fields.Get("expected")), sideOf(fields.Get("actual"))
	}
	return failure.locate(r.placesOf(thrown)...)
}

func shortMessage(message string) string {
	const longest = 64 << 10
	if len(message) <= longest {
		return message
	}
	return strings.ToValidUTF8(message[:longest], "") + "… Use attach to keep a text that long"
}

func sideOf(side goja.Value) *Side {
	if fields, ok := side.(*goja.Object); ok {
		return &Side{Text: fields.Get("text").String(), JSON: fields.Get("json").String()}
	}
	return nil
}

// placesOf gives the lines at which an Error was made. goja shows its stack only when it is thrown.
func (r *realm) placesOf(thrown goja.Value) []Place {
	return r.places(r.vm.Try(func() { panic(thrown) }).Stack())
}

// causeOf gives the Go error that check made a thrown value from, or nil.
func (r *realm) causeOf(thrown goja.Value) error {
	if object, ok := thrown.(*goja.Object); ok && object.ClassName() == "Error" {
		if held, ok := exportAs[*heldError](object.GetSymbol(r.cause)); ok {
			return held.err
		}
	}
	return nil
}

// heldError hides a Go error from scripts.
type heldError struct{ err error }

// check throws err, if there is one, as an Error.
func (r *realm) check(err error) {
	if err == nil {
		return
	}
	if failure := AsFailure(err); failure.realm == r {
		panic(failure.thrown)
	}
	thrown := r.construct("Error", r.vm.ToValue(err.Error()))
	must(thrown.DefineDataPropertySymbol(r.cause, r.vm.ToValue(&heldError{err}), goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE))
	if r.session.outlivesCatch(err) {
		r.session.suspect(r.failureOf(thrown))
	}
	panic(thrown)
}

// must passes on an exception that came back from goja as an error.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
