package camera

import (
	"cmp"
	"math"

	"example.com/framestep/engine/portable"
	"example.com/framestep/examples/orbit/space"
)

// Lens is what a camera is set to. FocalLength and Gauge, the height of the film, are in mm; Focus is in
// metres and Shutter in seconds.
type Lens struct{ FocalLength, Gauge, Zoom, FStop, Focus, Shutter, ISO float64 }

// Standard is the lens of flight and of the compositions: 48° high, and exposed for sunlight.
var Standard = Lens{FocalLength: 27, Gauge: 24, Zoom: 1, FStop: 8, Focus: 1000, Shutter: 1.0 / 500, ISO: 100}

// Check refuses a setting that is out of range.
func (l Lens) Check() error {
	return cmp.Or(
		space.Within("focalLength", l.FocalLength, 1, 1e5), space.Within("gauge", l.Gauge, 1, 1000), space.Within("zoom", l.Zoom, 0.1, 1000),
		space.Within("fStop", l.FStop, 0.5, 64), space.Within("focus", l.Focus, 0.1, 1e12), space.Within("shutter", l.Shutter, 1e-6, 3600),
		space.Within("iso", l.ISO, 1, 1e6), space.Within("the field of view that this gives", l.FOV(), 0.05, 130))
}

// Spread gives the height of what it sees at a distance of 1.
func (l Lens) Spread() float64 { return l.Gauge / (l.FocalLength * l.Zoom) }

// FOV gives its vertical field of view in degrees.
func (l Lens) FOV() float64 { return 2 * portable.Atan(l.Spread()/2) / space.Degree }

// WithFOV gives it with the focal length for a field of view.
func (l Lens) WithFOV(degrees float64) Lens {
	l.FocalLength, l.Zoom = l.Gauge/2/portable.Tan(degrees*space.Degree/2), 1
	return l
}

// Gain gives how much brighter its picture is than that of the Standard.
func (l Lens) Gain() float64 { return Standard.light() / l.light() }

// light gives 2 to the power of its exposure value.
func (l Lens) light() float64 { return l.FStop * l.FStop / l.Shutter * 100 / l.ISO }

// Viewport is the size of a picture in device pixels.
type Viewport struct{ Width, Height float64 }

// Optics are the figures that follow from a lens and the picture that it lands on.
type Optics struct {
	Lens
	Viewport           Viewport
	FOV, HorizontalFOV float64
	PixelsPerRadian    float64
	// Pixel is the height of one on the film, in mm. It is also the blur circle that counts as sharp. BlurCircle
	// is that of something at infinity, and AiryDisk that of diffraction.
	Pixel, BlurCircle, AiryDisk float64
	// Things are sharp from SharpFrom to SharpTo, in metres. That is null for infinity.
	Hyperfocal, SharpFrom float64
	SharpTo               *float64
	// ExposureValue is at ISO 100.
	ExposureValue float64
}

// Optics derives them.
func (l Lens) Optics(viewport Viewport) Optics {
	const greenLight = 550e-6 // mm
	focal, pixel := l.FocalLength*l.Zoom, l.Gauge/viewport.Height
	hyperfocal := focal * focal / (l.FStop * pixel) / 1000
	optics := Optics{
		Lens: l, Viewport: viewport, FOV: l.FOV(), PixelsPerRadian: viewport.Height / l.Spread(),
		HorizontalFOV: 2 * portable.Atan(l.Spread()/2*viewport.Width/viewport.Height) / space.Degree,
		Pixel:         pixel, BlurCircle: pixel * hyperfocal / l.Focus, AiryDisk: 2.44 * greenLight * l.FStop,
		Hyperfocal: hyperfocal, SharpFrom: hyperfocal * l.Focus / (hyperfocal + l.Focus), ExposureValue: portable.Log(l.light()) / math.Ln2,
	}
	if l.Focus < hyperfocal {
		optics.SharpTo = new(hyperfocal * l.Focus / (hyperfocal - l.Focus))
	}
	return optics
}
