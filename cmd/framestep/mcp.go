package main

import (
	"context"
	"io"
	"os"

	"example.com/framestep"
	"example.com/framestep/internal/session"
	"example.com/framestep/internal/session/mcp"
	"example.com/framestep/internal/system/doctor"
	"example.com/framestep/internal/system/textfile"
	"example.com/framestep/internal/verdict"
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
	tests := c.Open.Flags.tests()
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
