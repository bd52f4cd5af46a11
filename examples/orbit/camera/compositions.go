package camera

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"example.com/framestep/engine/portable"
	"example.com/framestep/examples/orbit/space"
	"example.com/framestep/examples/orbit/universe"
)

// Composition is a named framing of any body, through the Standard lens.
type Composition struct {
	ID, Description string
	Pose            Pose
	// aim, if there is one, replaces the body's centre as what the pose looks at.
	aim func(view View) (forward space.Vec)
}

// Compositions are the sixteen.
var Compositions = []Composition{
	{ID: "portrait", Description: "three quarters lit, with room round it", Pose: Pose{Phase: 42, Tilt: 14, Radii: 3.3, Roll: -8}},
	{ID: "blue-marble", Description: "the lit disc, filling the frame", Pose: Pose{Phase: 16, Tilt: 8, Radii: 2.62}},
	{ID: "close", Description: "so near that it spills out of the frame", Pose: Pose{Phase: 48, Tilt: 20, Radii: 1.62}},
	{ID: "wide", Description: "small among its moons and the stars", Pose: Pose{Phase: -46, Tilt: 12, Radii: 8.5, Roll: 12}},
	{ID: "half-lit", Description: "the terminator on a slant, from near", Pose: Pose{Phase: -82, Tilt: 12, Radii: 2.7, Roll: 28}},
	{ID: "raking", Description: "low light along the terminator, which shows relief", Pose: Pose{Phase: 72, Tilt: 34, Radii: 1.5, Roll: -20}},
	{ID: "high-angle", Description: "down on a pole", Pose: Pose{Phase: 38, Tilt: 56, Radii: 3.1}},
	{ID: "far-crescent", Description: "a thin crescent from afar", Pose: Pose{Phase: -134, Tilt: 14, Radii: 6.5, Roll: 24}},
	{ID: "backlit", Description: "a silhouette, with the star at its limb", Pose: Pose{Phase: 165, Tilt: 9, Radii: 3.4}},
	{ID: "full-face", Description: "the star straight behind the camera", Pose: Pose{Radii: 3}},
	{ID: "gibbous", Description: "a phase of 55°", Pose: Pose{Phase: 55, Tilt: 6, Radii: 3}},
	{ID: "half", Description: "a phase of 90°", Pose: Pose{Phase: 90, Tilt: 10, Radii: 3}},
	{ID: "crescent", Description: "a phase of 118°", Pose: Pose{Phase: 118, Tilt: 12, Radii: 3, Roll: -14}},
	{ID: "glint", Description: "the star's reflection", Pose: Pose{Phase: 80, Tilt: -6, Radii: 1.5}, aim: atGlint},
	{ID: "sunset", Description: "the star on the horizon, from low orbit", Pose: Pose{Phase: 96.8, Radii: 1.012}, aim: atLimb(16, 4)},
	{ID: "oblique", Description: "across the ground to the limb, lit from the side", Pose: Pose{Phase: 42, Tilt: 52, Radii: 1.05}, aim: atLimb(80, -11)},
}

// atGlint looks at the point that mirrors the star.
func atGlint(view View) space.Vec {
	sunward, out := view.Body.Sunward(view.Time), view.Offset.Unit()
	mirror := func(angle float64) space.Vec { return sunward.Toward(out.Across(sunward), angle) }
	toward := func(angle float64) space.Vec { return mirror(angle).Times(view.Body.Radius).Minus(view.Offset) }
	return toward(bisect(0, out.Angle(sunward), func(angle float64) float64 { return toward(angle).Times(-1).Angle(mirror(angle)) - angle }))
}

// atLimb looks some degrees round from the star, and over the horizon.
func atLimb(round, over float64) func(View) space.Vec {
	return func(view View) space.Vec {
		level := space.Facing(view.Body.Sunward(view.Time).Across(view.Offset.Unit()), view.Offset)
		return level.Aimed(round, over-Dip(view.Offset.Len()/view.Body.Radius)/space.Degree).Forward()
	}
}

// Find gives the item of a list that has an id.
func Find[T any](noun, wanted string, list []T, id func(T) string) (found T, err error) {
	var ids []string
	for _, item := range list {
		if ids = append(ids, id(item)); id(item) == wanted {
			return item, nil
		}
	}
	return found, fmt.Errorf("there is no %s %.60q. There are: %s", noun, wanted, strings.Join(ids, ", "))
}

// Compose gives the pose of a composition for a body at a time.
func Compose(id string, body *universe.Body, time float64) (Pose, error) {
	composition, err := Find("composition", id, Compositions, func(c Composition) string { return c.ID })
	if err != nil {
		return Pose{}, err
	}
	pose := composition.Pose
	pose.Radii = max(pose.Radii, 1+1.2*body.Relief/body.Radius)
	if composition.aim == nil && body.Rings > 0 {
		// Stand back for the rings, on their sunlit side, and higher where they would be edge on.
		pose.Radii *= 1.15 + 0.2*body.Rings
		if pose.Tilt = math.Copysign(pose.Tilt, body.Sunward(time).Dot(body.Equator.Z)); math.Abs(pose.Phase) > 80 && pose.Phase < 150 {
			pose.Tilt *= 2
		}
	}
	if composition.aim == nil {
		return pose, nil
	}
	view := pose.View(body, time, Standard)
	forward := composition.aim(view)
	if pose.Radii < OrbitFloor {
		pose.Radii, pose.Stance = OrbitFloor, stanceAt(body, time, view.Offset.Unit(), view.Offset.Len(), forward)
		return pose, nil
	}
	seen := view.Attitude.In(forward)
	pose.Roll, pose.Pitch = portable.Atan2(-seen.X, seen.Y)/space.Degree, forward.Angle(view.Attitude.Forward())/space.Degree
	return pose, nil
}

// Rise is how a moon's planet is to stand over its horizon: by Clearance degrees, seen from Height metres.
type Rise struct{ Clearance, Height *float64 }

// Solve gives the stance on moon, and the field of view that suits the planet's size.
func (r Rise) Solve(moon *universe.Body, time float64) (*Stance, float64, error) {
	if moon.Parent == nil || moon.Parent.Parent == nil {
		return nil, 0, fmt.Errorf("%s is no moon, so no planet rises over it. Look at a moon first", moon.Name)
	}
	clearance, height := *cmp.Or(r.Clearance, new(3.0)), *cmp.Or(r.Height, new(moon.Radius*110/1737.4))
	if err := cmp.Or(space.Within("the clearance", clearance, -5, 30), space.Within("the height", height, EyeHeight, HighestStance(moon))); err != nil {
		return nil, 0, err
	}
	planet := universe.Place{Body: moon}.To(moon.Parent, time)
	toward, distance := planet.Unit(), moon.Radius+height
	// The planet is on the horizon all round a circle. Take the place on it where the star is 12° high.
	sunward := moon.Sunward(time)
	day := sunward.Across(toward)
	side := day.Toward(toward.Cross(day), portable.Acos(min(0.2/max(sunward.Dot(day), 0.01), 1)))
	size, horizon := portable.Asin(moon.Parent.Radius/planet.Len())/space.Degree, -Dip(distance/moon.Radius)/space.Degree
	out := toward.Toward(side, bisect(0, math.Pi, func(angle float64) float64 {
		out := toward.Toward(side, angle)
		return planet.Step(out, -distance).Elevation(out)/space.Degree - (horizon + clearance + size)
	}))
	stance := stanceAt(moon, time, out, distance, planet.Step(out, -distance))
	fov := space.Clamp(2.2*(2*size+clearance), 2*size, 100)
	stance.Height, stance.Pitch = height, horizon+0.1*fov
	return stance, fov, nil
}
