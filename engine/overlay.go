package engine

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"reflect"
	"slices"

	"example.com/framestep/engine/hud"
)

const (
	timedMs         = 10_000 // of game time
	mostTimedFrames = 2048
	leastGraphMs    = 33.3
	overlayCorner   = 8
	overlayPadding  = 6
)

// timings holds the real time that the latest frames took.
type timings struct{ frames []timing }

type timing struct{ gameMs, realMs float64 }

func (t *timings) add(gameMs, realMs float64) {
	t.frames = append(t.frames, timing{gameMs, realMs})
	for len(t.frames) > mostTimedFrames || gameMs-t.frames[0].gameMs > timedMs {
		t.frames = t.frames[1:]
	}
}

// Metrics is what the overlay says of the engine's work.
type Metrics struct {
	// FramesMs holds the real time of each frame that Run has run and drawn in the last 10 s of game
	// time, oldest first, and 2048 at most.
	FramesMs             []float64
	MeanMs, P95Ms, P99Ms float64
	// Draws and Triangles count the objects and the triangles of the last scene that was drawn.
	Draws, Triangles int
}

// Metrics gives the figures of the overlay.
func (e *Engine[S, D]) Metrics() Metrics {
	metrics := e.timings.summary()
	metrics.Draws, metrics.Triangles = e.pictures.drawn.Objects, e.pictures.drawn.Triangles
	return metrics
}

func (t *timings) summary() (metrics Metrics) {
	if len(t.frames) == 0 {
		return metrics
	}
	var total float64
	for _, frame := range t.frames {
		metrics.FramesMs, total = append(metrics.FramesMs, frame.realMs), total+frame.realMs
	}
	sorted := slices.Sorted(slices.Values(metrics.FramesMs))
	percentile := func(percent int) float64 { return sorted[(percent*len(sorted)+99)/100-1] }
	metrics.MeanMs, metrics.P95Ms, metrics.P99Ms = total/float64(len(sorted)), percentile(95), percentile(99)
	return metrics
}

func (d Diagnostic) String() string {
	if d.Error != "" {
		return d.Name + ": " + d.Error
	}
	if number := reflect.ValueOf(d.Value); number.CanFloat() {
		decimals := 3
		if number.Float() == math.Trunc(number.Float()) {
			decimals = 0
		}
		return fmt.Sprintf("%s: %.*f", d.Name, decimals, number.Float())
	}
	return fmt.Sprintf("%s: %v", d.Name, d.Value)
}

// overlay lays out the panel for a window of that many device pixels.
func overlay(device image.Point, diagnostics []Diagnostic, metrics Metrics) *hud.Canvas {
	var lines []string
	for _, diagnostic := range diagnostics {
		lines = append(lines, diagnostic.String())
	}
	lines = append(lines, fmt.Sprintf("frame: %.1f / %.1f / %.1f ms · %d draws · %d tris",
		metrics.MeanMs, metrics.P95Ms, metrics.P99Ms, metrics.Draws, metrics.Triangles))

	font := hud.Font{Typeface: hud.Mono, Size: max(11, math.Round(0.02*float64(device.Y)))}
	lineHeight := math.Round(1.4 * font.Size)
	width, textHeight, graphHeight := 0.0, lineHeight*float64(len(lines)), 2*lineHeight
	for _, line := range lines {
		width = max(width, math.Ceil(font.Width(line)))
	}

	var canvas hud.Canvas
	const inset = overlayCorner + overlayPadding
	shade := color.NRGBA{A: 158} // 62 %
	canvas.FillRect(overlayCorner, overlayCorner, width+2*overlayPadding, textHeight+graphHeight+2*overlayPadding, shade)
	for i, line := range lines {
		canvas.FillText(line, inset, inset+float64(i)*lineHeight+font.Size, font, RGB(0xffffff))
	}
	graph(&canvas, Rect{inset, inset + textHeight, width, graphHeight}, metrics.FramesMs)
	return &canvas
}

// graph draws a bar for each frame, oldest on the left.
func graph(canvas *hud.Canvas, box Rect, framesMs []float64) {
	if len(framesMs) == 0 {
		return
	}
	tallest, barWidth, floor := max(slices.Max(framesMs), leastGraphMs), box.Width/float64(len(framesMs)), box.Y+box.Height
	canvas.MoveTo(box.X, floor)
	for i, ms := range framesMs {
		top := floor - box.Height*ms/tallest
		canvas.LineTo(box.X+barWidth*float64(i), top)
		canvas.LineTo(box.X+barWidth*float64(i+1), top)
	}
	canvas.LineTo(box.X+box.Width, floor)
	canvas.Fill(RGB(0x7bd88f))
}
