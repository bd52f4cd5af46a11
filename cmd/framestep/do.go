package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode/utf8"

	"example.com/framestep/internal/report"
	"example.com/framestep/internal/results"
	"example.com/framestep/internal/session"
	"example.com/framestep/internal/textfile"
	"example.com/framestep/internal/verdict"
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

type doCommand struct {
	Code   []string `arg:"" optional:"" sep:"none" help:"TypeScript, a line for each argument; - reads it from standard input. game, open, expect, attach and help are in scope."`
	Save   string   `placeholder:"FILE" help:"Then write what has been done so far as a play file, which ends by asserting what was last read."`
	Replay bool     `help:"First open the game from its latest files, and make the calls so far again."`
	Full   bool     `help:"Print a large value whole."`

	Open sessionFlags `embed:""`
}

func (c doCommand) Run(ctx context.Context) error {
	client, request, err := c.Open.client(session.Do)
	if err != nil {
		return err
	}
	if request.Code, err = joinCode(c.Code); err != nil {
		return err
	}
	request.Save, request.Replay, request.Full = c.Save, c.Replay, c.Full
	defer client.Close()
	defer context.AfterFunc(ctx, func() {
		time.Sleep(time.Second)
		warn("waiting for the game to end its tick, or to pass its CPU limit. Ctrl-C again leaves that to the session")
	})()
	return printResponse(client.Call(ctx, request))
}

// joinCode keeps an argument that starts with a bracket from continuing the one before it.
func joinCode(args []string) (string, error) {
	for i, arg := range args {
		if arg == "-" {
			text, err := io.ReadAll(io.LimitReader(textfile.NewReader(os.Stdin), session.MostCode+1))
			if err != nil {
				return "", fmt.Errorf("cannot read the code from standard input: %w", err)
			}
			if !utf8.Valid(text) && len(text) <= session.MostCode {
				return "", verdict.Usagef("the code on standard input is not UTF-8. Save it as UTF-8")
			}
			args[i] = string(text)
		}
		if i > 0 && strings.IndexAny(strings.TrimSpace(args[i]), "[({`") == 0 {
			args[i-1] += ";"
		}
	}
	return strings.Join(args, "\n"), nil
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
