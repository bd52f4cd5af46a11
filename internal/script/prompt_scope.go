package script

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"example.com/framestep"
	"example.com/framestep/internal/value"
	"example.com/framestep/internal/verbs"
	"example.com/framestep/internal/verdict"
	"github.com/dop251/goja"
)

// ErrNoGame is the error of code that uses game before there is one.
var ErrNoGame = verdict.Usagef("no game is open")

// unportable finds the names that mean something else in a play file, or at another time.
var unportable = regexp.MustCompile(`\b(__imported|Date|performance|globalThis|help)\b`)

func (p *Prompt) installGlobals() {
	r := p.realm
	module := r.api.Get("module").ToObject(r.vm)
	for _, name := range []string{"open", "expect", "attach"} {
		must(r.vm.Set(name, module.Get(name)))
	}
	must(r.vm.Set("help", p.help))
	must(p.defineGlobal("game", func() goja.Value {
		if p.current == nil {
			r.check(ErrNoGame)
		}
		return r.bindOnce(p.current)
	}, func(given goja.Value) {
		bound, isGame := exportAs[*boundGame](given)
		if !isGame || p.games[bound.game] == nil {
			r.check(errors.New("game is the name of the open game. Give it only what open() gives, and call this something else"))
		}
		p.current, p.statement.Portable = p.games[bound.game], false
	}))
}

func (p *Prompt) defineGlobal(name string, get func() goja.Value, set func(goja.Value)) error {
	vm := p.realm.vm
	getter := vm.ToValue(func(goja.FunctionCall) goja.Value { return get() })
	return vm.GlobalObject().DefineAccessorProperty(name, getter, vm.ToValue(set), goja.FLAG_TRUE, goja.FLAG_TRUE)
}

// help works without a game too.
func (p *Prompt) help(word string) string {
	explain := verbs.Builtin().Help
	if p.current != nil && p.current.IsRunning() {
		explain = p.current.Help
	}
	text, err := explain(word)
	p.realm.check(err)
	p.answer.IsText = true
	return text
}

// declare makes the variables that a statement is about to assign to. They are accessors, so that it
// is known which statements depend on which.
func (p *Prompt) declare(written statement) error {
	for _, name := range written.declares {
		_, exists := p.variables[name]
		if name == "game" || exists && written.isExpression {
			continue
		}
		if p.statement.Declares = append(p.statement.Declares, name); exists {
			continue
		}
		if written.isVar {
			p.variables[name] = goja.Undefined()
		}
		err := p.defineGlobal(name, func() goja.Value {
			if p.variables[name] == nil {
				panic(p.realm.construct("ReferenceError", p.realm.vm.ToValue(name+" is not defined")))
			}
			p.statement.Uses = including(p.statement.Uses, name)
			return p.variables[name]
		}, func(given goja.Value) {
			p.variables[name], p.statement.Sets = given, including(p.statement.Sets, name)
		})
		if err != nil {
			return fmt.Errorf("%s cannot be the name of a variable", name)
		}
	}
	if written.isExpression && len(p.statement.Declares) > 0 {
		p.statement.Source = "let " + written.source
		p.statement.Portable = p.statement.Portable && len(written.declares) == 1
	} else if written.isExpression {
		p.statement.AsVar = ""
	}
	return nil
}

// forgetUnset takes back the declarations that an error has cut short.
func (p *Prompt) forgetUnset() {
	p.statement.Declares = slices.DeleteFunc(p.statement.Declares, func(name string) bool { return !slices.Contains(p.statement.Sets, name) })
}

func including(names []string, name string) []string {
	if slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}

// HasVariables tells whether any call has set one.
func (p *Prompt) HasVariables() bool { return len(p.variables) > 0 }

// show makes result the value of the call. Code may run meanwhile: a getter, or an iterator.
func (p *Prompt) show(result goja.Value) error {
	r := p.realm
	isPlain := true
	standIn := func(object *goja.Object) any {
		if kept, isLarge := keep(object).(framestep.Value); isLarge {
			return large{copier: r.newCopier()}.fetch(kept.Whole)
		}
		_, isFunction := goja.AssertFunction(object)
		isOpaque := isFunction || r.games[object] || slices.Contains([]string{"Error", "RegExp"}, object.ClassName())
		isPlain = isPlain && !isOpaque && object.ClassName() != "Date" && object.Get("BYTES_PER_ELEMENT") == nil
		if isOpaque {
			return p.describe(object)
		}
		return nil
	}
	_, err := r.await(r.vm.ToValue(func() {
		data, err := r.toData(result, map[*goja.Object]any{}, standIn)
		r.check(err)
		p.answer.Value = data
	}))
	if err == nil && isPlain && p.answer.Value != (value.Undefined{}) {
		p.statement.Read = new(p.answer.Value)
	}
	return err
}

// describe gives a few words for what is not data.
func (p *Prompt) describe(object *goja.Object) string {
	if bound, isGame := exportAs[*boundGame](object); isGame {
		if summary, err := bound.game.Summary(); err == nil {
			return summary
		}
	}
	if _, isFunction := goja.AssertFunction(object); isFunction {
		return "[Function]"
	}
	return p.realm.formatArgument(object)
}
