// Package console is a prompt on a session, for people.
package console

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"unicode"

	"example.com/framestep/internal/script"
	"example.com/framestep/internal/session"
	"example.com/framestep/internal/suggest"
	"example.com/framestep/internal/system/atomicfile"
	"example.com/framestep/internal/verdict"
	"github.com/peterh/liner"
)

const help = `Type TypeScript: game, open, expect, attach and help are in scope. help() lists the verbs, and Tab completes.
  .save FILE   writes what has been done so far as a play file
  .replay      opens the game from its latest files, and makes the calls so far again
  .full CODE   prints a large value whole
  .exit        leaves, as Ctrl-D does. Ctrl-C stops the code that runs, and keeps the game`

var commands = []string{".exit", ".full", ".help", ".replay", ".save"}

// Console reads code from standard input.
type Console struct {
	Client  *session.Client
	Request session.Request              // what each call starts from. Its Game is opened first
	Print   func(session.Response) error // gives the error of the call
	History string                       // the file that keeps the lines from one console to the next, or ""
}

// Prompt asks a person for line after line, until they leave or ctx ends.
func (c *Console) Prompt(ctx context.Context) error {
	response := c.call(ctx, c.Request)
	if err := c.Print(response); err != nil && c.Request.Game != "" && errors.Is(err, verdict.ErrUsage) {
		return err
	}
	fmt.Println("help() lists the verbs, .help the commands.")
	editor := liner.NewLiner()
	defer editor.Close()
	editor.SetCtrlCAborts(true)
	editor.SetMultiLineMode(true)
	editor.SetTabCompletionStyle(liner.TabPrints)
	editor.SetWordCompleter(func(line string, at int) (string, []string, string) { return c.complete(ctx, line, at) })
	earlier, _ := os.ReadFile(c.History) // at first there is none
	_, _ = editor.ReadHistory(bytes.NewReader(earlier))
	_ = c.loop(ctx, func(prompt string) (string, error) { // a person has seen each error
		line, err := editor.Prompt(prompt)
		if strings.TrimSpace(line) != "" {
			editor.AppendHistory(line)
			c.keepHistory(editor)
		}
		return line, err
	})
	fmt.Println()
	return nil
}

// keepHistory does its best: a console works without the file.
func (c *Console) keepHistory(editor *liner.State) {
	var lines bytes.Buffer
	if _, err := editor.WriteHistory(&lines); err == nil && c.History != "" {
		_ = atomicfile.Write(c.History, lines.Bytes())
	}
}

// Feed runs the lines of input as if they were typed, and gives the first error among them.
func (c *Console) Feed(ctx context.Context, input io.Reader) error {
	if c.Request.Game != "" {
		response := c.call(ctx, c.Request)
		response.Output = ""
		if err := c.Print(response); err != nil {
			return err
		}
	}
	lines := bufio.NewScanner(input)
	lines.Buffer(nil, session.MostCode)
	return c.loop(ctx, func(string) (string, error) {
		if !lines.Scan() {
			return "", cmp.Or(lines.Err(), io.EOF)
		}
		return lines.Text(), nil
	})
}

func (c *Console) loop(ctx context.Context, read func(prompt string) (string, error)) (failure error) {
	for code := ""; ; {
		prompt := "> "
		if code != "" {
			prompt = "… "
		}
		line, err := readUntil(ctx, func() (string, error) { return read(prompt) })
		switch {
		case errors.Is(err, liner.ErrPromptAborted):
			code = ""
			continue
		case errors.Is(err, io.EOF) && code != "":
			return cmp.Or(failure, c.run(ctx, code))
		case errors.Is(err, io.EOF), code == "" && strings.TrimSpace(line) == ".exit":
			return failure
		case err != nil:
			return cmp.Or(failure, err)
		}
		if code += line + "\n"; strings.TrimSpace(code) == "" {
			code = ""
		} else if !script.IsUnfinished(strings.TrimPrefix(code, ".full")) {
			failure, code = cmp.Or(failure, c.run(ctx, code)), ""
		}
	}
}

// readUntil gives up on read when ctx ends.
func readUntil(ctx context.Context, read func() (string, error)) (string, error) {
	type outcome struct {
		line string
		err  error
	}
	done := make(chan outcome, 1)
	go func() {
		line, err := read()
		done <- outcome{line, err}
	}()
	select {
	case got := <-done:
		return got.line, got.err
	case <-ctx.Done():
		return "", verdict.Inconclusivef("interrupted")
	}
}

func (c *Console) run(ctx context.Context, code string) error {
	request := c.Request
	request.Game = ""
	command, rest, _ := strings.Cut(strings.TrimSpace(code), " ")
	switch rest = strings.TrimSpace(rest); {
	case command == ".help":
		return c.Print(session.Response{Output: help, IsText: true})
	case command == ".replay":
		request.Replay, request.Code = true, rest
	case command == ".full":
		request.Full, request.Code = true, rest
	case command == ".save" && rest == "":
		return c.Print(session.Response{Error: "name the file, as in .save jump.play.ts"})
	case command == ".save":
		request.Save = strings.Trim(rest, `"'`)
	case len(command) > 1 && command[0] == '.' && command[1] > '9':
		return c.Print(session.Response{Error: command + " is no command. " + suggest.Hint(command, commands)})
	default:
		request.Code = code
	}
	return c.Print(c.call(ctx, request))
}

// call makes a call that Ctrl-C interrupts.
func (c *Console) call(ctx context.Context, request session.Request) session.Response {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	return c.Client.Call(ctx, request)
}

// complete takes the cursor's place in characters.
func (c *Console) complete(ctx context.Context, line string, at int) (head string, words []string, tail string) {
	head, tail = string([]rune(line)[:at]), string([]rune(line)[at:])
	if strings.HasPrefix(head, ".") && !strings.Contains(head, " ") {
		return "", slices.DeleteFunc(slices.Clone(commands), func(command string) bool { return !strings.HasPrefix(command, head) }), tail
	}
	response := c.Client.Call(ctx, session.Request{Face: session.Console, Code: head, Complete: true})
	words = slices.DeleteFunc(response.Words, func(word string) bool { return strings.ContainsFunc(word, isUnprintable) })
	return head[:len(head)-response.Typed], words, tail
}

func isUnprintable(character rune) bool { return !unicode.IsPrint(character) }
