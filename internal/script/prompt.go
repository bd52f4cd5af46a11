package script

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"example.com/framestep"
	"example.com/framestep/internal/value"
	"github.com/dop251/goja"
)

// keptModules is for how many earlier calls with functions an error can still show a line.
const keptModules = 100

// Prompt runs code a call at a time, and keeps its variables and its games in between. Use it from
// one goroutine at a time.
type Prompt struct {
	session   *session
	realm     *realm
	variables map[string]goja.Value
	games     map[*framestep.Game]*OpenGame
	current   *OpenGame // the one called game
	calls     int

	statement Statement // what is known so far of the one that runs
	answer    Answer
}

// Call is some code, with its surroundings.
type Call struct {
	Code   string // TypeScript
	Dir    string // where its paths start
	Config Config // the prompt sees to its Watchdog
	// After is told of each statement that has run, also if it failed.
	After func(Statement)
}

// Statement is one top-level statement that has run.
type Statement struct {
	Source string
	// AsVar is Source in a form that may declare its names again, or "" if it declares none.
	AsVar      string
	Uses, Sets []string // the variables that it has read and assigned
	Declares   []string // those of Sets that it has made
	Verbs      []string
	UsedGame   bool
	Failed     bool
	// Portable says that it would do the same in a play file that has the variables that it uses.
	Portable bool
	// Read is the value of the call, if this statement gave it and it is plain data. Else it is nil.
	Read *any
}

// Answer is what a call has come to.
type Answer struct {
	Value    any // of the last statement, in the representation of package value
	IsText   bool
	Logs     []string
	Pictures []string // the paths of those that it has written
	Failure  *Failure
}

// NewPrompt makes a prompt whose games live until ctx ends, or until Close.
func NewPrompt(ctx context.Context) (*Prompt, error) {
	p := &Prompt{variables: map[string]goja.Value{}, games: map[*framestep.Game]*OpenGame{}}
	p.session = &session{ctx: ctx, prompt: p, mostCalls: defaultCalls, config: Config{Options: framestep.Options{Seed: new(int64(1))}}}
	p.realm = p.session.newRealm(&Module{})
	random := rand.New(rand.NewPCG(1, 0))
	p.realm.vm.SetRandSource(func() float64 {
		p.statement.Portable = false
		return random.Float64()
	})
	if err := p.realm.startAPI(); err != nil {
		return nil, err
	}
	p.installGlobals()
	return p, nil
}

// Run runs the statements of a call up to the first that fails. The end of ctx stops it, and keeps the games.
func (p *Prompt) Run(ctx context.Context, call Call) Answer {
	p.session.config, p.answer = call.Config, Answer{Value: value.Undefined{}}
	if err := p.guarded(ctx, func() error { return p.run(call) }); err != nil {
		p.answer.Failure = AsFailure(err)
	}
	answer := p.answer
	answer.Logs, p.answer = p.session.logs.all(), Answer{}
	return answer
}

// guarded runs work under a watchdog, with nothing left over from earlier calls.
func (p *Prompt) guarded(ctx context.Context, work func() error) error {
	ctx, end := context.WithCancel(ctx)
	defer end()
	s, r := p.session, p.realm
	s.guard = NewWatchdog(ctx, DefaultLimits).guard(ctx)
	defer s.guard.release()
	s.setup, s.failures, s.caught, s.calls, s.logs, r.unhandled = nil, nil, map[*Failure]bool{}, map[string]int{}, logs{}, nil
	clear(r.sent)

	interrupted := make(chan struct{})
	spare := context.AfterFunc(s.guard.ctx, func() {
		r.vm.Interrupt(context.Cause(s.guard.ctx))
		close(interrupted)
	})
	err := s.survive(func(*session) error { return work() })
	if !spare() {
		<-interrupted
	}
	r.vm.ClearInterrupt()
	if cause := context.Cause(s.guard.ctx); cause != nil && err != nil {
		return AsFailure(cause).locate(AsFailure(err).Stack...)
	}
	return err
}

func (p *Prompt) run(call Call) error {
	p.calls++
	code, err := compileSnippet(fmt.Sprint("call ", p.calls), call.Code, call.Dir)
	if err != nil || len(code.statements) == 0 {
		return err
	}
	r := p.realm
	p.retire(r.module)
	r.module = code.Module
	imported, err := p.loadImports(code)
	if err != nil {
		return err
	}
	next := r.vm.NewObject()
	list, err := r.start(code.program, next, imported)
	if err != nil {
		return err
	}
	functions := r.itemsOf(list)
	for _, hoisted := range []bool{true, false} {
		for i, written := range code.statements {
			if written.isHoisted != hoisted {
				continue
			}
			ended, err := p.runStatement(written, functions[i], next, i == len(functions)-1)
			if call.After(p.statement); err != nil || ended {
				return err
			}
		}
	}
	return nil
}

// retire keeps the module of an earlier call for as long as a function of it is likely to run.
func (p *Prompt) retire(module *Module) {
	r := p.realm
	if slices.ContainsFunc(module.lines[TypedFile], func(line string) bool { return strings.ContainsAny(line, "{>") }) {
		r.others = append(r.others, module)
	}
	r.others = slices.Delete(r.others, 0, max(len(r.others)-keptModules, 0))
}

func (p *Prompt) loadImports(code *snippet) (*goja.Object, error) {
	r := p.realm
	imported := r.vm.NewObject()
	for i, name := range code.imports {
		if name == "framestep" {
			define(imported, name, r.api.Get("module"))
			continue
		}
		path := name
		if !filepath.IsAbs(path) {
			path = filepath.Join(code.dir(), path)
		}
		module, err := bundleAs(fmt.Sprint(code.name, " import ", i), path)
		if err != nil {
			return nil, err
		}
		r.others = append(r.others, module)
		exports, err := r.load(module)
		if err != nil {
			return nil, err
		}
		define(imported, name, exports)
	}
	return imported, nil
}

// runStatement tells whether the call has ended, by a return or with its last statement.
func (p *Prompt) runStatement(written statement, function, next goja.Value, isLast bool) (ended bool, err error) {
	p.statement = Statement{Source: written.source, AsVar: written.asVar, Portable: !unportable.MatchString(written.source)}
	p.session.lastUsed, p.answer.IsText = nil, false
	before, opened := p.current, len(p.session.games)
	var result goja.Value
	if err = p.declare(written); err == nil {
		result, err = p.realm.await(function)
	}
	if err == nil && len(p.session.games) > opened && strings.HasPrefix(written.source, "open(") {
		p.current = p.games[p.session.games[len(p.session.games)-1]]
	}
	ended = err == nil && result != next && (isLast || !written.isExpression)
	if ended {
		err = p.show(result)
	}
	p.statement.Failed, p.statement.UsedGame = err != nil, p.session.lastUsed != nil
	p.statement.Portable = p.statement.Portable && (result == next || written.isExpression)
	p.forgetUnset()
	return ended, cmp.Or(err, p.dropUnreachable(before))
}
