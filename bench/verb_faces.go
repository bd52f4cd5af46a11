package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"example.com/framestep"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// herd is the game of games/herd on one host, at one size.
type herd struct {
	host string
	size int
}

// timings has the ms of one go of each work that could be done, by its name.
type timings map[string]float64

// ownTrip is the key in timings of what an interface costs before it has done anything.
const ownTrip = "(trip)"

func (b *bench) target(h herd) string {
	if h.host == "web" {
		return filepath.Join(b.Games, "herd", "web", fmt.Sprint("index.html?", h.size))
	}
	return filepath.Join(b.Games, "herd", h.host)
}

func (b *bench) options(h herd) framestep.Options {
	return framestep.Options{Width: b.Width, Height: b.Height, Env: map[string]string{"HERD": fmt.Sprint(h.size)}}
}

// flags gives the flags by which a command opens h.
func (b *bench) flags(h herd) ([]string, error) {
	path := filepath.Join(b.Scratch, "setup.js")
	options, err := json.Marshal(b.options(h))
	err = cmp.Or(err, os.WriteFile(path, fmt.Appendf(nil, "export const options = %s;", options), 0o644))
	return []string{"--setup", path, "--out", filepath.Join(b.Scratch, "out")}, err
}

// span is for how long each work is repeated.
func (b *bench) span() time.Duration { return 50 * time.Millisecond / time.Duration(b.divisor) }

// mean does something once to warm up, and then gives its mean time in ms.
func (b *bench) mean(do func() error) (float64, error) {
	if err := do(); err != nil {
		return 0, err
	}
	return b.coldMean(do)
}

func (b *bench) coldMean(do func() error) (float64, error) {
	began, count := time.Now(), 0
	for ; time.Since(began) < b.span(); count++ {
		if err := do(); err != nil {
			return 0, err
		}
	}
	return time.Since(began).Seconds() * 1000 / float64(count), nil
}

func (b *bench) timeEach(chosen []work, idle func() error, do func(work) error) (times timings, err error) {
	times = timings{}
	if times[ownTrip], err = b.mean(idle); err != nil {
		return nil, err
	}
	for _, w := range chosen {
		mean := b.mean
		if w.costs.frames > 1 && w.name != chosen[0].name { // it is long enough to warm itself up
			mean = b.coldMean
		}
		if times[w.name], err = mean(func() error { return do(w) }); err != nil {
			return nil, fmt.Errorf("%s: %w", w.name, err)
		}
	}
	return times, nil
}

func (b *bench) throughPlayFile(ctx context.Context, h herd, chosen []work) (times timings, err error) {
	var source strings.Builder
	fmt.Fprintf(&source, "import { expect } from \"framestep\";\nimport { declareWorks } from %q;\n", filepath.Join(b.drivers, "verbs.js"))
	fmt.Fprintf(&source, "declareWorks(%d, {\n", b.span().Milliseconds())
	for _, w := range chosen {
		fmt.Fprintf(&source, "%q(game) { %s },\n", w.name, w.code)
	}
	path := filepath.Join(b.Scratch, "verbs.play.js")
	flags, err := b.flags(h)
	if err := cmp.Or(err, os.WriteFile(path, []byte(source.String()+"});"), 0o644)); err != nil {
		return nil, err
	}
	err = readLog(command(ctx, b.binary, append([]string{"test", path, "--reporter", "json", "--game", b.target(h)}, flags...)...), &times)
	return times, err
}

func (b *bench) throughDo(ctx context.Context, h herd, chosen []work) (timings, error) {
	run := func(args ...string) error { return errorOf(output(command(ctx, b.binary, args...))) }
	session := fmt.Sprint("--session=bench-verbs-", os.Getpid())
	flags, err := b.flags(h)
	if err := cmp.Or(err, run(append([]string{"do", session, "--game", b.target(h), "0"}, flags...)...)); err != nil {
		return nil, err
	}
	times, err := b.timeEach(chosen, b.startEmpty(ctx), func(w work) error { return run("do", session, w.code) })
	return times, cmp.Or(err, errorOf(output(command(context.WithoutCancel(ctx), b.binary, "down", session))))
}

func (b *bench) throughMCP(ctx context.Context, h herd, chosen []work) (timings, error) {
	flags, err := b.flags(h)
	if err != nil {
		return nil, err
	}
	server := command(ctx, b.binary, append([]string{"mcp", fmt.Sprint("--session=bench-verbs-", os.Getpid()), "--game", b.target(h)}, flags...)...)
	session, err := sdk.NewClient(&sdk.Implementation{Name: "bench"}, nil).Connect(ctx, &sdk.CommandTransport{Command: server}, nil)
	if err != nil {
		return nil, err
	}
	times, err := b.timeEach(chosen, func() error { return errorOf(session.ListResources(ctx, nil)) }, func(w work) error {
		result, err := session.CallTool(ctx, &sdk.CallToolParams{Name: "run", Arguments: map[string]any{"code": w.code}})
		if err == nil && result.IsError {
			text, _ := json.Marshal(result.Content)
			err = fmt.Errorf("%s", text)
		}
		return err
	})
	return times, cmp.Or(err, session.Close())
}

func (b *bench) throughPlaywright(ctx context.Context, h herd, _ []work) (times timings, err error) {
	if h.host != "web" {
		return nil, nil
	}
	page := "file://" + filepath.ToSlash(b.target(h))
	text, err := output(command(ctx, "node", filepath.Join(b.drivers, "verbs-playwright.mjs"), b.Browser, page, fmt.Sprint(b.span().Milliseconds())))
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(text, &times)
	return times, err
}
