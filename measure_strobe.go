package framestep

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"strings"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/media/flicker"
	"example.com/framestep/internal/media/picture"
)

const (
	leastStrobeTicks = 4
	defaultThreshold = 8
	mostFlickers     = 50
)

// StrobeOptions chooses what Strobe watches.
type StrobeOptions struct {
	// Region is the part to watch. The default is the whole window.
	Region Region `json:"region,omitzero"`
	// Threshold is by how much a channel of a pixel may change in a tick unnoticed, from 0 to 254. The default is 8.
	Threshold *int `json:"threshold,omitzero"`
}

// Flicker is a part of the picture that flickers.
type Flicker struct {
	// Bounds is where it is.
	Bounds Rect `json:"bounds"`
	// Period is the mean ticks in a cycle: 2 if it changes on every tick. It is null for a single flash.
	Period *float64 `json:"period"`
	// Regular tells that the cycles are equally long, to within a tick.
	Regular bool `json:"regular"`
	// Pixels is how many device pixels flicker.
	Pixels int `json:"pixels"`
	// From is the tick of its first change.
	From int `json:"from"`
	// To is the tick of its last.
	To int `json:"to"`
}

// Strobe is what flickered in some ticks.
type Strobe struct {
	// Regions are the parts that did, the largest first, and at most 50.
	Regions []Flicker `json:"regions"`
	// HeatMap is the path of a PNG file: flicker is red to yellow, and motion blue.
	HeatMap string `json:"heatMap"`
	// Text is all of this as a report, whose last line is the verdict.
	Text string `json:"text"`
}

// Strobe runs ticks, looks at the picture after each, and finds what flickers as opposed to what moves:
// what blinks at least twice, shimmers or jitters, and a flash of the whole picture. It writes a heat
// map. The run is the same as with step.
//
//framestep:default ticks 60
func (g *Game) Strobe(ticks int, options ...StrobeOptions) (Strobe, error) {
	chosen := only(options)
	threshold := *cmp.Or(chosen.Threshold, new(defaultThreshold))
	refuse := func(format string, args ...any) (Strobe, error) {
		return Strobe{}, blame(fmt.Errorf(format, args...), "strobe", argsWith(options, ticks)...)
	}
	if ticks < leastStrobeTicks || ticks > flicker.MostFrames || threshold < 0 || threshold > 254 {
		return refuse("it takes %d to %d ticks, and a threshold from 0 to 254", leastStrobeTicks, flicker.MostFrames)
	}
	defer g.holdFrame()()
	viewport, part, err := g.watchedPart(chosen.Region)
	if err != nil {
		return Strobe{}, err
	}
	start := g.tick
	if part.Empty() || part.Dx()*part.Dy() > flicker.MostPixels {
		return refuse("it watches 1 to %d pixels, not %d × %d. Name a region in the window", flicker.MostPixels, part.Dx(), part.Dy())
	}
	detector, err := g.watchPictures(ticks, part, threshold)
	if err != nil {
		return Strobe{}, err
	}
	found := detector.Regions()
	listed := found[:min(len(found), mostFlickers)]
	heat, err := g.save(fmt.Sprintf("strobe-%d-%d", start, g.tick), host.Picture{Image: detector.HeatMap(listed)})
	strobe := Strobe{Regions: []Flicker{}, HeatMap: heat.Path}
	for _, region := range listed {
		region.Bounds = region.Bounds.Add(part.Min)
		strobe.Regions = append(strobe.Regions, newFlicker(region, viewport, start))
	}
	strobe.Text = strobe.text(len(found), ticks)
	return strobe, err
}

// watchedPart gives the device pixels that region covers now, which are watched even if it moves.
func (g *Game) watchedPart(region Region) (viewport Viewport, part image.Rectangle, err error) {
	part = image.Rectangle{Max: g.host.Info().Window}
	if err = g.need("strobe", host.Pictures); err == nil {
		viewport, err = g.viewportOrWindow()
	}
	if err == nil && region != (Region{}) {
		part, err = g.devicePart("strobe", region)
	}
	return viewport, part, err
}

func (g *Game) watchPictures(ticks int, part image.Rectangle, threshold int) (detector *flicker.Detector, err error) {
	for taken := 0; ; taken++ {
		whole, err := g.picture("strobe", "")
		if err != nil {
			return nil, err
		}
		shown := whole.Image
		if part != shown.Rect {
			shown = picture.Crop(shown, part)
		}
		if detector == nil {
			detector = flicker.New(shown, threshold)
		} else {
			detector.Add(shown)
		}
		if taken == ticks {
			return detector, nil
		}
		if err := g.step(1, 0); err != nil {
			return nil, err
		}
	}
}

func newFlicker(region flicker.Region, viewport Viewport, start int) Flicker {
	design := func(device float64) float64 { return math.Round(device/viewport.Scale*100)/100 + 0 }
	corner, size := region.Bounds.Min, region.Bounds.Size()
	found := Flicker{
		Bounds: Rect{
			design(float64(corner.X) - viewport.OffsetX), design(float64(corner.Y) - viewport.OffsetY),
			design(float64(size.X)), design(float64(size.Y)),
		},
		Regular: region.IsRegular, Pixels: region.Pixels, From: start + region.First, To: start + region.Last,
	}
	if region.Period > 0 {
		found.Period = &region.Period
	}
	return found
}

func (f Flicker) describe() string {
	rhythm := "once"
	if f.Period != nil {
		rhythm = fmt.Sprintf("every %g ticks", *f.Period)
		if !f.Regular {
			rhythm = "about " + rhythm
		}
	}
	return fmt.Sprintf("%g × %g at (%g, %g), %s", f.Bounds.Width, f.Bounds.Height, f.Bounds.X, f.Bounds.Y, rhythm)
}

func (s Strobe) text(count, ticks int) string {
	const mostLines = 10
	var out strings.Builder
	for i, found := range s.Regions[:min(len(s.Regions), mostLines)] {
		fmt.Fprintf(&out, "%2d  %s: %d pixels, ticks %d to %d\n", i+1, found.describe(), found.Pixels, found.From, found.To)
	}
	fmt.Fprintf(&out, "heat map: %s\n", s.HeatMap)
	switch count {
	case 0:
		fmt.Fprintf(&out, "nothing flickered in %d ticks", ticks)
	case 1:
		fmt.Fprintf(&out, "1 region flickered in %d ticks: %s", ticks, s.Regions[0].describe())
	default:
		fmt.Fprintf(&out, "%d regions flickered in %d ticks; the largest is %s", count, ticks, s.Regions[0].describe())
	}
	return out.String()
}
