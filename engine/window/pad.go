//go:build !framestep || js

package window

import (
	"math"

	"example.com/framestep/engine"
	"example.com/framestep/internal/game/controls"
)

// deadZone is how far from its centre a real stick may come to rest.
const deadZone = 0.15

// pad is a standard gamepad. The zero value is at rest, as one that is unplugged.
type pad struct {
	buttons [17]float64
	axes    [4]float64
}

func (p *pad) report(surface *engine.Surface, deadZone float64) {
	for i, level := range p.buttons {
		surface.Axis(controls.PadButtons[i], level)
	}
	for i, position := range p.axes {
		if math.Abs(position) < deadZone {
			position = 0
		}
		surface.Axis(controls.PadAxes[i], position)
	}
}
