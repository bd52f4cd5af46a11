package render

import (
	"image/color"
	"math"
	"slices"

	"example.com/framestep/engine"
	"example.com/framestep/engine/hud"
	"example.com/framestep/engine/scene"
	"example.com/framestep/examples/orbit/space"
)

// addTraces adds the path of the ship's free fall, and from afar those of the moons.
func (r *Renderer) addTraces() {
	body, ship := r.View.Body, &r.World.Ship
	if r.Rig.InFlight() && r.World.Player.Altitude > 1000 {
		r.addTrace("ship trace", ship.Motion, faded(cyan, 0.55))
	}
	if r.View.Offset.Len() > 5*body.Radius*max(body.Rings, 1) {
		for _, child := range body.Children {
			r.addTrace(child.Name+" trace", child.Orbit.At(r.View.Time), faded(pale, 0.22))
		}
	}
}

// addTrace follows a conic round the viewed body, until it meets the ground or leaves the body's influence.
func (r *Renderer) addTrace(name string, motion space.Motion, color color.NRGBA) {
	const steps = 200
	body, out, momentum := r.View.Body, motion.Position.Unit(), motion.Position.Cross(motion.Velocity)
	eccentricity, ahead := motion.Velocity.Cross(momentum).Times(1/body.GM).Minus(out), motion.Velocity.Across(out)
	var points []scene.Vec3
	for step := 1.0; step <= steps; step++ {
		direction := out.Toward(ahead, 2*math.Pi*space.Ease(0, steps, step))
		distance := momentum.Dot(momentum) / body.GM / (1 + eccentricity.Dot(direction))
		if !(distance > 0.9*body.Radius && distance < min(2*body.Influence, space.LightYear)) {
			break
		}
		points = append(points, vec3(direction.Times(distance).Minus(r.View.Offset)))
	}
	trace := scene.NewLines(name, scene.Path(points[:max(len(points)-1, 0)]...), color)
	trace.Order = traceOrder
	r.stage.Scene.Add(trace)
}

// project gives where a point is on the screen, and whether that is well inside it.
func (r *Renderer) project(point space.Vec) (x, y float64, inside bool) {
	at := r.stage.View.Project(vec3(point))
	return at.X, at.Y, at.Visible && at.X > 20 && at.X < Width-20 && at.Y > 20 && at.Y < Height-20
}

// hides tells whether the globe is between the camera and a point.
func (g *globe) hides(point space.Vec) bool {
	along := g.centre.Dot(point.Unit())
	return along > 0 && along < point.Len() && g.centre.Cross(point.Unit()).Len() < g.Radius
}

// drawNames labels the bodies that are in sight, where there is room. The ship's target has brackets.
func (r *Renderer) drawNames(near *globe) {
	if r.starlight(near) < 0.5 {
		return
	}
	screen, font := r.stage.Screen, hud.Font{Size: 11}
	var taken []engine.Rect
	if r.Rig.Chrome {
		taken = []engine.Rect{Regions["title"], Regions["clock"], Regions["instruments"]}
	}
	if x, y, inside := r.project(r.World.Ship.Position.Minus(r.View.Offset)); inside && r.Rig.InFlight() {
		taken = append(taken, engine.Rect{X: x - 50, Y: y - 60, Width: 100, Height: 110})
	}
	for _, body := range near.Sun().Family() {
		way := r.View.To(body, r.View.Time)
		x, y, inside := r.project(way)
		radius := body.Radius / way.Len() * Height / r.View.Lens.Spread() * max(body.Rings, 1)
		if body.Parent == nil {
			radius += 26 // clear of the glare
		}
		isTarget := r.Rig.InFlight() && body.Address == r.World.Target
		isKin := body.Parent == nil || body.Parent.Parent == nil || body.Parent == near.Body || body.Parent == near.Parent
		if !inside || radius > 120 || !isKin && !isTarget || body != near.Body && near.hides(way) {
			continue
		}
		text, tint := body.Name, faded(pale, 0.75)
		if isTarget {
			text, tint = text+"  "+space.Distance(way.Len()-body.Radius), amber
			r.drawBrackets(x, y, radius+7)
			radius += 9
		}
		box := engine.Rect{X: x + radius + 8, Y: y - 8, Width: font.Width(text), Height: 16}
		overlaps := func(other engine.Rect) bool {
			return box.X < other.X+other.Width && other.X < box.X+box.Width && box.Y < other.Y+other.Height && other.Y < box.Y+box.Height
		}
		if box.X+box.Width < Width && !slices.ContainsFunc(taken, overlaps) {
			taken = append(taken, box)
			screen.FillText(text, box.X, y+4, font, tint)
		}
	}
}

func (r *Renderer) drawBrackets(x, y, half float64) {
	screen := r.stage.Screen
	screen.BeginPath()
	for _, corner := range [...][2]float64{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
		screen.MoveTo(x+corner[0]*(half-4), y+corner[1]*half)
		screen.LineTo(x+corner[0]*half, y+corner[1]*half)
		screen.LineTo(x+corner[0]*half, y+corner[1]*(half-4))
	}
	screen.Stroke(1.2, amber)
}
