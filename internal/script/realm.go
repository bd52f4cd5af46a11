package script

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/dop251/goja"
)

const mostCallDepth = 10_000

// realm is one JavaScript interpreter.
type realm struct {
	session *session
	module  *Module
	others  []*Module // at a prompt: the earlier calls and the imports, whose functions may still run
	vm      *goja.Runtime
	api     *goja.Object // the exports of api/index.ts

	games     map[*goja.Object]bool
	cause     *goja.Symbol      // the key under which an Error holds the Go error that it was made from
	callbacks int               // calls from a verb back into the script that are under way
	sent      map[string]string // the source for a page, by that of a function in the bundle
	nesting   int               // of the calls of toData that are under way
	unhandled []*goja.Promise
	frames    []goja.StackFrame // reused by line
}

// evaluate runs module in a new realm, and gives the module's exports.
func (s *session) evaluate(module *Module) (r *realm, exports *goja.Object, err error) {
	r = s.newRealm(module)
	s.guard.cover(r.vm)
	if err = r.startAPI(); err == nil {
		exports, err = r.load(module)
	}
	return r, exports, err
}

func (s *session) newRealm(module *Module) *realm {
	r := &realm{session: s, module: module, vm: goja.New(), games: map[*goja.Object]bool{}, sent: map[string]string{}, cause: goja.NewSymbol("cause")}
	r.vm.SetMaxCallStackSize(mostCallDepth)
	r.vm.SetRandSource(rand.New(rand.NewPCG(uint64(*s.config.Options.Seed), 0)).Float64)
	r.vm.SetPromiseRejectionTracker(r.trackRejection)
	return r
}

func (r *realm) startAPI() error {
	api, err := r.start(apiProgram(), r.natives())
	if err == nil {
		r.api = api.ToObject(r.vm)
	}
	return err
}

// load runs a module that Bundle made, and gives its exports.
func (r *realm) load(module *Module) (exports *goja.Object, err error) {
	_, err = r.start(module.program, r.api.Get("module"), func(all *goja.Object) { exports = all })
	return exports, err
}

// start runs a program that evaluates to a function, and awaits that function.
func (r *realm) start(program *goja.Program, args ...any) (goja.Value, error) {
	function, err := r.vm.RunProgram(program)
	if err != nil {
		return nil, r.explain(err)
	}
	return r.await(function, args...)
}

// await calls a function while nothing else runs in the realm, and gives what its promise comes to.
// Any error is a *Failure.
func (r *realm) await(function goja.Value, args ...any) (goja.Value, error) {
	outer := r.session.running
	r.session.running = r
	defer func() { r.session.running = outer }()

	result, err := r.call(function, args...)
	if err != nil {
		return nil, r.explain(err)
	}
	result, err = r.settled(result)
	if len(r.unhandled) > 0 {
		err = cmp.Or(err, error(r.failureOf(r.unhandled[0].Result())))
	}
	if errors.Is(err, errPending) {
		err = &Failure{Message: "this awaits a promise that nothing can settle. A game moves only when told: use game.until to wait for it"}
	}
	return result, err
}

func (r *realm) call(function goja.Value, args ...any) (goja.Value, error) {
	values := make([]goja.Value, len(args))
	for i, arg := range args {
		values[i] = r.vm.ToValue(arg)
	}
	callable, _ := goja.AssertFunction(function)
	return callable(goja.Undefined(), values...)
}

var errPending = errors.New("a function that a verb calls back cannot await: the verbs give their results at once, so drop the await")

// settled gives the outcome of a promise, and any other value as it is.
func (r *realm) settled(result goja.Value) (goja.Value, error) {
	promise, isPromise := exportAs[*goja.Promise](result)
	switch {
	case !isPromise:
		return result, nil
	case promise.State() == goja.PromiseStatePending:
		return nil, errPending
	case promise.State() == goja.PromiseStateRejected:
		r.trackRejection(promise, goja.PromiseRejectionHandle)
		return nil, r.failureOf(promise.Result())
	}
	return promise.Result(), nil
}

func (r *realm) trackRejection(promise *goja.Promise, operation goja.PromiseRejectionOperation) {
	if operation == goja.PromiseRejectionReject {
		r.unhandled = append(r.unhandled, promise)
	} else if i := slices.Index(r.unhandled, promise); i >= 0 {
		r.unhandled = slices.Delete(r.unhandled, i, i+1)
	}
}

// line gives the innermost line of the user's files that is running, as file:line.
func (r *realm) line() string {
	const depth = 4
	r.frames = r.vm.CaptureCallStack(depth, r.frames[:0])
	for _, frame := range r.frames {
		if module := r.moduleOf(frame); module != nil {
			source, line := module.origin(frame.Position())
			return fmt.Sprintf("%s:%d", module.fileOf(source), line)
		}
	}
	return ""
}
