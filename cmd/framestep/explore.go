package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"example.com/framestep/internal/explore/finding"
	"example.com/framestep/internal/script"
	"example.com/framestep/internal/suite/report"
	"example.com/framestep/internal/suite/results"
	"example.com/framestep/internal/verdict"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// explored is the report of check or fuzz.
type explored interface{ Text() string }

// explore runs a search that opens target again and again, and prints its report.
func (f gameFlags) explore(ctx context.Context, target, reporter string, search func(finding.Subject, *opener, *statusLine) (explored, int, error)) (err error) {
	if script.IsLiveTarget(target) {
		return verdict.Usagef("%s is a live game, which cannot be started afresh or replayed. Drive it with framestep test or framestep do", target)
	}
	o, err := f.opener(ctx, target)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, o.Close()) }()
	status := &statusLine{isTerminal: report.IsTerminal(os.Stderr), shown: time.Now()}
	outcome, findings, err := search(finding.Subject{Target: target, Options: o.Options, Start: o.openWith, Out: f.Out}, o, status)
	status.show("")
	if ctx.Err() != nil {
		err = script.ErrInterrupted
	}
	if err != nil && findings == 0 && ctx.Err() == nil || errors.Is(err, verdict.ErrUsage) {
		return conclude(results.Tally{}, err)
	}
	var unwritten error
	if printer := newPrinter(reporter); reporter == "json" {
		unwritten = json.MarshalEncode(jsontext.NewEncoder(os.Stdout, jsontext.WithIndent("  "), results.AnyText), outcome)
	} else {
		_, unwritten = fmt.Fprint(printer.out, outcome.Text())
	}
	return conclude(results.Tally{Failed: findings}, errors.Join(err, unwritten))
}

// statusLine is progress on standard error: one line that changes on a terminal, and a line now and then in a log.
type statusLine struct {
	isTerminal bool
	shown      time.Time
}

func (s *statusLine) show(text string) {
	const logEvery = 5 * time.Second
	if s.isTerminal {
		fmt.Fprint(os.Stderr, "\r\x1b[K"+text)
	} else if text != "" && time.Since(s.shown) >= logEvery {
		fmt.Fprintln(os.Stderr, text)
		s.shown = time.Now()
	}
}

// tell writes lines that stay.
func (s *statusLine) tell(lines string) {
	s.show("")
	fmt.Fprint(os.Stderr, lines)
}
