// Package journal keeps the calls that changed a game, so that they can be made again.
package journal

import "reflect"

// stepMethod is the one call that can be merged with its like, and split.
const stepMethod = "Step"

// Entry is one call.
type Entry struct {
	Method string // of the game, in Go
	Args   []any
	Tick   int    // at which it was made
	Line   string // that made it, as file:line
	Failed bool
}

// Step gives the call that runs that many ticks.
func Step(ticks int) Entry { return Entry{Method: stepMethod, Args: []any{ticks}} }

// IsStep tells whether the call is a step.
func (e Entry) IsStep() bool { return e.Method == stepMethod }

// Ticks gives the length of a step, and 0 for any other call.
func (e Entry) Ticks() int {
	if !e.IsStep() {
		return 0
	}
	return e.Args[0].(int)
}

// Journal is the calls so far, in order.
type Journal []Entry

// Position is a moment in a journal: after Entries calls, or within the last of them, at Tick.
type Position struct{ Entries, Tick int }

// Note adds a call. Steps from one line are merged, so a long wait is one entry.
func (j *Journal) Note(entry Entry) {
	if n := len(*j); n > 0 && entry.IsStep() {
		if last := &(*j)[n-1]; last.IsStep() && last.Line == entry.Line && !last.Failed {
			last.Args, last.Failed = []any{last.Ticks() + entry.Ticks()}, entry.Failed
			return
		}
	}
	*j = append(*j, entry)
}

// Between gives the calls that lead from one position to a later one.
func (j Journal) Between(from, to Position) Journal {
	var part Journal
	for i := max(from.Entries-1, 0); i < to.Entries; i++ {
		entry := j[i]
		if !entry.IsStep() {
			if i >= from.Entries {
				part = append(part, entry)
			}
			continue
		}
		start, end := max(entry.Tick, from.Tick), min(entry.Tick+entry.Ticks(), to.Tick)
		if end > start {
			entry.Tick, entry.Args = start, []any{end - start}
			part = append(part, entry)
		}
	}
	return part
}

// Split parts the calls after that many ticks.
func (j Journal) Split(ticks int) (before, after Journal) {
	for i, call := range j {
		if ticks <= 0 {
			return j[:i], j[i:]
		}
		if call.Ticks() > ticks {
			call.Args = []any{call.Ticks() - ticks}
			return append(j[:i:i], Step(ticks)), append(Journal{call}, j[i+1:]...)
		}
		ticks -= call.Ticks()
	}
	return j, nil
}

// Replay makes the calls on game, whose methods they name. It stops at the first one that fails
// now and did not fail then.
func (j Journal) Replay(game any) error {
	for _, entry := range j {
		method := reflect.ValueOf(game).MethodByName(entry.Method)
		args := make([]reflect.Value, len(entry.Args))
		for i := range entry.Args {
			if args[i] = reflect.ValueOf(entry.Args[i]); entry.Args[i] == nil {
				args[i] = reflect.ValueOf(&entry.Args[i]).Elem()
			}
		}
		results := method.Call(args)
		if err, failed := reflect.TypeAssert[error](results[len(results)-1]); failed && !entry.Failed {
			return err
		}
	}
	return nil
}
