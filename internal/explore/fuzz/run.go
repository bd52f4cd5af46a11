package fuzz

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/framestep"
	"example.com/framestep/internal/explore/finding"
	"example.com/framestep/internal/explore/moves"
	"example.com/framestep/internal/host"
	"example.com/framestep/internal/value"
	"example.com/framestep/internal/verdict"
)

const (
	stateBudget = 20_000
	// A state is read every few ticks, and a large one less often.
	stateEvery   = 4
	bytesPerTick = 512
	longestLeg   = 240
	// hurriedCPU is the seconds after which a tick counts as the hang that is known.
	hurriedCPU  = 0.5
	mostErrors  = 600
	shownValues = 200
)

// Invariant is something that must hold after every tick.
type Invariant struct {
	Source string
	// Keys are those of the state that it reads, or nil for all of it.
	Keys []string
	// Start gives the test for one game, and what frees it. An error that Throws tells is no verdict on a state.
	Start  func(context.Context) (holds func(state any) (bool, error), end func(), err error)
	Throws func(error) bool
}

func (i Invariant) misuse(format string, args ...any) error {
	return verdict.Usagef("--invariant %s: %w", value.Literal(i.Source), fmt.Errorf(format, args...))
}

// vigil is an invariant at work on one game.
type vigil struct {
	Invariant
	index    int
	holds    func(state any) (bool, error)
	first    int // the index of its first reading
	parts    [][]byte
	isStale  bool // a part has changed since it was last tested
	isBroken bool
	verdicts int
	thrown   error
}

// fault is a finding with the script that leads to it.
type fault struct {
	finding.Finding
	script      moves.Script
	invariant   int
	afterErrors bool
}

// run is one game that is watched for faults while it is played.
type run struct {
	game   *framestep.Game
	start  int // the tick at which the set-up left it
	script moves.Script
	faults []fault
	// seen, if it is set, is given states and events.
	seen *observer

	vigils   []*vigil
	readings []framestep.Reading
	ends     []func()
	every    int
	events   int
	errors   int
	isOver   bool
}

func startRun(ctx context.Context, subject finding.Subject, invariants []Invariant, isHurried bool) (r *run, err error) {
	r = &run{every: stateEvery}
	if r.game, err = subject.Open(ctx); err != nil {
		return nil, err
	}
	if r.start = r.game.Tick(); isHurried {
		r.game.Hurry(hurriedCPU)
	}
	for index, invariant := range invariants {
		holds, end, err := invariant.Start(ctx)
		if err != nil {
			r.close()
			return nil, invariant.misuse("%w. Write it like \"state => state.lives >= 0\"", err)
		}
		r.ends = append(r.ends, end)
		r.vigils = append(r.vigils, &vigil{Invariant: invariant, index: index, holds: holds, first: len(r.readings), parts: make([][]byte, max(len(invariant.Keys), 1))})
		for _, key := range invariant.Keys {
			r.readings = append(r.readings, framestep.Reading{Path: []string{key}, Every: 1, Budget: value.Limit})
		}
		if invariant.Keys == nil {
			r.readings = append(r.readings, framestep.Reading{Every: 1, Budget: value.Limit})
		}
	}
	return r, nil
}

func (r *run) close() {
	for _, end := range r.ends {
		end()
	}
	_ = r.game.Close() // all that matters of it has been seen
}

// ticks is how many have run since the set-up.
func (r *run) ticks() int { return r.game.Tick() - r.start }

// retrace plays a script that is known to break no invariant.
func (r *run) retrace(script moves.Script) error {
	r.script = append(r.script, script...)
	return r.conclude(script.Play(r.game))
}

// play plays a script, until the run is over.
func (r *run) play(script moves.Script) error {
	r.script = append(r.script, script...)
	for _, call := range script.Journal() {
		if !call.IsStep() {
			if err := r.conclude(framestep.Journal{call}.Replay(r.game)); err != nil || r.isOver {
				return err
			}
			continue
		}
		for left := call.Ticks(); left > 0; left -= longestLeg {
			if err := r.conclude(r.step(min(left, longestLeg))); err != nil || r.isOver {
				return err
			}
		}
	}
	return nil
}

func (r *run) step(ticks int) error {
	readings := r.readings
	if r.seen != nil && r.every > 0 && r.game.Can(host.State) {
		readings = append(slices.Clip(readings), framestep.Reading{Every: r.every, Budget: stateBudget})
	}
	moments, err := r.game.Trace(ticks, readings...)
	for _, moment := range moments {
		if moment.Reading == len(r.readings) {
			r.observe(moment)
		} else if err := r.test(moment); err != nil {
			return err
		}
	}
	return err
}

func (r *run) observe(moment framestep.Moment) {
	const sparsest = 60
	r.every = min(max(stateEvery, len(moment.State)/bytesPerTick), sparsest)
	if state, err := value.Decode(moment.State); err == nil {
		r.seen.seeState(state, moment.Tick-r.start)
	} else {
		r.every = sparsest // it is too large, for now
	}
}

// test takes one reading of an invariant, and tests it if that is its last for the tick.
func (r *run) test(moment framestep.Moment) error {
	v := r.vigils[slices.IndexFunc(r.vigils, func(v *vigil) bool { return moment.Reading < v.first+len(v.parts) })]
	part := moment.Reading - v.first
	if !bytes.Equal(v.parts[part], moment.State) {
		v.parts[part], v.isStale = moment.State, true
	}
	if part < len(v.parts)-1 || !v.isStale || v.isBroken {
		return nil
	}
	v.isStale = false
	fields := &value.Object{Keys: v.Keys}
	for _, text := range v.parts {
		decoded, err := value.Decode(text)
		if err != nil {
			return nil //nolint:nilerr // a state that cannot be read has no verdict
		}
		fields.Values = append(fields.Values, decoded)
	}
	state := any(fields)
	if v.Keys == nil {
		state = fields.Values[0]
	}
	holds, err := v.holds(state)
	switch {
	case err != nil && v.Throws(err):
		v.thrown = err
		return nil
	case err != nil:
		return v.misuse("%w", err)
	}
	if v.verdicts++; !holds {
		v.isBroken = true
		found := finding.Finding{Kind: finding.Invariant, Tick: moment.Tick, Message: v.Source, State: value.Format(state, shownValues)}
		r.faults = append(r.faults, fault{Finding: found, script: r.script.Until(moment.Tick - r.start), invariant: v.index})
	}
	return nil
}

// conclude notes what the game has thrown or died of. It gives an error that is not the game's fault.
func (r *run) conclude(err error) error {
	var events []framestep.Event
	events, r.events = r.game.EventsSince(r.events)
	for _, event := range events {
		if event.Kind == "error" {
			r.errors++
			r.note(finding.FromEvent(event))
		} else if r.seen != nil && !slices.Contains([]string{"log", "escape"}, event.Kind) {
			r.seen.seeWords(event.Kind, event.Get("name").String()+event.Get("path").String(), r.ticks())
		}
	}
	r.isOver = r.isOver || err != nil || r.errors > mostErrors
	if errors.Is(err, verdict.ErrUsage) || errors.Is(err, framestep.ErrInconclusive) {
		return err
	}
	if found, isFault := finding.FromDeath(cmp.Or(r.game.Err(), err), r.game.Tick()); isFault {
		r.note(found)
	}
	return nil
}

func (r *run) note(found finding.Finding) {
	if r.find(found.Identity()) == nil {
		// Input that throws comes after its tick.
		r.faults = append(r.faults, fault{Finding: found, script: r.script.Until(found.Tick - r.start + 1)})
	}
}

// find gives the fault of that identity, or nil.
func (r *run) find(identity string) *fault {
	index := slices.IndexFunc(r.faults, func(f fault) bool { return f.Identity() == identity })
	if index < 0 {
		return nil
	}
	found := r.faults[index]
	found.afterErrors = slices.ContainsFunc(r.faults, func(other fault) bool {
		return other.Kind == finding.Error && other.Tick <= found.Tick && other.Identity() != identity
	})
	return &found
}

// Try plays one script in a fresh game, and gives the first thing that goes wrong, or nil.
func Try(ctx context.Context, subject finding.Subject, invariants []Invariant, script moves.Script) (*finding.Finding, error) {
	r, err := startRun(ctx, subject, invariants, false)
	if err != nil {
		return nil, err
	}
	defer r.close()
	for i := 0; i < len(script) && err == nil && !r.isOver && len(r.faults) == 0; i++ {
		err = r.play(script[i : i+1])
	}
	if len(r.faults) == 0 {
		return nil, err
	}
	return &r.faults[0].Finding, err
}
