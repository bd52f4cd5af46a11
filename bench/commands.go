package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// plan is what a driver in JavaScript is given.
type plan struct {
	setting
	Task task `json:"task"`
}

func (b *bench) plan(t task) string {
	text, _ := json.Marshal(plan{b.setting, t}) // strings and numbers always encode
	return string(text)
}

func (b *bench) playwright() driver {
	return driver{"Playwright", func(ctx context.Context, t task) (got result, err error) {
		text, err := output(command(ctx, "node", filepath.Join(b.drivers, "playwright.mjs"), b.plan(t)))
		if err != nil {
			return got, err
		}
		err = json.Unmarshal(text, &got)
		return got, err
	}}
}

func (b *bench) playFile() driver {
	return driver{"play file", func(ctx context.Context, t task) (got result, err error) {
		test, err := b.testCommand(ctx, t)
		if err != nil {
			return got, err
		}
		err = readLog(test, &got)
		return got, err
	}}
}

// readLog runs a test that logs one line of JSON, and stores that in target.
func readLog(test *exec.Cmd, target any) error {
	text, err := output(test)
	if err != nil {
		return err
	}
	var report struct{ Tests []struct{ Logs []string } }
	if json.Unmarshal(text, &report) != nil || len(report.Tests) != 1 || len(report.Tests[0].Logs) != 1 {
		return fmt.Errorf("the report does not hold one test with one log line: %s", text)
	}
	return json.Unmarshal([]byte(report.Tests[0].Logs[0]), target)
}

// testCommand writes a play file that does t, and gives the command that runs it.
func (b *bench) testCommand(ctx context.Context, t task) (*exec.Cmd, error) {
	path := filepath.Join(b.Scratch, "task.play.js")
	source := fmt.Sprintf("import { declareTask } from %q;\ndeclareTask(%s);\n", filepath.Join(b.drivers, "play.js"), b.plan(t))
	test := command(ctx, b.binary, "test", path, "--reporter", "json", "--offline", "--out", filepath.Join(b.Scratch, "out"))
	return test, os.WriteFile(path, []byte(source), 0o644)
}

// command is interrupted when ctx ends, not killed, so that it can close its browser.
func command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = 5 * time.Second
	return cmd
}

// output runs cmd and gives what it prints. An error includes all that it printed.
func output(cmd *exec.Cmd) ([]byte, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	text, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s%s", filepath.Base(cmd.Path), err, text, &stderr)
	}
	return bytes.TrimSpace(text), nil
}
