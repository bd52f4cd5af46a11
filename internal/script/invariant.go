package script

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/evanw/esbuild/pkg/api"
)

// Invariant is a function of the state that was typed on the command line.
type Invariant struct {
	// Keys are those of the state that it reads, if that can be told from its source. Else it is nil.
	Keys []string

	config  Config
	program *goja.Program
}

// ErrThrown marks the error of an invariant that threw.
var ErrThrown = errors.New("it threw")

// CompileInvariant takes an expression in TypeScript.
func CompileInvariant(config Config, source string) (*Invariant, error) {
	built := api.Transform("(\n"+source+"\n)", api.TransformOptions{Loader: api.LoaderTS, Supported: unsupported, Charset: api.CharsetUTF8})
	if len(built.Errors) > 0 {
		return nil, errors.New("it does not parse: " + built.Errors[0].Text)
	}
	program, err := goja.Compile("invariant", string(built.Code), true)
	if err != nil {
		return nil, fmt.Errorf("it does not parse: %w", err)
	}
	return &Invariant{Keys: keysRead(string(built.Code)), config: config, program: program}, nil
}

var (
	parameter     = regexp.MustCompile(`^\(*(\w+)\) =>`)
	withConstant  = regexp.MustCompile(`[=!]==? ("|-?\d|null|true|false|void 0)`)
	testsIdentity = regexp.MustCompile(`[=!]=|includes|[iI]ndexOf|\bhas\b|\bis\b|\bSet\b|\bMap\b`)
)

// keysRead gives the keys that a function reads of its parameter, if it does nothing else with it, and
// would not notice that they are fetched one by one.
func keysRead(function string) (keys []string) {
	head := parameter.FindStringSubmatch(function)
	if head == nil {
		return nil
	}
	body := function[len(head[0]):]
	for _, use := range regexp.MustCompile(`\b`+head[1]+`\b(?:\??\.([\w$]+)(\(?))?`).FindAllStringSubmatch(body, -1) {
		if use[1] == "" || use[2] != "" || use[1] == "length" || use[1] == "size" {
			return nil
		}
		if !slices.Contains(keys, use[1]) {
			keys = append(keys, use[1])
		}
	}
	if len(keys) > 1 && testsIdentity.MatchString(withConstant.ReplaceAllString(body, "")) || strings.Contains(body, `\u`) {
		return nil
	}
	return keys
}

// Start gives the function in an interpreter of its own, which end frees. A state is in the
// representation of package value, and has no Lazy.
func (i *Invariant) Start(ctx context.Context) (holds func(state any) (bool, error), end func(), err error) {
	s := &session{ctx: ctx, config: i.config, guard: i.config.Watchdog.guard(ctx)}
	r := s.newRealm(&Module{})
	s.guard.cover(r.vm)
	made, err := r.vm.RunProgram(i.program)
	function, isFunction := goja.AssertFunction(made)
	if !isFunction {
		s.guard.release()
		if err != nil {
			return nil, nil, fmt.Errorf("it is no function: %s", thrownBy(err))
		}
		return nil, nil, errors.New("it is no function")
	}
	s.guard.during(true)
	return func(state any) (bool, error) {
		defer s.guard.during(false)()
		result, err := function(goja.Undefined(), r.newCopier().copy(state))
		if _, isThrow := errors.AsType[*goja.Exception](err); isThrow {
			return false, fmt.Errorf("%w %s", ErrThrown, thrownBy(err))
		}
		if err != nil {
			return false, errors.New("it never returns. Look for an endless loop")
		}
		if _, isAsync := exportAs[*goja.Promise](result); isAsync {
			return false, errors.New("it gives a promise. Drop the async")
		}
		return result.ToBoolean(), nil
	}, s.guard.release, nil
}

func thrownBy(err error) string {
	message, _, _ := strings.Cut(err.Error(), " at ")
	return message
}
