package hud

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// Typeface is a design of letters.
type Typeface struct {
	weight, family string // in CSS
	outlines       func() (*sfnt.Font, error)
}

// The typefaces that are built in: the Go fonts, which cover Latin, Greek and Cyrillic.
var (
	Sans = newTypeface("", "sans-serif", goregular.TTF)
	Bold = newTypeface("bold ", "sans-serif", gobold.TTF)
	Mono = newTypeface("", "monospace", gomono.TTF)
)

func newTypeface(weight, family string, file []byte) *Typeface {
	return &Typeface{weight, family, sync.OnceValues(func() (*sfnt.Font, error) { return sfnt.Parse(file) })}
}

// ParseTypeface reads a TrueType or OpenType file, and gives it a family name.
func ParseTypeface(family string, file []byte) (*Typeface, error) {
	typeface := newTypeface("", family, file)
	if _, err := typeface.outlines(); err != nil {
		return nil, fmt.Errorf("the typeface %q is not a TrueType or OpenType file: %w", family, err)
	}
	return typeface, nil
}

// Align says which part of a text is at its x.
type Align uint8

// The alignments.
const (
	Left Align = iota
	Center
	Right
)

// Font says how a text is set. The zero value is Sans at 16 units, aligned left.
type Font struct {
	Typeface *Typeface
	Size     float64
	Align    Align
}

func (f Font) face() *Typeface { return cmp.Or(f.Typeface, Sans) }

func (f Font) size() float64 { return cmp.Or(f.Size, 16) }

// String gives it as a CSS font.
func (f Font) String() string {
	return fmt.Sprintf("%s%gpx %s", f.face().weight, f.size(), f.face().family)
}

// Width gives the length of text in logical units.
func (f Font) Width(text string) float64 { return f.set(text, nil) }

// em is the size at which outlines are read, and then scaled without hinting.
const em = fixed.Int26_6(2048)

// set lays text out from x = 0, gives each outline and its x to place, and returns the width.
// A glyph that a damaged file cannot give is left out.
func (f Font) set(text string, place func(outline sfnt.Segments, x float64)) float64 {
	outlines, _ := f.face().outlines()
	var buffer sfnt.Buffer
	var pen fixed.Int26_6
	var previous sfnt.GlyphIndex
	for _, character := range text {
		if character < ' ' {
			character = ' '
		}
		glyph, _ := outlines.GlyphIndex(&buffer, character)
		kerning, _ := outlines.Kern(&buffer, previous, glyph, em, font.HintingNone)
		pen += kerning
		if place != nil {
			outline, _ := outlines.LoadGlyph(&buffer, glyph, em, nil)
			place(outline, f.units(pen))
		}
		advance, _ := outlines.GlyphAdvance(&buffer, glyph, em, font.HintingNone)
		pen, previous = pen+advance, glyph
	}
	return f.units(pen)
}

func (f Font) units(length fixed.Int26_6) float64 { return float64(length) / float64(em) * f.size() }

func (f Font) point(p fixed.Point26_6) mgl64.Vec2 { return mgl64.Vec2{f.units(p.X), f.units(p.Y)} }

// start gives the x at which text begins, when it is aligned to x.
func (f Font) start(text string, x float64) float64 {
	if f.Align == Left {
		return x
	}
	return x - f.Width(text)*float64(f.Align)/2
}

// extent gives how far its lines reach above and below the baseline.
func (f Font) extent() (ascent, descent float64) {
	outlines, _ := f.face().outlines()
	metrics, _ := outlines.Metrics(nil, em, font.HintingNone)
	return f.units(metrics.Ascent), f.units(metrics.Descent)
}
