// Package mcp offers a session and the test runner as the tools of an MCP server.
package mcp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/framestep/internal/session"
	"example.com/framestep/internal/suite/runner"
	"example.com/framestep/internal/value"
	"example.com/framestep/internal/verbs"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

const instructions = "framestep steps a game frame by frame; no game time passes between calls. The loop: open a game (run), " +
	"pose it, step, read, look, save what you did as a test (run with save), then test."

const runDoc = `Runs TypeScript on a game that stays open between calls, and gives the last value as JSON. Variables persist. ` +
	`In scope: game, open(target, options), expect, attach, help. Calls are synchronous, and time moves only when stepped. Example:
game.hold("ArrowRight"); game.until((s) => s.player.x > 100, { within: 120 }); game.state.player
Input lands on the next tick. After an error the statements before it stand. Pictures that the code takes come back as images.
The verbs of game: `

// Server is what the tools work with.
type Server struct {
	Version string
	Client  *session.Client
	Request session.Request // what each call on the session starts from
	Tests   runner.Config   // what each run of tests starts from

	testing chan struct{} // holds a token while tests run
}

type runInput struct {
	Code   string `json:"code,omitempty"`
	Game   string `json:"game,omitempty" jsonschema:"Opened first, unless it is open: a folder with index.html, main.lua or project.godot, an .html file, a URL, a Go main package, or mailbox:DIR"`
	Replay bool   `json:"replay,omitempty" jsonschema:"First reopen the game from its latest files, and repeat the calls so far"`
	Save   string `json:"save,omitempty" jsonschema:"Then write the calls so far to this *.play.ts file, as a test that asserts what was last read"`
	Full   bool   `json:"full,omitempty" jsonschema:"Do not cut a large value"`
}

type lookInput struct {
	Region string  `json:"region,omitempty" jsonschema:"A name from game.regions(), or a CSS selector"`
	Scale  float64 `json:"scale,omitempty" jsonschema:"Resizes a still picture"`
	Ticks  int     `json:"ticks,omitempty" jsonschema:"Step this many ticks, and show them as one sheet of frames"`
}

type helpInput struct {
	Word string `json:"word,omitempty"`
}

// Serve answers one client until it hangs up, or ctx ends.
func (s *Server) Serve(ctx context.Context, transport sdk.Transport) error {
	s.testing, s.Tests.Series = make(chan struct{}, 1), runner.NewSeries()
	server := sdk.NewServer(&sdk.Implementation{Name: "framestep", Version: s.Version}, &sdk.ServerOptions{Instructions: instructions})
	add(ctx, server, &sdk.Tool{Name: "run", Description: runDoc + usages()}, s.run)
	add(ctx, server, &sdk.Tool{Name: "look", Description: "Shows what a player sees in the open game."}, s.look)
	add(ctx, server, &sdk.Tool{
		Name: "help", Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true},
		Description: "Lists the verbs, with the open game's own verbs, scenarios and checks; or explains one word, such as until, open or expect.",
	}, s.help)
	add(ctx, server, &sdk.Tool{
		Name: "test", Description: "Runs *.play.ts files on games of their own, and gives each failure with its line, tick and picture.",
	}, s.test)
	err := server.Run(ctx, transport)
	if ctx.Err() != nil || errors.Is(err, io.EOF) {
		err = nil
	}
	s.testing <- struct{}{}
	s.Client.Close()
	return errors.Join(err, s.Tests.Series.Close())
}

// add offers a tool whose calls end with life, as well as when the client cancels them.
func add[Input any](life context.Context, server *sdk.Server, tool *sdk.Tool, handle func(context.Context, Input) *sdk.CallToolResult) {
	sdk.AddTool(server, tool, func(ctx context.Context, _ *sdk.CallToolRequest, input Input) (*sdk.CallToolResult, any, error) {
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		defer context.AfterFunc(life, stop)()
		return handle(ctx, input), nil, nil
	})
}

func usages() string {
	var all []string
	for _, verb := range verbs.Builtin().Verbs {
		all = append(all, strings.ReplaceAll(strings.ReplaceAll(verb.Usage(), ", options?", ""), "options?", ""))
	}
	return strings.Join(all, " ")
}

func (s *Server) run(ctx context.Context, input runInput) *sdk.CallToolResult {
	request := s.Request
	request.Code, request.Game, request.Replay, request.Save, request.Full = input.Code, input.Game, input.Replay, input.Save, input.Full
	response := s.Client.Call(ctx, request)
	texts := slices.Concat(response.Logs, []string{response.Output, response.Error})
	for _, note := range response.Notes {
		texts = append(texts, "note: "+note)
	}
	return result(texts, response.Pictures, response.Error != "")
}

func (s *Server) look(ctx context.Context, input lookInput) *sdk.CallToolResult {
	options := value.NewObject()
	if input.Region != "" {
		options.Set("region", input.Region)
	}
	if input.Ticks != 0 {
		return s.run(ctx, runInput{Code: fmt.Sprintf("game.filmstrip(%d, %s)", input.Ticks, value.Literal(options))})
	}
	if input.Scale != 0 {
		options.Set("scale", input.Scale)
	}
	return s.run(ctx, runInput{Code: fmt.Sprintf(`game.shot("", %s)`, value.Literal(options))})
}

func (s *Server) help(ctx context.Context, input helpInput) *sdk.CallToolResult {
	return s.run(ctx, runInput{Code: "help(" + value.Literal(input.Word) + ")"})
}
