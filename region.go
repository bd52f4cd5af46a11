package framestep

import (
	"errors"
	"image"
	"math"

	"example.com/framestep/internal/host"
	"github.com/go-json-experiment/json"
)

// Rect is a rectangle, in the units of positions.
type Rect struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

func (r Rect) intersect(other Rect) Rect {
	x, y := max(r.X, other.X), max(r.Y, other.Y)
	return Rect{x, y, min(r.X+r.Width, other.X+other.Width) - x, min(r.Y+r.Height, other.Y+other.Height) - y}
}

// Region is a part of the screen: a name from regions(), a CSS selector, or a rectangle.
type Region struct {
	Name string
	Rect Rect // used if there is no Name
}

// UnmarshalJSON takes a string or a rectangle.
func (r *Region) UnmarshalJSON(text []byte) error {
	if json.Unmarshal(text, &r.Name) == nil && r.Name != "" {
		return nil
	}
	if json.Unmarshal(text, &r.Rect) != nil || !(r.Rect.Width > 0 && r.Rect.Height > 0) {
		return errors.New("a region is a name from regions(), a CSS selector, or {x, y, width, height} with a size above 0")
	}
	return nil
}

// MarshalJSON is the reverse of UnmarshalJSON.
func (r Region) MarshalJSON() ([]byte, error) {
	if r.Name != "" {
		return json.Marshal(r.Name)
	}
	return json.Marshal(r.Rect)
}

func (g *Game) bounds(verb string, region Region) (Rect, error) {
	if region.Name == "" {
		return region.Rect, nil
	}
	var bounds Rect
	err := g.read(verb, host.Region, &bounds, region.Name)
	return bounds, err
}

// devicePart gives the device pixels of the window that region covers.
func (g *Game) devicePart(verb string, region Region) (image.Rectangle, error) {
	bounds, err := g.bounds(verb, region)
	if err != nil {
		return image.Rectangle{}, err
	}
	viewport, err := g.Viewport()
	return viewport.device(bounds).Intersect(image.Rectangle{Max: g.host.Info().Window}), err
}

// device gives the device pixels that a rectangle covers.
func (v Viewport) device(r Rect) image.Rectangle {
	edge := func(offset, design float64) int {
		return int(min(max(math.Round(offset+design*v.Scale), math.MinInt32), math.MaxInt32))
	}
	return image.Rect(edge(v.OffsetX, r.X), edge(v.OffsetY, r.Y), edge(v.OffsetX, r.X+r.Width), edge(v.OffsetY, r.Y+r.Height))
}

// design gives the rectangle that a window of that size in device pixels covers.
func (v Viewport) design(window image.Point) Rect {
	return Rect{-v.OffsetX / v.Scale, -v.OffsetY / v.Scale, float64(window.X) / v.Scale, float64(window.Y) / v.Scale}
}
