package enginehost

import (
	"errors"

	"example.com/framestep/engine"
	"example.com/framestep/internal/goagent/goprofile"
	"example.com/framestep/internal/host"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// profile carries out StartProfile or StopProfile.
func (h *Host[S, D]) profile(kind host.Kind) (jsontext.Value, error) {
	if kind == host.StartProfile {
		h.timer = goprofile.Start()
		h.Engine.OnSpan(h.timer.Span)
		return jsontext.Value("null"), nil
	}
	if h.timer == nil {
		return nil, errors.New("no profile is under way")
	}
	timings, err := h.timer.Stop()
	h.timer = nil
	h.Engine.OnSpan(nil)
	if err != nil {
		return nil, err
	}
	return json.Marshal(timings, jsontext.AllowInvalidUTF8(true))
}

// timeFrame runs a tick of a profile. Drawing is part of it, since a player's machine draws in the same way.
func (h *Host[S, D]) timeFrame() (err error) {
	h.timer.Frame(h.Engine.Frame().Count+1, func() {
		if err = h.Engine.Advance(1); err == nil {
			defer h.timer.Span("(draw)")()
			_, err = h.Engine.Picture(engine.Composite)
		}
	})
	return err
}
