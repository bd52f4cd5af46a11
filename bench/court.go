package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/evanw/esbuild/pkg/api"
)

const (
	courtFolder = "examples/court"
	courtChecks = 14
)

func (b *bench) court(ctx context.Context) (table, error) {
	measured := table{
		title: "The 14 checks of the court",
		note: "Times are for the whole command, with a warm Go build cache. Playwright runs the three.js build, bundled beforehand, " +
			"and encodes its video without writing a file.",
		columns: []string{"build", "Playwright", "framestep", "target"},
	}
	for _, row := range []struct {
		name, folder string
		target       int
	}{{"Go", "go", 10}, {"three.js", "web", 3}} {
		if !b.wants("court", row.name, "checks") {
			continue
		}
		bundled, err := b.bundleCourt()
		if err != nil {
			return table{}, err
		}
		playwright := suite("Playwright", func(ctx context.Context) *exec.Cmd {
			return command(ctx, "node", filepath.Join(b.drivers, "court.mjs"), b.Browser, bundled)
		})
		own := suite("framestep", func(ctx context.Context) *exec.Cmd { return b.onCourt(ctx, row.folder, courtFolder) })
		checks := task{Page: "court on " + row.name, Work: "checks"}
		if _, err := own.do(ctx, checks); err != nil { // warms the build cache
			return table{}, err
		}
		times, err := b.medians(ctx, checks, playwright, own)
		if err != nil {
			return table{}, err
		}
		measured.add(row.name, perTick(times[0], checks),
			fmt.Sprintf("%s (%s)", against(times[0]/times[1], row.target), perTick(times[1], checks)), fmt.Sprintf("%d×", row.target))
	}
	return measured, nil
}

func (b *bench) onCourt(ctx context.Context, build string, args ...string) *exec.Cmd {
	return command(ctx, b.binary, append([]string{
		"test", "--game", filepath.Join(courtFolder, build), "--reporter", "json", "--out", filepath.Join(b.Scratch, "out"),
	}, args...)...)
}

// suite times a command that runs the checks, and prints how many passed.
func suite(name string, prepare func(context.Context) *exec.Cmd) driver {
	return driver{name, func(ctx context.Context, _ task) (result, error) {
		began := time.Now()
		text, err := output(prepare(ctx))
		if err != nil {
			return result{}, err
		}
		var report struct{ Passed int }
		if json.Unmarshal(text, &report) != nil || report.Passed != courtChecks {
			return result{}, fmt.Errorf("the report does not say that %d checks passed: %s", courtChecks, text)
		}
		return result{MS: time.Since(began).Seconds() * 1000}, nil
	}}
}

// bundleCourt builds the three.js court into a folder that any server can serve.
func (b *bench) bundleCourt() (string, error) {
	source, folder := filepath.Join(courtFolder, "web"), filepath.Join(b.Scratch, "court")
	built := api.Build(api.BuildOptions{
		EntryPoints: []string{filepath.Join(source, "src", "main.ts")}, Outdir: filepath.Join(folder, "src"),
		Bundle: true, Format: api.FormatESModule, Write: true,
	})
	if len(built.Errors) > 0 {
		return "", errors.New(built.Errors[0].Text)
	}
	page, err := os.ReadFile(filepath.Join(source, "index.html"))
	if err != nil {
		return "", err
	}
	return folder, os.WriteFile(filepath.Join(folder, "index.html"), []byte(strings.ReplaceAll(string(page), "main.ts", "main.js")), 0o644)
}

func (b *bench) wire(ctx context.Context) (table, error) {
	measured := table{
		title:   "The Go court from a play file",
		note:    "The game is a process of its own, and each call crosses the wire protocol.",
		columns: []string{"work", "a second", "target"},
	}
	for _, row := range []struct {
		work, label string
		target      int
	}{{"ticks", "ticks that nobody looks at", 1_000_000}, {"read", "step, read state", 15_000}} {
		if !b.wants("wire", "Go", row.work) {
			continue
		}
		times, err := b.medians(ctx, task{Page: "court on Go", Work: row.work}, driver{"play file, for each 1,000", b.timeOverWire})
		if err != nil {
			return table{}, err
		}
		rate := 1_000_000 / times[0]
		measured.add(row.label, fmt.Sprintf("%.0f%s", rate, shortfall(rate, row.target)), strconv.Itoa(row.target))
	}
	return measured, nil
}

// timeOverWire gives the ms that a work of drivers/wire.play.js takes for 1,000 ticks.
func (b *bench) timeOverWire(ctx context.Context, t task) (result, error) {
	var rate float64
	err := readLog(b.onCourt(ctx, "go", filepath.Join(b.drivers, "wire.play.js"), "--grep", t.Work), &rate)
	return result{MS: 1_000_000 / rate}, err
}
