package mcp

import (
	"context"
	"fmt"
	"strings"
	"time"

	"example.com/framestep/internal/suite/report"
	"example.com/framestep/internal/suite/results"
	"example.com/framestep/internal/suite/runner"
	"example.com/framestep/internal/verdict"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// longestReport is the length in bytes past which tests are only counted.
const longestReport = 12_000

type testInput struct {
	Paths []string `json:"paths,omitempty" jsonschema:"Play files or folders; the default is the working directory"`
	Grep  string   `json:"grep,omitempty" jsonschema:"Only the tests whose name matches"`
	Game  string   `json:"game,omitempty" jsonschema:"What open() opens when it has no target"`
}

func (s *Server) test(ctx context.Context, input testInput) *sdk.CallToolResult {
	select {
	case s.testing <- struct{}{}:
		defer func() { <-s.testing }()
	case <-ctx.Done():
		return result([]string{"interrupted"}, nil, true)
	}
	config := s.Tests
	if config.Paths, config.Grep = input.Paths, input.Grep; input.Game != "" {
		config.Games = []string{input.Game}
	}
	began := time.Now()
	dir, err := runner.Run(ctx, config, unobserved{})
	if dir == "" {
		return result([]string{err.Error()}, nil, true)
	}
	set := results.Open(dir, results.Read)
	text, pictures := describe(set.Results, dir)
	texts := []string{strings.TrimSpace(text + report.Text{}.Summary(set, time.Since(began)))}
	for _, problem := range []error{err, set.Err()} {
		if problem != nil {
			texts = append(texts, problem.Error())
		}
	}
	tally := results.Count(set.Results)
	return result(texts, pictures, len(texts) > 1 || tally.Failed+tally.Inconclusive > 0)
}

// describe gives the tests that have not passed or that have logged, and the first pictures of failures.
func describe(all []results.Result, dir string) (text string, pictures []string) {
	left := 0
	for _, test := range all {
		switch {
		case test.NotRun || (test.Verdict == verdict.Pass || test.Verdict == results.Skipped) && len(test.Logs) == 0:
		case len(text) >= longestReport:
			left++
		default:
			told := report.Shorten(strings.TrimSuffix(report.Text{}.Result(test), "\n"), longestReport) + "\n"
			text, pictures = text+told, append(pictures, test.Pictures...)
		}
	}
	if left > 0 {
		text += fmt.Sprintf("… and %d more. Narrow the run with paths or grep; all the results are in %s\n", left, dir)
	}
	return text, pictures[:min(len(pictures), mostImages)]
}

type unobserved struct{}

func (unobserved) Planned(int)          {}
func (unobserved) Started(int, string)  {}
func (unobserved) Ended(results.Result) {}
