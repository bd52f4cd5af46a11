package engine_test

import (
	"strings"
	"testing"

	"example.com/framestep/engine"
)

func TestHandlersRunInOrderFromTheListAtTheStart(t *testing.T) {
	logged := captureLog(t)
	events := start(t, engine.Options{}).Events()
	var calls string
	note := func(name string) func(engine.Event) { return func(engine.Event) { calls += name } }
	var offA, offC func()
	offA = events.On("goal", func(engine.Event) {
		calls += "a"
		offA()
		offC()
		events.On("goal", note("d"))
	})
	events.On("", func(engine.Event) { panic("bad handler") })
	events.On("foul", note("x"))
	events.On("", note("b"))
	offC = events.On("goal", note("c"))

	events.Emit("goal", nil)
	same(t, "the first time", calls, "abc")
	offC()
	events.Emit("goal", nil)
	same(t, "the second time", calls, "abcbd")
	same(t, "reports", strings.Count(logged.String(), "a handler of goal: panic: bad handler"), 2)
}

func TestAGameEmitsItsOwnEvents(t *testing.T) {
	r := start(t, engine.Options{Clock: must(engine.ConstantClock(5))})
	r.Events().Emit("early", nil)
	r.record().inUpdate(func(f *engine.Frame) { f.Events.Emit("goal", 3) })
	same(t, "events", r.events, []engine.Event{{Kind: "goal", TimeMs: 5, Data: 3}})
}

func TestDiagnostics(t *testing.T) {
	r := start(t, engine.Options{})
	add := r.setup.Diagnostics.Add
	add("count", func(int) any { return "replaced" })
	add("panics", func(int) any { panic("oh") })
	add("fails", func(int) any { return errBroken })
	add("list", func(int) any { return []int{} })
	add("odd", func(s int) any { return s%2 == 1 })
	add("count", func(s int) any { return s })
	r.step(3)
	same(t, "readings", r.Diagnostics(), []engine.Diagnostic{
		{Name: "count", Value: 3}, {Name: "panics", Error: "panic: oh"}, {Name: "fails", Error: "broken"},
		{Name: "list", Error: "it gave a []int. Give a string, a number or a bool"}, {Name: "odd", Value: true},
	})
}
