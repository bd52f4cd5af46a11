package camera

import (
	"math"
	"testing"

	"example.com/framestep/engine/portable"
	"example.com/framestep/examples/orbit/space"
	"example.com/framestep/examples/orbit/universe"
)

func nearBodies() (bodies []*universe.Body) {
	galaxy := universe.New(1)
	for star := range galaxy.Stars(space.Vec{}, 12*space.LightYear) {
		bodies = append(bodies, galaxy.System(star).Family()...)
	}
	return bodies
}

func TestEveryFramingOfEveryBodyHasItInSight(t *testing.T) {
	for i, body := range nearBodies() {
		for _, composition := range Compositions {
			time := 1e5 * float64(i)
			pose, _ := Compose(composition.ID, body, time)
			view := pose.View(body, time, Standard)
			pastLimb := view.Attitude.Z.Angle(view.Offset) - (math.Pi/2 - Dip(view.Offset.Len()/body.Radius))
			if err := pose.check(body); err != nil || !(pastLimb < 5*space.Degree) || view.Offset.Len() > body.Influence {
				t.Errorf("%s of %s looks %.1f° past the limb from %+v (%v)", composition.ID, body.Name, pastLimb/space.Degree, pose, err)
			}
		}
	}
}

func TestEveryPlanetRisesToItsClearance(t *testing.T) {
	for i, moon := range nearBodies() {
		time := 1e5 * float64(i)
		stance, fov, err := Rise{}.Solve(moon, time)
		if isMoon := moon.Parent != nil && moon.Parent.Parent != nil; isMoon != (err == nil) {
			t.Fatalf("%s: %v", moon.Name, err)
		} else if !isMoon {
			continue
		}
		view := Pose{Stance: stance}.View(moon, time, Standard.WithFOV(fov))
		planet := view.To(moon.Parent, time)
		limb := planet.Elevation(view.Offset) - portable.Asin(moon.Parent.Radius/planet.Len())
		if clearance := (limb + Dip(1+stance.Height/moon.Radius)) / space.Degree; math.Abs(clearance-3) > 0.1 || view.Lens.Check() != nil {
			t.Errorf("from %s it clears the horizon by %.2f°, in a field of %.1f°", moon.Name, clearance, fov)
		}
	}
}
