package ground

import (
	"cmp"
	"math"

	"example.com/framestep/engine/portable"
	"example.com/framestep/examples/orbit/camera"
	"example.com/framestep/examples/orbit/space"
	"example.com/framestep/examples/orbit/universe"
)

// Plan is a descent from the orbit floor to eye height, over a place given in degrees.
type Plan struct {
	Latitude, Longitude float64
	Steps, MaxPatches   int
	Lens                camera.Lens
	Viewport            camera.Viewport
	Quality             Quality
}

// Descent is what a plan asks of a streamer.
type Descent struct {
	Address universe.Address
	Plan
	// Churn counts the patches that arrive in all, and PeakBurst the most in one step.
	Churn, PeakBurst, PeakPatches, Cached int
	Levels                                []Rung
}

// Rung is one step of a descent. Arrived counts its new patches.
type Rung struct {
	Height                           float64
	Level, Patches, Arrived, Starved int
}

// Descend flies a plan on paper, with a streamer of its own.
func Descend(body *universe.Body, plan Plan) (Descent, error) {
	if err := cmp.Or(
		body.NeedGround(), universe.CheckLatLon(plan.Latitude, plan.Longitude), plan.Lens.Check(),
		space.Within("steps", float64(plan.Steps), 2, 1000), space.Within("maxPatches", float64(plan.MaxPatches), 6, 10000),
		space.Within("the viewport's width", plan.Viewport.Width, 1, 16384), space.Within("the viewport's height", plan.Viewport.Height, 1, 16384),
	); err != nil {
		return Descent{}, err
	}
	descent := Descent{Address: body.Address, Plan: plan}
	var streamer Streamer
	for step := range plan.Steps {
		left := 1 - float64(step)/float64(plan.Steps-1)
		height := camera.EyeHeight * portable.Pow(camera.HighestStance(body)/camera.EyeHeight, left)
		pose := camera.Pose{Stance: &camera.Stance{Latitude: plan.Latitude, Longitude: plan.Longitude, Height: height, Pitch: -90 * left}}
		eye := NewEye(body, pose.View(body, 0, plan.Lens), plan.Viewport, plan.Quality)
		streamer.run(eye, 0, plan.MaxPatches)
		arrived := 4 * len(streamer.queue)
		streamer.run(eye, math.MaxInt, plan.MaxPatches)
		report := streamer.Report()
		descent.Levels = append(descent.Levels, Rung{height, report.Level, report.Patches, arrived, report.Starved})
		descent.Churn, descent.PeakBurst = descent.Churn+arrived, max(descent.PeakBurst, arrived)
		descent.PeakPatches, descent.Cached = max(descent.PeakPatches, report.Patches), report.Cached
	}
	return descent, nil
}
