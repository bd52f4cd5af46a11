package framestep

import (
	"fmt"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/value"
)

// Eval runs code inside the game and gives its result. A function sees the game's globals and args,
// and none of the test's variables; source text may also be an expression or statements. A promise is
// waited for, while no game time passes.
func (g *Game) Eval(code Code, args ...any) (Value, error) {
	return g.call("eval", host.Evaluate, "Eval", host.Op{Kind: host.Eval, Source: string(code)}, code, args)
}

// Debug calls one of the verbs that the game exposes, and gives its result. A name may have dots. If
// the verb takes several frames, the game is stepped until it ends, within 600 ticks.
//
//framestep:namespace
func (g *Game) Debug(name string, args ...any) (Value, error) {
	return g.call("debug."+name, host.Verbs, "Debug", host.Op{Kind: host.Call, Name: name}, name, args)
}

// call runs the game's own code, which may change it. The journal gets first and then args.
func (g *Game) call(verb string, ability host.Ability, method string, op host.Op, first any, args []any) (Value, error) {
	if err := g.need(verb, ability); err != nil {
		return Value{}, err
	}
	noted := []any{first}
	for i, arg := range args {
		plain, err := value.From(arg)
		if err != nil {
			return Value{}, fmt.Errorf("%s: argument %d is not plain data: %w", verb, i+1, err)
		}
		noted = append(noted, plain)
	}
	var outcome Value
	err := g.changeOrRead(method, noted, func() (err error) {
		outcome, err = g.perform(verb, op, noted[1:]...)
		return err
	})
	return outcome, err
}

// perform carries out an op that runs the game's own code, and steps until that has ended.
func (g *Game) perform(verb string, op host.Op, args ...any) (Value, error) {
	result, err := g.ask(op, args...)
	if err == nil && result.Pending {
		result, err = g.finish(verb)
	}
	if err != nil {
		return Value{}, err
	}
	data, err := decode(result, value.Limit)
	if err != nil {
		return Value{}, fmt.Errorf("%s: %w", verb, err)
	}
	return Value{data: data}, nil
}

// changeOrRead is change for a call that may well only read, and so is allowed during a wait.
func (g *Game) changeOrRead(method string, args []any, act func() error) error {
	watching := g.watching
	defer func() { g.watching = watching }()
	g.watching = false
	err := g.change(method, args, act)
	if _, thrown := err.(*GameError); thrown && watching { //nolint:errorlint // do returns it bare
		g.misuse = err
	}
	return err
}

// finish steps until the verb that is under way has ended.
func (g *Game) finish(verb string) (host.Result, error) {
	for range defaultWithin {
		results, err := g.advance(g.tick+1, []host.Op{{Kind: host.Await, Budget: value.Limit}})
		if err != nil {
			return host.Result{}, err
		}
		if !results[0].Pending {
			return results[0], nil
		}
	}
	return host.Result{}, fmt.Errorf("%s has not ended after %d ticks. Start it with eval(), and wait with until()", verb, defaultWithin)
}
