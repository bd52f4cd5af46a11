package render

import (
	"math"

	"example.com/framestep/engine/portable"
	"example.com/framestep/engine/scene"
	"example.com/framestep/examples/orbit/space"
)

// airDepth is the scale heights above which no air is drawn.
const airDepth = 8

// fade gives about e to the −x, quickly.
func fade(x float32) float32 {
	y := 1 / (1 + x/16*(1+x/32))
	y *= y
	y *= y
	y *= y
	if y < 1e-9 {
		return 0
	}
	return y * y
}

func (g *globe) hasAir() bool { return g.Air.Density > 0 }

// through gives the light that is left after so many times the air that is over the ground.
func (g *globe) through(column float64) scene.Light {
	depth := g.extinction.Scale(float32(column))
	return scene.Light{R: fade(depth.R), G: fade(depth.G), B: fade(depth.B)}
}

// density gives that of the air at a distance from the centre, where 1 is that on the ground.
func (g *globe) density(radius float64) float64 {
	return float64(fade(float32(max(radius-g.Radius, 0) / g.scaleHeight)))
}

// column gives how much air lies between a point and the star, by an approximation of Chapman's function.
// height is the sine of the star's elevation.
func (g *globe) column(radius, density, height float64) float64 {
	level := math.Sqrt(math.Pi / 2 * radius / g.scaleHeight)
	upward := density * level / ((level-1)*math.Abs(height) + 1)
	if height >= 0 {
		return upward
	}
	lowest := radius * math.Sqrt(max(1-height*height, 0))
	sunk := max(g.Radius-lowest, 0) / g.scaleHeight
	return 2*level*g.density(lowest)*(1+sunk*(1+sunk)) - upward
}

// sunAt gives the share of the starlight that reaches a point, given from the centre.
func (g *globe) sunAt(point space.Vec) scene.Light {
	radius := point.Len()
	height := point.Dot(g.sun) / radius
	if g.Parent == nil {
		return gray(1)
	} else if g.hasAir() {
		return g.through(g.column(radius, g.density(radius), height))
	}
	horizon := -math.Sqrt(max(1-g.Radius*g.Radius/(radius*radius), 0))
	return gray(float32(space.Ease(horizon-0.03, horizon+0.01, height)))
}

// haze is what the air does to a line of sight.
type haze struct {
	// glow is added to what through leaves of the far end, on which sun falls.
	glow, through, sun scene.Light
}

// look follows a line of sight from the camera for a distance, and adds up the light that is scattered once.
func (g *globe) look(direction space.Vec, distance float64) haze {
	const steps = 6
	seen, top := haze{through: gray(1)}, g.Radius+airDepth*g.scaleHeight
	closest := g.centre.Dot(direction)
	miss := direction.Times(closest).Minus(g.centre)
	half := math.Sqrt(max(top*top-miss.Dot(miss), 0))
	start, end := max(-half, -closest), min(half, distance-closest) // from the closest point
	if start >= end {
		return seen
	}
	cos := direction.Dot(g.sun)
	const forward = 0.78
	lobe := 1 + forward*forward - 2*forward*cos
	scattered := g.Air.Gas.Scale(float32(0.19 * (1 + cos*cos) * g.skyGain)).
		Plus(g.Air.Dust.Scale(float32(0.12 + 0.25*(1-forward*forward)/(lobe*math.Sqrt(lobe))))).Times(g.sunlight)
	scattered = scene.Light{R: scattered.R / g.extinction.R, G: scattered.G / g.extinction.G, B: scattered.B / g.extinction.B}

	// The steps are shortest round the lowest point, where the air is thickest.
	lowest := space.Clamp(0, start, end)
	at := func(step float64) float64 {
		if step < 0 {
			return space.Mix(lowest, start, step*step/(steps*steps))
		}
		return space.Mix(lowest, end, step*step/(steps*steps))
	}
	for step := float64(-steps); step < steps; step++ {
		length := at(step+1) - at(step)
		if length <= 0 {
			continue
		}
		point := miss.Step(direction, at(step+0.5))
		radius := point.Len()
		density := g.density(radius)
		left := g.through(density * length / g.scaleHeight)
		// Less than the whole column stands in for the light that is scattered more than once.
		lit := g.through(0.6 * g.column(radius, density, point.Dot(g.sun)/radius))
		seen.glow = seen.glow.Plus(gray(1).Plus(left.Scale(-1)).Times(lit).Times(seen.through))
		seen.through = seen.through.Times(left)
	}
	// From above, a long path would tint the ground brown. Light that is scattered again keeps it blue.
	above := 1 - g.immersion
	seen.glow = seen.glow.Times(scattered).Scale(1 + float32(1.3*above)*(1-seen.through.G))
	seen.through = mix(seen.through, gray(seen.through.G), 0.7*above*space.Ease(0.9, 0.6, float64(seen.through.G)))
	return seen
}

// hazeGrid holds the haze at the corners of a grid, between which a shader blends.
type hazeGrid struct {
	columns, rows int
	corners       []haze
}

func newHazeGrid(columns, rows int) hazeGrid {
	return hazeGrid{columns, rows, make([]haze, (columns+1)*(rows+1))}
}

func (h *hazeGrid) fillRow(row int, at func(u, v float64) haze) {
	for column := range h.columns + 1 {
		h.corners[row*(h.columns+1)+column] = at(float64(column)/float64(h.columns), float64(row)/float64(h.rows))
	}
}

// locate gives the cell of a row of so many that holds share, and where in it that is.
func locate(share float32, cells int) (cell int, within float32) {
	position := share * float32(cells)
	if !(position > 0) {
		return 0, 0
	} else if position >= float32(cells) {
		return cells - 1, 1
	}
	return int(position), position - float32(int(position))
}

// cell gives the corners round u and v, and the weight of each.
func (h *hazeGrid) cell(u, v float32) (a, b, c, d *haze, across, up float32) {
	column, across := locate(u, h.columns)
	row, up := locate(v, h.rows)
	first := row*(h.columns+1) + column
	return &h.corners[first], &h.corners[first+1], &h.corners[first+h.columns+1], &h.corners[first+h.columns+2], across, up
}

// addSky adds the air that has no ground behind it: a dome from within, and a halo from without.
func (g *globe) addSky() {
	const columns, rows = 96, 28
	distance, top := g.centre.Len(), g.Radius+airDepth*g.scaleHeight
	down := g.centre.Unit()
	ahead := g.sun.Across(down)
	limb, edge, crowding := portable.Asin(min(g.Radius/distance, 1)), math.Pi, 2.6
	if distance > top {
		edge, crowding = portable.Asin(top/distance), 1.3
	}
	// u goes half way round from the star, and v up from the horizon.
	direction := func(u, v float64) space.Vec {
		round := math.Pi * space.Mix(u, u*math.Abs(u), 0.7*g.Radius*g.Radius/(distance*distance))
		return down.Toward(ahead.Toward(down.Cross(ahead), round), space.Mix(limb, edge, math.Copysign(portable.Pow(math.Abs(v), crowding), v)))
	}
	grid := newHazeGrid(columns, rows)
	inParallel(rows+1, func(row int) {
		grid.fillRow(row, func(u, v float64) haze {
			seen := g.look(direction(u, v), math.Inf(1))
			seen.glow = develop(seen.glow)
			return seen
		})
	})
	dome := &scene.Geometry{}
	dome.AddSurface(2*columns, rows+1, func(u, v float64) (scene.Vec3, scene.Vec3) {
		if v = (v*(rows+1) - 1) / rows; v < 0 {
			v = -0.45 // a skirt, for where the ground is lower than the sphere
		}
		return vec3(direction(2*u-1, v).Times(distance + 0.3*g.Radius)), scene.Vec3{}
	})
	sky := scene.NewMesh(g.Name+" sky", dome, white)
	sky.Unlit, sky.TwoSided, sky.Translucent, sky.Order = true, true, true, skyOrder
	overhead := g.newOvercast()
	sky.Shader = func(at scene.Fragment) (scene.Light, float32) {
		a, b, c, d, across, up := grid.cell(float32(math.Abs(float64(2*at.U-1))), (at.V*(rows+1)-1)/rows)
		glow := a.glow.Mix(b.glow, across).Mix(c.glow.Mix(d.glow, across), up)
		if overhead != nil {
			glow = overhead(vec(at.Offset).Unit(), glow)
		}
		return glow, 1 - a.through.G - (c.through.G-a.through.G)*up
	}
	g.stage.Scene.Add(sky)
}

// newOvercast gives a function that puts clouds into the sky of a camera that is under them, or nil.
func (g *globe) newOvercast() func(direction space.Vec, sky scene.Light) scene.Light {
	const base, size = 5000.0, 7000.0
	height := g.centre.Len() - g.Radius
	if g.Clouds == 0 || g.Clouds == 1 || height > base {
		return nil
	}
	up, under := g.centre.Unit().Times(-1), space.Ease(base, base/2, height)
	here := g.axes.In(up).Times(g.Radius / size)
	light := g.sunAt(up.Times(g.Radius + base)).Times(g.sunlight).Times(g.CloudColor).Plus(g.skylight.Scale(float32(daylight(up.Dot(g.sun)))))
	return func(direction space.Vec, sky scene.Light) scene.Light {
		rise := direction.Dot(up)
		if rise < 0.02 {
			return sky
		}
		point := here.Step(g.axes.In(direction), (base-height)/size/(rise+0.05))
		thickness := g.Dice.Noise(point) + g.Clouds - 0.65
		if thickness < -0.45 {
			return sky
		}
		thickness += 0.5 * g.Dice.Fractal(point.Finer(), 4, 0.55)
		cloud := develop(light.Scale(float32(1 - 0.62*space.Ease(0.2, 1, thickness))))
		return mix(sky, cloud, under*space.Ease(0, 0.5, thickness)*space.Ease(0.02, 0.22, rise))
	}
}
