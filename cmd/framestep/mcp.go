package main

import (
	"context"
	"io"
	"os"
	"runtime"

	"example.com/framestep"
	"example.com/framestep/internal/doctor"
	"example.com/framestep/internal/mcp"
	"example.com/framestep/internal/runner"
	"example.com/framestep/internal/script"
	"example.com/framestep/internal/session"
	"example.com/framestep/internal/textfile"
	"example.com/framestep/internal/verdict"
	"example.com/framestep/skills"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

type mcpCommand struct {
	Open sessionFlags `embed:""`
}

func (c mcpCommand) Run(ctx context.Context) error {
	client, request, err := c.Open.client(session.MCP)
	if err != nil {
		return err
	}
	flags := c.Open.Flags
	tests := runner.Config{
		Seed: flags.Seed, Setup: flags.Setup, Out: flags.Out, Offline: flags.Offline, Headed: flags.Headed,
		Repeat: 1, Jobs: runtime.GOMAXPROCS(0), Limits: script.DefaultLimits, Warn: warn,
	}
	if request.Fallback = request.Game; request.Game != "" {
		if _, err := framestep.ResolveTarget(request.Game, ""); err != nil {
			return verdict.Mark(verdict.ErrUsage, err)
		}
		tests.Games = []string{request.Game}
	}
	server := &mcp.Server{Version: doctor.Version(), Client: client, Request: request, Tests: tests}
	// A client on .NET starts its stream with a byte order mark.
	return server.Serve(ctx, &sdk.IOTransport{Reader: io.NopCloser(textfile.NewReader(os.Stdin)), Writer: os.Stdout})
}

type skillCommand struct{}

func (skillCommand) Run() error {
	_, err := os.Stdout.WriteString(skills.Framestep)
	return err
}
