// Package fuzz searches for input that breaks a game.
//
// The search is a row of episodes. Each replays the way to something rare in an archive, and plays on
// at random. Episodes run side by side, but each is planned from the archive as a fixed number of
// earlier ones left it, and they are merged in order. So the number of cores changes nothing.
package fuzz

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"example.com/framestep"
	"example.com/framestep/internal/explore/diverge"
	"example.com/framestep/internal/explore/finding"
	"example.com/framestep/internal/explore/learn"
	"example.com/framestep/internal/explore/moves"
	"example.com/framestep/internal/suite/report"
	"example.com/framestep/internal/verdict"
)

const (
	leastPatience = 300
	longestWander = 1500
	longestScript = 36_000
	// learnAfter is how many ticks of random play come before the controls are learned, which is dearer.
	learnAfter    = 5000
	learningTicks = 30_000
	// mostAhead is how many episodes may be planned and not yet merged.
	mostAhead = 64
	// mostHangs ends a search, since each takes long.
	mostHangs = 12
	// mostSilence is for how many ticks an invariant may do nothing but throw.
	mostSilence = 30_000
	// leastCost is what an episode that ends at once counts as.
	leastCost = 50
	// mostCuts is how often a shorter way to a cell is tried.
	mostCuts = 2
)

// Config says what to search for, and for how long.
type Config struct {
	Subject    finding.Subject
	Invariants []Invariant
	// Ticks bounds the search, with its replays and the learning of the controls. Shrinking is apart from it.
	Ticks int
	// Findings is the number of them at which the search ends.
	Findings int
	Jobs     int
	// Seed decides the input.
	Seed int64
	// Progress is told of the search so far, and of what it is at, from one goroutine at a time.
	Progress func(sofar Report, activity string)
}

// Report is the outcome of a search.
type Report struct {
	Version int    `json:"version"`
	Game    string `json:"game"`
	Seed    int64  `json:"seed"`
	// Ticks were run in Runs games, of which the longest had Longest.
	Ticks   int `json:"ticks"`
	Runs    int `json:"runs"`
	Longest int `json:"longest"`
	// Features counts the distinct facts seen in states, texts, sounds and pictures. The last came after LastNew ticks.
	Features int `json:"features"`
	LastNew  int `json:"lastNew"`
	// ByPictures tells that the state said too little, so that pictures guided the search.
	ByPictures bool     `json:"byPictures"`
	Controls   []string `json:"controls"`
	// Difference says how two runs of one input differed, if they did.
	Difference string `json:"difference,omitzero"`
	// Stopped is why the search ended before its ticks were spent.
	Stopped  string  `json:"stopped,omitzero"`
	Findings []Found `json:"findings"`
	MS       float64 `json:"ms"`
}

// Found is a finding of a search.
type Found struct {
	finding.Finding
	// Confirmed tells that a fresh game has shown it again, and that the game repeats.
	Confirmed bool `json:"confirmed"`
	// Inputs is how many its play file has.
	Inputs int `json:"inputs"`
	// FoundAfter is the ticks that the search had spent.
	FoundAfter int `json:"foundAfter"`
}

type search struct {
	Config
	ctx     context.Context
	began   time.Time
	report  Report
	archive *archive
	random  *rand.Rand
	cores   chan struct{}
	setup   framestep.Journal

	pending         []pending
	spent, reserved int
	lesson          learn.Lesson
	// isCostly says that a fresh game and an input cost far more than a tick.
	isCostly        bool
	isLearning      bool
	openings        []moves.Script // what the learning played, until episodes have taken it
	sample, strayed moves.Script
	hangs           int
	verdicts        []int
	thrown          []error

	cases   []*investigation
	workers sync.WaitGroup
}

type pending struct {
	outcome  chan outcome
	reserved int
}

// Run searches until the ticks are spent. If ctx ends, or with an error, the report has what was found until then.
func Run(ctx context.Context, config Config) (Report, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	config.Subject = learn.Fit(ctx, config.Subject)
	s := &search{
		Config: config, ctx: ctx, began: time.Now(), archive: newArchive(), cores: make(chan struct{}, config.Jobs),
		random: rand.New(rand.NewPCG(uint64(config.Seed), 1)), report: Report{Version: 1, Game: config.Subject.Target, Seed: config.Seed},
		verdicts: make([]int, len(config.Invariants)), thrown: make([]error, len(config.Invariants)),
	}
	err := s.begin()
	if err == nil && s.report.Stopped == "" {
		err = s.explore()
	}
	if err == nil && s.report.Stopped == "" {
		err = s.checkInvariants()
	}
	if err == nil {
		err = s.checkRepeats()
	}
	if err != nil {
		stop()
	}
	if len(s.cases) > 0 {
		s.tell("shrinking")
	}
	s.workers.Wait()
	err = cmp.Or(err, ctx.Err())
	for _, c := range s.cases {
		c.found.Confirmed = c.found.Confirmed && s.report.Difference == ""
		s.report.Findings, err = append(s.report.Findings, c.found), cmp.Or(err, c.err)
	}
	s.report.MS = float64(time.Since(s.began).Milliseconds())
	return s.report, err
}

func (s *search) tell(activity string) {
	if s.Progress != nil {
		sofar := s.report
		sofar.MS = float64(time.Since(s.began).Milliseconds())
		for _, c := range s.cases {
			sofar.Findings = append(sofar.Findings, c.first)
		}
		s.Progress(sofar, activity)
	}
}

// begin opens the game once, and tries the invariants on it.
func (s *search) begin() error {
	game, err := s.Subject.Open(s.ctx)
	if err != nil {
		return s.cannotOpen(err)
	}
	defer game.Close()
	s.setup, s.isCostly = game.Journal(), game.HostName() != "engine"
	for i := range s.Invariants {
		if err := s.tryInvariant(game, &s.Invariants[i]); err != nil {
			return err
		}
	}
	return nil
}

func (s *search) cannotOpen(err error) error {
	if verdict.Of(err) != verdict.Fail || errors.Is(err, verdict.ErrUsage) || s.ctx.Err() != nil {
		return err
	}
	found, _ := finding.FromDeath(errors.New(err.Error()), 0)
	s.report.Stopped = "the game does not start"
	return s.investigate(fault{Finding: found}, 0)
}

// explore plans episodes and merges them, each in its turn.
func (s *search) explore() error {
	ctx, stop := context.WithCancel(s.ctx)
	defer stop()
	for s.report.Stopped == "" {
		for isLaunched := true; isLaunched && len(s.pending) < s.ahead(); {
			isLaunched = s.launch(ctx)
		}
		if len(s.pending) == 0 {
			break
		}
		next := s.pending[0]
		s.pending, s.reserved = s.pending[1:], s.reserved-next.reserved
		if err := s.merge(<-next.outcome); err != nil {
			return err
		}
		s.tell("")
	}
	return nil
}

func (s *search) merge(o outcome) error {
	if s.ctx.Err() != nil {
		return s.ctx.Err()
	}
	before := s.report.Ticks
	s.spent, s.report.Ticks = s.spent+max(o.ticks, leastCost), before+o.ticks
	switch {
	case o.err != nil && o.run == nil && o.lesson == nil:
		return s.cannotOpen(o.err)
	case o.err != nil:
		return o.err
	case o.lesson != nil:
		s.lesson, s.openings, s.report.Controls = *o.lesson, []moves.Script{o.lesson.Way, o.lesson.Script}, o.lesson.Controls()
		return nil
	}
	r, sound := o.run, o.ticks
	s.report.Runs, s.report.Longest = s.report.Runs+1, max(s.report.Longest, o.ticks)
	for _, f := range r.faults {
		if f.Kind != finding.Error {
			sound = min(sound, f.Tick-r.start-1)
		}
		if f.Kind == finding.Hang {
			s.hangs++
		}
		if err := s.investigate(*r.find(f.Identity()), before+f.Tick-r.start); err != nil {
			return err
		}
	}
	if s.archive.merge(r.seen, r.script, sound) {
		s.report.LastNew = s.report.Ticks
	}
	s.report.Features, s.report.ByPictures = s.archive.features, s.archive.insight.isMute
	if s.sample == nil {
		s.sample = r.script.Until(min(sound, leastPatience))
	}
	if s.strayed == nil {
		s.strayed = o.strayed
	}
	for i, v := range r.vigils {
		s.verdicts[i], s.thrown[i] = s.verdicts[i]+v.verdicts, cmp.Or(v.thrown, s.thrown[i])
	}
	switch {
	case len(s.cases) >= s.Findings:
		s.report.Stopped = "it has " + report.Count(len(s.cases), "finding")
	case s.hangs >= mostHangs:
		s.report.Stopped = "the game keeps hanging"
	case s.spent >= mostSilence:
		return s.checkInvariants()
	}
	return nil
}

// checkRepeats plays one input twice: one that has strayed if there is any.
func (s *search) checkRepeats() error {
	script := s.sample
	if s.strayed != nil {
		script, s.report.Difference = s.strayed, "one input led to two different states"
	}
	if script == nil {
		return nil
	}
	difference, err := diverge.Find(s.ctx, s.Subject.Open, script.Journal())
	if difference != nil {
		s.report.Difference = difference.String()
	}
	if verdict.Of(err) == verdict.Inconclusive {
		return err
	}
	return nil
}
