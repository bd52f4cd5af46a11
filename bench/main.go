// Bench does the same work with framestep and with Playwright, and prints the ratios as Markdown.
//
// Run it from the top of the repository, after scripts/test has installed what it needs:
//
//	go run ./bench                        # everything
//	go run ./bench -quick -only '2D'      # a fifth of the work, once, for the rows that match
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"runtime"
)

// bench is what every section of the report needs.
type bench struct {
	setting
	binary  string         // the framestep command
	drivers string         // the folder of the scripts that drive the games
	only    *regexp.Regexp // which rows to measure
	rounds  int
	divisor int // by which each count is cut
}

// setting is the part of a plan that is the same for every task.
type setting struct {
	Games   string `json:"games"`
	Three   string `json:"three"`
	Browser string `json:"browser"`
	Scratch string `json:"scratch"`
	Width   int    `json:"width"`
	Height  int    `json:"height"`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Stdout)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, out io.Writer) error {
	only := flag.String("only", "", "measure only the rows whose `section/game/work` matches this regular expression;\n"+
		"the sections are speed, realtime, waits, court, wire, live, orbit, programs, mcp, session, memory, planted, fuzz, grading, report, verbs and commands")
	quick := flag.Bool("quick", false, "do a fifth of the work, in one round")
	rounds := flag.Int("rounds", 3, "take the median of this many rounds")
	flag.Parse()

	scratch, err := os.MkdirTemp("", "framestep-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	b := &bench{rounds: max(*rounds, 1), divisor: 1}
	if *quick {
		b.rounds, b.divisor = 1, 5
	}
	if b.only, err = regexp.Compile(*only); err != nil {
		return fmt.Errorf("-only: %w", err)
	}
	if err := b.prepare(ctx, scratch); err != nil {
		return err
	}

	version, err := output(exec.CommandContext(ctx, b.Browser, "--version"))
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "%s on %s/%s with %d cores, at %d × %d. Rounds: %d.\n",
		version, runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), b.Width, b.Height, b.rounds)
	for _, section := range []func(context.Context) (table, error){b.speed, b.realtime, b.waits, b.court, b.wire, b.live, b.orbit, b.programs, b.mcp, b.session, b.memory, b.plantedBugs, b.fuzzSpeed, b.grading, b.largeReport, b.verbs, b.commands} {
		measured, err := section(ctx)
		if err != nil {
			return err
		}
		fmt.Fprint(out, measured)
	}
	return nil
}

// prepare builds framestep, and makes both tools use one browser.
func (b *bench) prepare(ctx context.Context, scratch string) error {
	top, err := os.Getwd()
	if err != nil {
		return err
	}
	b.setting = setting{
		Games: filepath.Join(top, "bench", "games"), Three: filepath.Join(top, "node_modules", "three", "build"),
		Browser: findBrowser(), Scratch: scratch, Width: 640, Height: 360,
	}
	b.drivers, b.binary = filepath.Join(top, "bench", "drivers"), filepath.Join(scratch, "framestep.exe")
	if _, err := os.Stat(b.Three); err != nil {
		return errors.New("there is no node_modules/three here. Run npm ci and then this, at the top of the repository")
	}
	if b.Browser == "" {
		return errors.New("found no browser on PATH. Set FRAMESTEP_BROWSER to the path of Chromium or Chrome")
	}
	if err := os.Setenv("FRAMESTEP_BROWSER", b.Browser); err != nil {
		return err
	}
	_, err = output(exec.CommandContext(ctx, "go", "build", "-o", b.binary, "./cmd/framestep"))
	return err
}

func findBrowser() string {
	found := os.Getenv("FRAMESTEP_BROWSER")
	for _, name := range []string{"chromium-headless-shell", "chromium", "google-chrome"} {
		path, _ := exec.LookPath(name)
		found = cmp.Or(found, path)
	}
	return found
}
