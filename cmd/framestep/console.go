package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"example.com/framestep/internal/session"
	"example.com/framestep/internal/session/console"
	"example.com/framestep/internal/suite/report"
	"example.com/framestep/internal/system/textfile"
)

type consoleCommand struct {
	Open sessionFlags `embed:""`
}

func (c consoleCommand) Run(ctx context.Context) error {
	client, request, err := c.Open.client(session.Console)
	if err != nil {
		return err
	}
	defer client.Close()
	prompt := &console.Console{Client: client, Request: request, Print: printResponse, History: client.HistoryFile()}
	if !report.IsTerminal(os.Stdin) || !report.IsTerminal(os.Stdout) {
		return prompt.Feed(ctx, textfile.NewReader(os.Stdin))
	}
	// Ctrl-C stops a call, and never the console.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	ctx, stop := signal.NotifyContext(context.WithoutCancel(ctx), syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	return prompt.Prompt(ctx)
}
