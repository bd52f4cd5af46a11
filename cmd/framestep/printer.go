package main

import (
	"fmt"
	"io"
	"os"
	"time"

	"example.com/framestep/internal/suite/report"
	"example.com/framestep/internal/suite/results"
)

// printer writes results to standard output, as one of the reporters.
type printer struct {
	reporter  string
	out       io.Writer
	annotates bool // it runs in GitHub Actions
}

func newPrinter(reporter string) printer {
	if os.Getenv("GITHUB_ACTIONS") == "true" {
		return printer{reporter: reporter, out: report.Inert{Writer: os.Stdout}, annotates: true}
	}
	return printer{reporter: reporter, out: os.Stdout}
}

// live gives what prints each result as it comes. It calls unread if the output takes no more.
func (p printer) live(unread func()) *report.Live {
	live := &report.Live{Text: report.TextFor(os.Stdout), Out: io.Discard, Progress: io.Discard, Unread: unread}
	if p.reporter == "text" {
		live.Out = p.out
	}
	return live
}

// aside gives where to write what is no part of a JSON or JUnit report.
func (p printer) aside() *os.File {
	if p.reporter == "text" {
		return os.Stdout
	}
	return os.Stderr
}

// finish writes what comes after the last result.
func (p printer) finish(set results.Set, took time.Duration) error {
	if p.annotates {
		if err := report.Annotate(p.aside(), set.Results, os.Getenv("GITHUB_WORKSPACE")); err != nil {
			return err
		}
	}
	switch p.reporter {
	case "json":
		return report.JSON(p.out, set)
	case "junit":
		return report.JUnit(p.out, set)
	}
	_, err := io.WriteString(p.out, report.TextFor(os.Stdout).Summary(set, took))
	return err
}

func warn(message string) { fmt.Fprintln(os.Stderr, "framestep:", report.Printable(message)) }
