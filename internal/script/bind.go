package script

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"example.com/framestep"
	"example.com/framestep/internal/verbs"
	"github.com/dop251/goja"
)

// method is a verb with the Go method behind it.
type method struct {
	verbs.Verb
	function reflect.Value // takes the game first
}

// methods gives the forms of each verb.
var methods = sync.OnceValue(func() map[string][]method {
	byName := map[string][]method{}
	for _, verb := range verbs.Builtin().Verbs {
		found, ok := reflect.TypeFor[*framestep.Game]().MethodByName(verb.Method)
		if !ok {
			panic("the table of verbs is stale: run go generate ./internal/verbs")
		}
		byName[verb.Name] = append(byName[verb.Name], method{verb, found.Func})
	}
	return byName
})

// probes are the names that the language asks any object for. They are not wrong guesses at a verb.
var probes = []string{"then", "toJSON", "constructor", "toString", "valueOf", "hasOwnProperty"}

// boundGame is a game as a script sees it.
type boundGame struct {
	realm     *realm
	game      *framestep.Game
	functions map[string]goja.Value
}

func (r *realm) bind(game *framestep.Game) *goja.Object {
	object := r.vm.NewDynamicObject(&boundGame{realm: r, game: game, functions: map[string]goja.Value{}})
	r.games[object] = true
	return object
}

func (b *boundGame) Get(name string) goja.Value {
	if function, ok := b.functions[name]; ok {
		return function
	}
	forms := methods()[name]
	switch {
	case forms == nil && slices.Contains(probes, name):
		return nil
	case forms == nil:
		b.realm.check(fmt.Errorf("game.%s: no such verb. %s", name, verbs.Hint(name, verbs.Builtin().Names())))
	case forms[0].Kind == verbs.Property:
		return b.invoke(forms[0], nil)
	case forms[0].Kind == verbs.Namespace:
		return b.namespace(forms[0], nil)
	}
	b.functions[name] = b.realm.vm.ToValue(func(call goja.FunctionCall) goja.Value {
		return b.invoke(choose(forms, call.Argument(0)), call.Arguments)
	})
	return b.functions[name]
}

func (b *boundGame) Has(name string) bool { return methods()[name] != nil }

func (b *boundGame) Set(name string, _ goja.Value) bool {
	b.realm.check(fmt.Errorf("game.%s cannot be assigned to. Change a game with input, eval or its debug verbs", name))
	return false
}

func (*boundGame) Delete(string) bool { return false }
func (*boundGame) Keys() []string     { return nil }

// namespace gives a function that calls the name at path, and whose properties are the longer names.
func (b *boundGame) namespace(form method, path []string) goja.Value {
	vm := b.realm.vm
	call := vm.ToValue(func(call goja.FunctionCall) goja.Value {
		if len(path) == 0 {
			return b.invoke(form, call.Arguments)
		}
		return b.invoke(form, append([]goja.Value{vm.ToValue(strings.Join(path, "."))}, call.Arguments...))
	})
	return vm.ToValue(vm.NewProxy(call.ToObject(vm), &goja.ProxyTrapConfig{
		Get: func(target *goja.Object, name string, _ goja.Value) goja.Value {
			if slices.Contains(probes, name) {
				return target.Get(name)
			}
			return b.namespace(form, append(slices.Clip(path), name))
		},
	}))
}

// choose picks the form of a verb whose first parameter is a number if the argument is one.
func choose(forms []method, first goja.Value) method {
	for _, form := range forms {
		if len(form.Params) > 0 && (form.Params[0].Type == "number") == goja.IsNumber(first) {
			return form
		}
	}
	return forms[0]
}

func (b *boundGame) invoke(form method, args []goja.Value) goja.Value {
	r := b.realm
	r.session.lastUsed = b.game
	if r.callbacks == 0 {
		r.session.count(form.Name)
	}
	in, err := r.arguments(form, args)
	if err != nil {
		r.check(fmt.Errorf("%s: %w", r.formatCall(form, args), err))
	}
	out := r.callGame(form.function, append([]reflect.Value{reflect.ValueOf(b.game)}, in...))
	if last := len(out) - 1; last >= 0 && out[last].Type() == reflect.TypeFor[error]() {
		err, _ := reflect.TypeAssert[error](out[last])
		r.check(r.withCondition(err, args))
		out = out[:last]
	}
	result := goja.Undefined()
	if len(out) > 0 {
		result = r.encode(out[0])
	}
	if r.session.prompt != nil {
		r.session.prompt.noteVerb(b.game, form.Name, result)
	}
	return result
}

func (r *realm) callGame(function reflect.Value, in []reflect.Value) []reflect.Value {
	defer r.session.guard.during(true)()
	return function.Call(in)
}

// withCondition puts the source of the condition into the message of a wait that has failed.
func (r *realm) withCondition(err error, args []goja.Value) error {
	failed, ok := errors.AsType[*framestep.UntilError](err)
	if !ok || len(args) == 0 || AsFailure(err).realm != nil {
		return err
	}
	return &Failure{
		Message: strings.Replace(failed.Error(), "until: the condition", "until("+r.formatArgument(args[0])+")", 1),
		cause:   err,
	}
}

// formatCall writes a call as it stood in the source, for a message.
func (r *realm) formatCall(form method, args []goja.Value) string {
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = r.formatArgument(arg)
	}
	return form.Name + "(" + strings.Join(texts, ", ") + ")"
}

func (r *realm) formatArgument(arg goja.Value) string {
	const longestFunction = 160
	if _, isFunction := goja.AssertFunction(arg); !isFunction {
		text, err := r.call(r.api.Get("format"), arg)
		must(err)
		return text.String()
	}
	source := []rune(strings.Join(strings.Fields(r.moduleWith(arg.String()).asWritten(arg.String())), " "))
	if len(source) > longestFunction {
		return string(source[:longestFunction]) + "…"
	}
	return string(source)
}
