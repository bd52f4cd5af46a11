package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"example.com/framestep/internal/session"
	"example.com/framestep/internal/suite/report"
	"example.com/framestep/internal/suite/results"
	"github.com/go-json-experiment/json/jsontext"
)

// sessionFlag names the session of a command.
type sessionFlag struct {
	Session string `placeholder:"NAME" env:"FRAMESTEP_SESSION" help:"The session to use (default: that of this git checkout, or else of this folder)."`
}

// sessionFlags are those of the commands that work on an open game.
type sessionFlags struct {
	Game  string      `placeholder:"TARGET" help:"The game to open, unless it is open already."`
	Name  sessionFlag `embed:""`
	Flags gameFlags   `embed:""`
}

// client gives a client of the session, and a request that has the flags.
func (f sessionFlags) client(face session.Face) (*session.Client, session.Request, error) {
	absolute := func(path string) string {
		if path == "" || path == results.DefaultFolder {
			return ""
		}
		path, _ = filepath.Abs(path) // Find reports a working directory that is gone
		return path
	}
	flags := session.Flags{
		Seed: f.Flags.Seed, Setup: absolute(f.Flags.Setup), Out: absolute(f.Flags.Out), Offline: f.Flags.Offline, Headed: f.Flags.Headed,
	}
	place, err := session.Find(f.Name.Session)
	return session.NewClient(place), session.Request{Face: face, Game: f.Game, Flags: flags}, err
}

// printResponse writes the value to standard output, and all else to standard error. It gives the call's error.
func printResponse(response session.Response) error {
	const longestLine = 100
	for _, line := range response.Logs {
		fmt.Fprintln(os.Stderr, report.Printable(line))
	}
	output := jsontext.Value(response.Output)
	if !response.IsText && len(output) > longestLine && report.IsTerminal(os.Stdout) {
		_ = output.Indent(jsontext.WithIndent("  ")) // then it stays on one line
	}
	if len(output) > 0 {
		fmt.Println(report.Printable(string(output)))
	}
	err := response.Err()
	if err != nil {
		warn(err.Error())
		err = reportedError{err}
	}
	for _, note := range response.Notes {
		warn(note)
	}
	return err
}

type serveCommand struct {
	Name string `arg:""`
}

func (c serveCommand) Run(ctx context.Context) error {
	place, err := session.Find(c.Name)
	if err != nil {
		return err
	}
	return session.Serve(ctx, place, session.IdleLimit, func() { fmt.Println() })
}
