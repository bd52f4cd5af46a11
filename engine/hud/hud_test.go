package hud_test

import (
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"example.com/framestep/engine/hud"
	"golang.org/x/image/font/gofont/goitalic"
)

var red = color.NRGBA{255, 0, 0, 255}

// paint gives the layer, at two pixels to the unit, and the rectangle that Paint reports.
func paint(draw func(*hud.Canvas)) (*hud.Canvas, *image.RGBA, image.Rectangle) {
	layer, canvas := image.NewRGBA(image.Rect(0, 0, 200, 200)), &hud.Canvas{}
	canvas.Reset(layer.Rect.Max, 2, 0, 0)
	draw(canvas)
	return canvas, layer, canvas.Paint(layer)
}

// ink gives the area that is painted, in logical units, and its bounds in pixels.
func ink(layer *image.RGBA) (area float64, bounds image.Rectangle) {
	for i := range 200 * 200 {
		if alpha := layer.Pix[4*i+3]; alpha > 0 {
			area, bounds = area+float64(alpha)/255/4, bounds.Union(image.Rect(i%200, i/200, i%200+1, i/200+1))
		}
	}
	return area, bounds
}

func TestShapesCoverTheirArea(t *testing.T) {
	square := func(c *hud.Canvas) {
		c.MoveTo(10, 10)
		c.LineTo(30, 10)
		c.LineTo(30, 30)
		c.LineTo(10, 30)
	}
	for name, tc := range map[string]struct {
		draw   func(*hud.Canvas)
		area   float64
		bounds image.Rectangle
	}{
		"rectangle":   {func(c *hud.Canvas) { c.FillRect(1, 2, 10.25, 20, red) }, 205, image.Rect(2, 4, 23, 44)},
		"backwards":   {func(c *hud.Canvas) { c.FillRect(20, 20, -10, 10, red) }, 100, image.Rect(20, 40, 40, 60)},
		"translucent": {func(c *hud.Canvas) { c.FillRect(0, 0, 10, 10, color.NRGBA{A: 51}) }, 20, image.Rect(0, 0, 20, 20)},
		"huge":        {func(c *hud.Canvas) { c.FillRect(-1e15, 10, 2e15, 1e15, red) }, 9000, image.Rect(0, 20, 200, 200)},
		"not finite":  {func(c *hud.Canvas) { c.FillRect(math.NaN(), 0, 9, 9, red); c.FillRect(0, 0, math.Inf(1), 9, red) }, 0, image.Rectangle{}},
		"frame":       {func(c *hud.Canvas) { c.StrokeRect(10, 10, 20, 20, 2, red) }, 160, image.Rect(18, 18, 62, 62)},
		"cleared":     {func(c *hud.Canvas) { c.FillRect(0, 0, 20, 10, red); c.ClearRect(0, 0, 5, 99) }, 150, image.Rect(10, 0, 40, 20)},
		"disc":        {func(c *hud.Canvas) { c.Arc(50, 50, 40, 0, 7); c.Fill(red) }, 1600 * math.Pi, image.Rect(20, 20, 180, 180)},
		"ring":        {func(c *hud.Canvas) { c.Arc(50, 50, 40, 0, 7); c.Stroke(2, red) }, 160 * math.Pi, image.Rect(18, 18, 182, 182)},
		"lower half":  {func(c *hud.Canvas) { c.Arc(50, 50, 40, 0, -math.Pi); c.Fill(red) }, 800 * math.Pi, image.Rect(20, 100, 180, 180)},
		"open path":   {func(c *hud.Canvas) { square(c); c.Stroke(4, red) }, 240 - 2*(4-math.Pi), image.Rect(20, 16, 64, 64)},
		"closed path": {func(c *hud.Canvas) { square(c); c.ClosePath(); c.Stroke(4, red) }, 320 - 4*(4-math.Pi), image.Rect(16, 16, 64, 64)},
		"new path":    {func(c *hud.Canvas) { square(c); c.BeginPath(); c.ClosePath(); c.Fill(red) }, 0, image.Rectangle{}},
		"transformed": {func(c *hud.Canvas) {
			c.Restore()
			c.Translate(50, 0)
			c.Save()
			c.Scale(9, 9)
			c.Restore()
			c.Rotate(math.Pi / 2)
			c.Scale(2, 1)
			c.FillRect(0, 0, 10, 5, red)
		}, 100, image.Rect(90, 0, 100, 40)},
		"image": {func(c *hud.Canvas) { c.DrawImage(image.NewGray(image.Rect(5, 5, 7, 8)), 10, 20, 30, 40) }, 1200, image.Rect(20, 40, 80, 120)},
	} {
		_, layer, reported := paint(tc.draw)
		if area, bounds := ink(layer); math.Abs(area-tc.area) > tc.area/200 || bounds != tc.bounds || !bounds.In(reported) {
			t.Errorf("%s covers %v within %v (reported as %v), want %v within %v", name, area, bounds, reported, tc.area, tc.bounds)
		}
	}
}

func TestTextIsAlignedAndStaysInItsBounds(t *testing.T) {
	italic, err := hud.ParseTypeface("italic", goitalic.TTF)
	if err != nil {
		t.Fatal(err)
	}
	for _, font := range []hud.Font{{}, {Typeface: hud.Mono, Align: hud.Center}, {Typeface: hud.Bold, Size: 9, Align: hud.Right}, {Typeface: italic}} {
		canvas, layer, _ := paint(func(c *hud.Canvas) {
			c.FillText("Hågo", 50, 50, font, red)
			c.FillText("unseen", 50, 50, font, color.NRGBA{})
		})
		texts, width := canvas.Texts(), 2*font.Width("Hågo")
		least, most := texts[0].Min, texts[0].Max
		area, bounds := ink(layer)
		if len(texts) != 1 || math.Abs(least.X()+width*float64(font.Align)/2-100) > 1e-9 || area < width/2 || float64(bounds.Dx()) < 0.85*width ||
			!bounds.In(image.Rect(int(least.X()), int(least.Y()), int(most.X())+2, int(most.Y())+1)) {
			t.Errorf("in %v, the texts are %v, and ink of %v is in %v", font, texts, area, bounds)
		}
	}
	if got := (hud.Font{Typeface: hud.Bold, Size: 9.5}).String(); got != "bold 9.5px sans-serif" {
		t.Errorf("the font is %q", got)
	}
	if _, err := hud.ParseTypeface("torn", goitalic.TTF[:99]); err == nil || !strings.Contains(err.Error(), `"torn"`) {
		t.Errorf("a torn file gives %v", err)
	}
}
