package framestep

import "time"

const (
	firstStride = 120
	briskStride = 50 * time.Millisecond
)

// step runs n ticks. If the options have a Pause, it takes strides that are short enough to ask it often.
func (g *Game) step(n, budget int) error {
	if g.options.Pause == nil {
		return g.stride(n, budget)
	}
	for length := firstStride; ; {
		if err := g.options.Pause(); err != nil {
			return err
		}
		if n <= length {
			return g.stride(n, budget)
		}
		began := time.Now()
		if err := g.stride(length, 0); err != nil {
			return err
		}
		if n -= length; time.Since(began) < briskStride {
			length *= 2
		}
	}
}
