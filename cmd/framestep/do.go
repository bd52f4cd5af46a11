package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"time"
	"unicode/utf8"

	"example.com/framestep/internal/session"
	"example.com/framestep/internal/system/textfile"
	"example.com/framestep/internal/verdict"
)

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
