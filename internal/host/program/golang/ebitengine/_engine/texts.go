package ebiten

import (
	"image"
	"image/color"
	"math"
	"slices"

	"example.com/framestep/internal/goagent/ebitenhost"
)

// mostLabels bounds an image that is written on and never cleared.
const mostLabels = 2000

// ImageExtra follows the texts on an image, also from one image to the next.
type ImageExtra struct {
	labels    []label
	labelTick int64
	older     int // how many of them are from before that tick
}

type label struct {
	text    string
	measure func() ebitenhost.Rect
	place   GeoM
	clip    image.Rectangle
}

// FramestepSize works on an image that is disposed too.
func (i *Image) FramestepSize() image.Point { return i.bounds.Size() }

// FramestepText notes that text is drawn. measure gives its bounds before options, and is called only when needed.
func FramestepText(target *Image, text string, options *DrawImageOptions, measure func() ebitenhost.Rect) {
	if options == nil {
		options = &DrawImageOptions{}
	}
	if text != "" && options.ColorScale.A() > 0 {
		target.addLabel(label{text: text, measure: measure, place: options.GeoM})
	}
}

func (i *Image) whole() *Image {
	if i.original != nil {
		return i.original
	}
	return i
}

// addLabel replaces a text of an earlier tick in the same place.
func (i *Image) addLabel(added label) {
	added.clip, i = i.bounds, i.whole()
	if tick := Tick(); tick != i.labelTick {
		i.labelTick, i.older = tick, len(i.labels)
	}
	replaced := slices.IndexFunc(i.labels[:i.older], func(old label) bool { return old.place == added.place })
	if replaced < 0 && len(i.labels) >= mostLabels {
		replaced = 0
	}
	if replaced >= 0 {
		i.labels, i.older = slices.Delete(i.labels, replaced, replaced+1), max(i.older-1, 0)
	}
	i.labels = append(i.labels, added)
}

func (i *Image) eraseLabels() {
	if whole := i.whole(); i.bounds == whole.bounds {
		whole.labels, whole.older = whole.labels[:0], 0
	} else if len(whole.labels) > 0 {
		whole.labels, whole.older = slices.DeleteFunc(whole.labels, func(l label) bool { return l.area().In(i.bounds) }), 0
	}
}

func (i *Image) copyLabels(source *Image, place GeoM, scale ColorScale) {
	if source == nil || scale.A() <= 0 {
		return
	}
	for _, copied := range source.whole().labels {
		if source.original == nil || copied.area().Overlaps(source.bounds) {
			copied.place.Translate(-float64(source.bounds.Min.X), -float64(source.bounds.Min.Y))
			copied.place.Concat(place)
			i.addLabel(copied)
		}
	}
}

func (l label) bounds() ebitenhost.Rect {
	box := l.measure()
	left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for corner := range 4 {
		x, y := l.place.Apply(box.X+float64(corner%2)*box.Width, box.Y+float64(corner/2)*box.Height)
		left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
	}
	return ebitenhost.Rect{X: left, Y: top, Width: right - left, Height: bottom - top}
}

// area is the pixels that the label may have changed.
func (l label) area() image.Rectangle {
	box := l.bounds()
	return image.Rect(int(box.X), int(box.Y), int(math.Ceil(box.X+box.Width)), int(math.Ceil(box.Y+box.Height))).Intersect(l.clip)
}

func (i *Image) shownTexts() (texts []ebitenhost.Text) {
	for _, shown := range i.labels {
		if !shown.area().Empty() {
			texts = append(texts, ebitenhost.Text{Text: shown.text, Bounds: shown.bounds()})
		}
	}
	return texts
}

func (g *gameForUI) DrawOffscreen() error {
	if IsScreenClearedEveryFrame() {
		g.offscreen.eraseLabels()
	}
	return g.realDrawOffscreen()
}

func (i *Image) Fill(fill color.Color) {
	i.realFill(fill)
	i.eraseLabels()
}

func (i *Image) WritePixels(pixels []byte) {
	i.realWritePixels(pixels)
	i.eraseLabels()
}

func (i *Image) Deallocate() {
	if i.realDeallocate(); i.original == nil {
		i.eraseLabels()
	}
}

func (i *Image) DrawImage(source *Image, options *DrawImageOptions) {
	if i.realDrawImage(source, options); options != nil {
		i.copyLabels(source, options.GeoM, options.ColorScale)
	} else {
		i.copyLabels(source, GeoM{}, ColorScale{})
	}
}

func (i *Image) DrawRectShader(width, height int, shader *Shader, options *DrawRectShaderOptions) {
	if i.realDrawRectShader(width, height, shader, options); options != nil {
		for _, source := range options.Images {
			i.copyLabels(source, options.GeoM, options.ColorScale)
		}
	}
}

func (i *Image) DrawTriangles32(vertices []Vertex, indices []uint32, source *Image, options *DrawTrianglesOptions) {
	i.realDrawTriangles32(vertices, indices, source, options)
	i.copyLabelsByTriangle(source, vertices, indices)
}

func (i *Image) DrawTrianglesShader32(vertices []Vertex, indices []uint32, shader *Shader, options *DrawTrianglesShaderOptions) {
	if i.realDrawTrianglesShader32(vertices, indices, shader, options); options != nil {
		for _, source := range options.Images {
			i.copyLabelsByTriangle(source, vertices, indices)
		}
	}
}

// copyLabelsByTriangle takes all of source to go where the first triangle takes its part.
func (i *Image) copyLabelsByTriangle(source *Image, vertices []Vertex, indices []uint32) {
	if source == nil || len(source.whole().labels) == 0 || len(indices) < 3 {
		return
	}
	var from, to GeoM
	origin := vertices[indices[0]]
	for column, corner := range []Vertex{vertices[indices[1]], vertices[indices[2]]} {
		from.SetElement(0, column, float64(corner.SrcX-origin.SrcX))
		from.SetElement(1, column, float64(corner.SrcY-origin.SrcY))
		to.SetElement(0, column, float64(corner.DstX-origin.DstX))
		to.SetElement(1, column, float64(corner.DstY-origin.DstY))
	}
	from.Translate(float64(origin.SrcX)-float64(source.bounds.Min.X), float64(origin.SrcY)-float64(source.bounds.Min.Y))
	to.Translate(float64(origin.DstX), float64(origin.DstY))
	if from.IsInvertible() {
		from.Invert()
		from.Concat(to)
		i.copyLabels(source, from, ColorScale{})
	}
}
