package engine

import "math"

const (
	overlayKey = "Backquote"
	wheelLine  = 16 // CSS pixels
)

// Surface is the outside of a game: a window, a page or a test reports its size and its input here,
// between frames. Positions are CSS pixels from its top left corner.
type Surface struct {
	size     Size // as last reported
	measured Size // as of the last frame
	fit      Viewport
	input    Input
	overlay  bool
}

func (s *Surface) start(options Options) {
	s.size, s.measured = options.Window, options.Window
	s.fit = Viewport{Width: options.Width, Height: options.Height}.within(s.size)
	s.input.actions.levels = map[string]float64{}
}

// Resize takes effect at the start of the next frame.
func (s *Surface) Resize(size Size) { s.size = size }

// Fit gives the map from logical units to CSS pixels: css = offset + logical × scale.
func (s *Surface) Fit() (scale, offsetX, offsetY float64) {
	ratio := s.measured.ratio()
	return s.fit.Scale / ratio, s.fit.OffsetX / ratio, s.fit.OffsetY / ratio
}

func (s *Surface) refit() Viewport {
	if s.size != s.measured {
		s.measured, s.fit = s.size, s.fit.within(s.size)
	}
	return s.fit
}

// Key reports that the key with that KeyboardEvent.code, or a gamepad button, is down or up.
// Auto-repeat changes nothing.
func (s *Surface) Key(code string, down bool) {
	level := 0.0
	if down {
		level = 1
		if code == overlayKey && s.input.actions.levels[code] == 0 {
			s.overlay = !s.overlay
		}
	}
	s.input.actions.set(physical(code), level)
}

// Axis reports the position of a gamepad's axis, from −1 to 1, or of an analog button.
func (s *Surface) Axis(name string, position float64) {
	actions := &s.input.actions
	actions.set(physical(name), math.Abs(position))
	actions.set(name+"+", position)
	actions.set(name+"-", -position)
}

// PointerEvent is the state of one pointer after a change.
type PointerEvent struct {
	Device Device
	// ID tells the pointers of one device apart.
	ID   int
	X, Y float64
	// Buttons are those that are held. A finger or pen that touches holds Primary.
	Buttons Buttons
}

// Point reports where a pointer is and what it holds. The engine works out whether that is a down, a
// move or an up. While the surface has no size, only an up counts.
func (s *Surface) Point(event PointerEvent) {
	if s.fit.Scale == 0 {
		if event.Buttons == 0 {
			s.Cancel(event.Device, event.ID)
		}
		return
	}
	ratio := s.measured.ratio()
	x, y := s.fit.ToLogical(float64(event.X*ratio), float64(event.Y*ratio))
	s.input.pointers.report(Contact{Device: event.Device, ID: event.ID, X: x, Y: y, Buttons: event.Buttons})
}

// Cancel lifts a pointer where it last was, if it is held.
func (s *Surface) Cancel(device Device, id int) { s.input.pointers.cancel(device, id) }

// WheelUnit is what a wheel's travel is measured in, as in WheelEvent.deltaMode.
type WheelUnit int

// The units of a wheel.
const (
	Pixels WheelUnit = iota
	Lines            // 16 CSS pixels
	Pages            // the height of the surface
)

// Wheel reports a turn of the wheel. Right and down are positive.
func (s *Surface) Wheel(dx, dy float64, unit WheelUnit) {
	if s.fit.Scale == 0 {
		return
	}
	logical := s.measured.ratio() / s.fit.Scale
	switch unit {
	case Lines:
		logical *= wheelLine
	case Pages:
		logical *= s.measured.Height
	}
	s.input.wheelX += float64(dx * logical)
	s.input.wheelY += float64(dy * logical)
}

// OverlayShown tells whether a window shows the diagnostics over the game. Backquote toggles that.
func (s *Surface) OverlayShown() bool { return s.overlay }
