package framestep

import (
	"cmp"
	"fmt"
	"time"
)

// RealtimeOptions sets the pace of Realtime.
type RealtimeOptions struct {
	// Scale is the ms of game time in a real one. The default is 1.
	Scale float64 `json:"scale,omitzero"`
}

// Realtime runs against the real clock for ms, sped up by scale, and gives the scale achieved. It
// always runs ms × scale of game time, so a slow machine takes longer and ends at the same tick.
func (g *Game) Realtime(ms float64, options ...RealtimeOptions) (float64, error) {
	scale := cmp.Or(only(options).Scale, 1)
	if !(ms > 0 && scale > 0 && ms*scale <= mostTicks) {
		return 0, blame(fmt.Errorf("ms and scale must be above 0, and their product at most %d", mostTicks), "realtime", argsWith(options, ms)...)
	}
	if g.live != nil {
		return g.realtimeLive(ms, scale)
	}
	began, origin := time.Now(), g.Time()
	elapsed := func() float64 { return float64(time.Since(began)) / float64(time.Millisecond) }
	for end := g.timeline.Reaching(origin + ms*scale); g.tick < end; {
		wait := (g.timeline.Time(g.tick+1)-origin)/scale - elapsed()
		select {
		case <-time.After(time.Duration(wait * float64(time.Millisecond))):
		case <-g.ctx.Done():
		}
		due := min(g.timeline.Reaching(origin+elapsed()*scale)-1, end)
		if err := g.step(max(due-g.tick, 1), 0); err != nil {
			return 0, err
		}
	}
	return (g.Time() - origin) / elapsed(), nil
}
