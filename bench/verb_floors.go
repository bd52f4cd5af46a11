package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"example.com/framestep/internal/host/program/display"
	"example.com/framestep/internal/host/program/godot"
	"example.com/framestep/internal/host/program/love"
	"example.com/framestep/internal/host/web/cdp"
	"example.com/framestep/internal/host/web/chromium"
)

// prices are the ms of each part of costs, for one game. None has framestep's code in it.
type prices struct{ trip, tick, encoding, decoding, frame, file, video float64 }

func (p prices) of(c costs) float64 {
	return c.trips*p.trip + c.ticks*p.tick + c.encodings*p.encoding + c.decodings*p.decoding + c.frames*p.frame + c.files*p.file + c.videos*p.video
}

// stopwatch times one thing after another, and keeps the first error.
type stopwatch struct {
	*bench
	err error
}

func (s *stopwatch) time(do func() error) float64 {
	if s.err != nil {
		return 0
	}
	var ms float64
	ms, s.err = s.mean(do)
	return ms
}

// prices measures the parts of the floor of h, of which picture is a frame.
func (b *bench) prices(ctx context.Context, h herd, picture *image.NRGBA) (p prices, err error) {
	watch := &stopwatch{bench: b}
	if h.host == "web" {
		p, err = watch.pagePrices(ctx, h)
	} else {
		p, err = watch.programPrices(ctx, h, len(picture.Pix))
		p.file = watch.time(func() error { return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(io.Discard, picture) })
	}
	frames := bytes.Repeat(picture.Pix, 10)
	p.video = watch.time(func() error {
		ffmpeg := command(ctx, "ffmpeg", strings.Fields(fmt.Sprintf("-v error -f rawvideo -pix_fmt rgba -s %dx%d -i - -pix_fmt yuv420p "+
			"-c:v libvpx-vp9 -deadline realtime -cpu-used 8 -crf 20 -b:v 0 -f null -", picture.Rect.Dx(), picture.Rect.Dy()))...)
		ffmpeg.Stdin = bytes.NewReader(frames)
		return errorOf(output(ffmpeg))
	})
	return p, cmp.Or(err, watch.err)
}

// pagePrices has no price for a file, since a browser gives its frames as files.
func (s *stopwatch) pagePrices(ctx context.Context, h herd) (p prices, err error) {
	browser, err := chromium.Launch(ctx, chromium.Settings{DPR: 1})
	if err != nil {
		return p, err
	}
	defer browser.Close()
	tab, err := s.openBare(ctx, browser, h)
	if err != nil {
		return p, err
	}
	evaluate := func(code string) func() error { return func() error { return evaluateIn(ctx, tab, code) } }
	p.trip = s.time(evaluate("1"))
	p.tick = (s.time(evaluate("for (let tick = 0; tick < 500; tick++) alone.tick()")) - p.trip) / 500
	p.encoding = s.time(evaluate("window.text = JSON.stringify(state)")) - p.trip
	p.decoding = s.time(evaluate("void JSON.parse(text)")) - p.trip
	p.frame = s.time(func() error {
		return cmp.Or(evaluate("alone.tick(); alone.paint()")(), tab.Send("Page.captureScreenshot", cdp.Params{"optimizeForSpeed": true}).Wait(ctx, nil))
	}) - p.trip - p.tick
	return p, nil
}

func evaluateIn(ctx context.Context, tab cdp.Session, code string) error {
	var outcome struct {
		Thrown any `json:"exceptionDetails"`
	}
	err := tab.Send("Runtime.evaluate", cdp.Params{"expression": code}).Wait(ctx, &outcome)
	if outcome.Thrown != nil {
		return fmt.Errorf("%s: %v", code, outcome.Thrown)
	}
	return err
}

// openBare opens the page of h with no agent in it, and waits until its script has run.
func (b *bench) openBare(ctx context.Context, browser *chromium.Browser, h herd) (cdp.Session, error) {
	var made struct {
		Target  string `json:"targetId"`
		Session string `json:"sessionId"`
	}
	address := "file://" + filepath.ToSlash(b.target(h)) + "#alone"
	err := browser.Ask(ctx, "Target.createTarget", cdp.Params{"url": address, "newWindow": true, "width": b.Width, "height": b.Height}, &made)
	if err == nil {
		err = browser.Ask(ctx, "Target.attachToTarget", cdp.Params{"targetId": made.Target, "flatten": true}, &made)
	}
	tab := cdp.Session{Conn: browser.Conn, ID: made.Session}
	for began := time.Now(); err == nil; time.Sleep(time.Millisecond) {
		if unloaded := evaluateIn(ctx, tab, "alone"); unloaded == nil || time.Since(began) > chromium.Patience {
			return tab, unloaded
		}
	}
	return tab, err
}

func (s *stopwatch) programPrices(ctx context.Context, h herd, frameBytes int) (p prices, err error) {
	printed, err := s.runAlone(ctx, h, s.span().Milliseconds())
	if err != nil {
		return p, err
	}
	var textBytes int
	_, costs, _ := strings.Cut(string(printed), "costs")
	if _, err := fmt.Sscan(costs, &p.tick, &p.encoding, &p.decoding, &p.frame, &textBytes); err != nil {
		return p, fmt.Errorf("the game has not printed its costs: %s", printed)
	}

	path, err := s.build(ctx, "./bench/echo")
	if err != nil {
		return p, err
	}
	echo := command(ctx, path)
	requests, unwritable := echo.StdinPipe()
	answers, unreadable := echo.StdoutPipe()
	if err := cmp.Or(unwritable, unreadable, echo.Start()); err != nil {
		return p, err
	}
	carry := func(length int) float64 {
		request, answer := fmt.Appendln(nil, length), make([]byte, length)
		return s.time(func() error { return cmp.Or(errorOf(requests.Write(request)), errorOf(io.ReadFull(answers, answer))) })
	}
	p.trip = carry(1)
	p.encoding += max(0, carry(textBytes)-p.trip)
	p.frame += max(0, carry(frameBytes)-p.trip)
	return p, cmp.Or(requests.Close(), echo.Wait())
}

// runAlone runs the program of h without framestep. It times each of its costs for span ms, and ends.
func (b *bench) runAlone(ctx context.Context, h herd, span int64) ([]byte, error) {
	var program *exec.Cmd
	var path string
	var err error
	switch h.host {
	case "love":
		path, err = pathIn(love.Probe(ctx))
		program = command(ctx, path, b.target(h))
	case "godot":
		path, err = pathIn(godot.Probe(ctx))
		program = command(ctx, path, "--path", b.target(h), "--fixed-fps", "60", "--disable-render-loop", "--audio-driver", "Dummy")
	default:
		path, err = b.build(ctx, b.target(h))
		program = command(ctx, path)
	}
	var screen display.Server
	defer screen.Close()
	var env []string
	if err == nil && runtime.GOOS == "linux" && h.host != "engine" {
		env, _, err = screen.Env(ctx)
	}
	if err != nil {
		return nil, err
	}
	program.Env = append(append(os.Environ(), env...), fmt.Sprint("HERD=", h.size), fmt.Sprint("HERD_ALONE=", span),
		"XDG_DATA_HOME="+b.Scratch, "XDG_CONFIG_HOME="+b.Scratch, "ALSOFT_DRIVERS=null")
	return output(program)
}

// pathIn takes the path out of what the probe of an engine says.
func pathIn(found string, err error) (string, error) {
	_, path, _ := strings.Cut(found, " at ")
	return path, err
}

// build compiles a Go program once, and gives its path.
func (b *bench) build(ctx context.Context, folder string) (string, error) {
	path := filepath.Join(b.Scratch, filepath.Base(folder)+".exe")
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	return path, errorOf(output(command(ctx, "go", "build", "-tags=framestep", "-o", path, folder)))
}

// startEmpty gives a function that runs a Go program which does nothing.
func (b *bench) startEmpty(ctx context.Context) func() error {
	path, err := b.build(ctx, "./bench/echo")
	return func() error { return cmp.Or(err, errorOf(output(command(ctx, path)))) }
}
