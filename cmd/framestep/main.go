// Framestep drives, inspects and tests games frame by frame. docs/command-line.md describes its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"reflect"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"

	"example.com/framestep"
	"example.com/framestep/internal/suite/report"
	"example.com/framestep/internal/suite/results"
	"example.com/framestep/internal/system/doctor"
	"example.com/framestep/internal/verbs"
	"example.com/framestep/internal/verdict"
	"github.com/alecthomas/kong"
)

// The exit statuses.
const (
	statusWell         = 0
	statusFailed       = 1
	statusUsage        = 2
	statusInconclusive = 3
)

type commands struct {
	Test    testCommand    `cmd:"" help:"Run play files."`
	Check   checkCommand   `cmd:"" help:"Play a game twice, with no test written, and say what is broken."`
	Do      doCommand      `cmd:"" help:"Run code on a game that stays open between calls."`
	Console consoleCommand `cmd:"" help:"The same open game, as a prompt."`
	MCP     mcpCommand     `cmd:"" name:"mcp" help:"The same open game, as an MCP server on standard input and output."`
	Down    downCommand    `cmd:"" help:"Close the open game."`
	Fuzz    fuzzCommand    `cmd:"" help:"Search for input that breaks a game, and write it as a play file."`
	Record  recordCommand  `cmd:"" help:"Let a person play in a window, and write a play file that replays it."`
	Report  reportCommand  `cmd:"" help:"Merge runs, print them, and write the HTML report."`
	Help    helpCommand    `cmd:"" help:"List the verbs of a game, or explain one word."`
	Types   typesCommand   `cmd:"" help:"Print the .d.ts file of the module \"framestep\"."`
	Skill   skillCommand   `cmd:"" help:"Print the page that teaches a coding agent to use framestep."`
	Doctor  doctorCommand  `cmd:"" help:"Say what is installed, and how to get the rest."`

	Completion completionCommand `cmd:"" help:"Print the script that completes these commands in a shell."`
	Complete   completeCommand   `cmd:"" hidden:""`
	Serve      serveCommand      `cmd:"" hidden:"" name:"serve-session"`
	Version    kong.VersionFlag  `help:"Print the version."`
}

// heapFloor is memory that is never touched, and so costs nothing. The collector counts it, and so
// does not run over and over while the heap is small, which takes a quarter of the time to start.
const heapFloor = 12 << 20

// layFloor makes the heap's floor without setting off a collection, which a short command never needs.
func layFloor() []byte {
	const firstGoal = 4 << 20 // of Go's collector, at 100 percent
	usual := debug.SetGCPercent(100 * 2 * heapFloor / firstGoal)
	runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, usual)
	return make([]byte, heapFloor)
}

func main() {
	floor := layFloor()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	// A reader that has gone must not end the process before its browsers are closed.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	// The shell's name for the working directory may go through a link, from which ".." would lead elsewhere.
	_ = os.Unsetenv("PWD")

	err := run(ctx, os.Args[1:])
	if _, reported := errors.AsType[reportedError](err); err != nil && !reported {
		fmt.Fprintln(os.Stderr, "framestep:", report.Printable(err.Error()))
	}
	runtime.KeepAlive(floor)
	os.Exit(statusOf(err))
}

func run(ctx context.Context, args []string) error {
	parser := kong.Must(grammarFor(args),
		kong.Name("framestep"),
		kong.Description("Drive, inspect and test games frame by frame."),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Vars{"version": doctor.Version(), "cores": strconv.Itoa(runtime.GOMAXPROCS(0)), "out": results.DefaultFolder},
	)
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	if err != nil {
		return verdict.Usagef("%w\n\"framestep --help\" lists the commands, and \"framestep COMMAND --help\" their flags", err)
	}
	return command.Run()
}

// grammarFor gives commands without those that args cannot mean, since building them all takes 2 ms.
func grammarFor(args []string) any {
	all := reflect.TypeFor[commands]()
	version, _ := all.FieldByName("Version")
	for field := range all.Fields() {
		_, isCommand := field.Tag.Lookup("cmd")
		if _, isHidden := field.Tag.Lookup("hidden"); isCommand && !isHidden && len(args) > 0 && args[0] == strings.ToLower(field.Name) {
			return reflect.New(reflect.StructOf([]reflect.StructField{field, version})).Interface()
		}
	}
	return &commands{}
}

// reportedError only sets the exit status: the report has said what went wrong.
type reportedError struct{ error }

func (e reportedError) Unwrap() error { return e.error }

func statusOf(err error) int {
	switch {
	case err == nil:
		return statusWell
	case errors.Is(err, verdict.ErrUsage):
		return statusUsage
	case verdict.Of(err) == verdict.Inconclusive:
		return statusInconclusive
	}
	return statusFailed
}

type helpCommand struct {
	Word string `arg:"" optional:"" help:"A verb, a topic, a type, an option or a matcher."`
}

func (c helpCommand) Run() error {
	text, err := verbs.Builtin().Help(c.Word)
	if err != nil {
		return verdict.Mark(verdict.ErrUsage, err)
	}
	_, err = os.Stdout.WriteString(text)
	return err
}

type doctorCommand struct{}

func (doctorCommand) Run(ctx context.Context) error {
	return doctor.Write(os.Stdout, framestep.Requirements(ctx))
}
