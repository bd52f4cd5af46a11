package framestep

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"example.com/framestep/internal/game/profile"
	"example.com/framestep/internal/host"
	"example.com/framestep/internal/wire"
)

const mostProfileTicks = 10_000

// Profile is where the real time of some frames went.
type Profile = profile.Profile

// ProfileOptions says which frames are late.
type ProfileOptions struct {
	// Budget is the most ms that a frame may take. The default is the length of a tick.
	Budget float64 `json:"budget,omitzero"`
}

// Profile runs ticks, draws each, and times them on the real clock. Its text ends in a verdict: how
// many frames were late, and which span was the largest inside those. Spans are the game's own marks,
// else its sampled functions. It writes a trace for Perfetto. The run is the same as with step, but
// the times depend on the machine and on what else it is doing.
//
//framestep:default ticks 120
func (g *Game) Profile(ticks int, options ...ProfileOptions) (Profile, error) {
	if err := g.needSteppedClock("profile"); err != nil {
		return Profile{}, err
	}
	start, budget := g.tick, only(options).Budget
	if ticks < 1 || ticks > mostProfileTicks || !(budget >= 0 && budget <= longestTick) {
		return Profile{}, blame(fmt.Errorf("a profile takes 1 to %d ticks, and a budget in ms above 0", mostProfileTicks), "profile", argsWith(options, ticks)...)
	}
	budget = cmp.Or(budget, (g.timeline.Time(start+ticks)-g.Time())/float64(ticks))
	measure := g.timeFromOutside
	if g.Can(host.Profiles) {
		measure = g.timeFromInside
	}
	timings, err := measure(ticks)
	if err != nil {
		return Profile{}, err
	}
	trace, err := profile.Trace(timings, budget)
	if err != nil {
		return Profile{}, fmt.Errorf("profile: %w", err)
	}
	path, err := g.media.SaveAs(fmt.Sprintf("profile-%d-%d", start, g.tick), ".json", trace)
	return profile.Analyze(timings, budget, path), err
}

func (g *Game) timeFromInside(ticks int) (timings host.Timings, err error) {
	started, err := g.ask(host.Op{Kind: host.StartProfile})
	if err = cmp.Or(err, started.Err()); err == nil {
		err = g.step(ticks, 0)
	}
	stopped, unstopped := g.ask(host.Op{Kind: host.StopProfile})
	if err = cmp.Or(err, unstopped, stopped.Err()); err != nil {
		return timings, err
	}
	if err = wire.Unmarshal(stopped.Value, &timings); err == nil && len(timings.Frames) == 0 {
		err = errors.New("they hold no frame")
	}
	if err != nil {
		return timings, fmt.Errorf("profile: the game's agent gave broken timings: %w", err)
	}
	return timings, nil
}

// timeFromOutside times the requests to a host that cannot time itself.
func (g *Game) timeFromOutside(ticks int) (host.Timings, error) {
	info := g.host.Info()
	timings := host.Timings{Notes: []string{"The " + info.Name + " host has no spans of its own: these are the times of framestep's requests."}}
	if err := g.flush(); err != nil {
		return timings, err
	}
	since := func(began time.Time) float64 { return float64(time.Since(began)) / float64(time.Millisecond) }
	for range ticks {
		began := time.Now()
		if err := g.step(1, 0); err != nil {
			return timings, err
		}
		frame := host.Frame{Tick: g.tick, Ms: since(began)}
		frame.Spans = []host.Span{{Name: "(step)", Ms: frame.Ms}}
		if g.Can(host.Pictures) {
			if _, err := g.picture("profile", ""); err != nil {
				return timings, err
			}
			frame.Targets = []host.Work{{Name: "the window, drawn and read back", Ms: since(began) - frame.Ms}}
		}
		timings.Frames = append(timings.Frames, frame)
	}
	return timings, nil
}
