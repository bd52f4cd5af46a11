package render

import (
	"math"

	"example.com/framestep/engine/scene"
	"example.com/framestep/examples/orbit/ground"
	"example.com/framestep/examples/orbit/space"
	"example.com/framestep/examples/orbit/universe"
)

var lamplight = scene.Light{R: 0.75, G: 0.44, B: 0.16}

// globe is a body as one frame sees it.
type globe struct {
	*Renderer
	*universe.Body
	// centre is from the camera. sun is the direction of the star, and ownSun the same in the body's axes.
	centre, sun, ownSun space.Vec
	axes                space.Basis

	// scaleHeight is more than the true one, so that the air shows from afar.
	scaleHeight          float64
	extinction, skylight scene.Light
	// balance undoes the tint of the air at noon, as an eye does.
	balance scene.Light
	// immersion is from 0 in space to 1 on the ground, where the sky is brighter by skyGain and no clouds lie below.
	immersion, skyGain float64
}

func (r *Renderer) newGlobe(body *universe.Body) *globe {
	time := r.View.Time
	g := &globe{Renderer: r, Body: body, centre: r.View.To(body, time), sun: body.Sunward(time), axes: body.Axes(time)}
	if g.ownSun = g.axes.In(g.sun); g.hasAir() {
		g.scaleHeight, g.extinction = max(1.3*body.Air.ScaleHeight, 0.0016*body.Radius), body.Air.Gas.Plus(body.Air.Dust)
		g.immersion = space.Ease(0.55*body.AirTop(), 0.1*body.AirTop(), g.centre.Len()-body.Radius)
		noon := g.through(space.Mix(1.7, 0.8, g.immersion))
		g.balance = scene.Light{R: 1 / noon.R, G: 1 / noon.G, B: 1 / noon.B}
		g.skyGain, g.skylight = space.Mix(0.64, 3.2, g.immersion), g.extinction.Times(r.sunlight).Scale(0.5)
	}
	return g
}

// daylight gives how bright the sky is, from the sine of the star's elevation.
func daylight(height float64) float64 { return space.Ease(-0.14, 0.3, height) }

// add puts it into the scene: as patches, or as a dot if it is that small.
func (g *globe) add() {
	group := scene.NewGroup(g.Name)
	group.Position, group.Rotation = vec3(g.centre), rotation(g.axes)
	g.stage.Scene.Add(group)
	size := g.pixels(g.Radius, g.centre.Len())
	if !g.sees(g.centre, g.Radius*max(1.2, g.Rings)) {
		return
	} else if size < 1 {
		g.addDot(group)
		return
	}
	g.addGround(group)
	if g.hasAir() && size > 6 {
		g.addSky()
	}
	if g.Rings > 0 {
		g.addRings(group)
	}
}

func (g *globe) addDot(group *scene.Object) {
	lit := (1 - g.centre.Unit().Dot(g.sun)) / 2
	brightness := min(220*math.Sqrt(g.Radius/g.centre.Len()*lit/g.View.Lens.Spread()), 3) * g.starlight(g.newGlobe(g.View.Body))
	if brightness > 0.25 {
		dot := scene.NewPoints(g.Name+" dot", &scene.Geometry{Positions: []scene.Vec3{{}}}, averageColor(g.Body).Scale(float32(brightness)).Color())
		dot.Size = 1.1 + 0.35*brightness
		group.Add(dot)
	}
}

func (g *globe) patches() []ground.Patch {
	if g.Body == g.Streamer.Body() {
		return g.Streamer.Patches()
	}
	var selection ground.Selection
	selection.Select(ground.NewEye(g.Body, g.View, g.Viewport, g.Quality), ground.MostPatches)
	return selection.Leaves(func(ground.Patch) bool { return true })
}

// inSight gives the entries of those patches that may be in the frame, with their keys.
func (g *globe) inSight(patches []ground.Patch) (keys []tileKey, entries []*tileEntry) {
	for _, patch := range patches {
		key := tileKey{g.Body, patch, g.Quality.Ground == "lean"}
		if entry := g.tiles.entry(key); g.sees(g.centre.Plus(g.axes.Out(entry.centre)), entry.reach) {
			keys, entries = append(keys, key), append(entries, entry)
		}
	}
	return keys, entries
}

func (g *globe) addGround(group *scene.Object) {
	patches := g.patches()
	keys, entries := g.inSight(patches)
	meshes := make([]*scene.Object, len(keys))
	inParallel(len(keys), func(i int) {
		if entries[i].tile == nil {
			entries[i].tile = bake(keys[i])
		}
		meshes[i] = g.newPatch(keys[i].Patch, entries[i])
	})
	group.Add(meshes...)
	if !g.Quality.Rocks || !g.IsSolid() {
		return
	}
	keys, entries = g.inSight(ground.Stony(g.Body, patches))
	for i, entry := range entries {
		if entry.rocks == nil {
			entry.rocks = scatter(keys[i])
		}
		group.Add(scene.NewMesh("rocks", entry.rocks, white))
	}
}

// surface shades one patch.
type surface struct {
	*globe
	tile *tile
	haze hazeGrid
	// ship is set where the ship is near enough to cast a shadow.
	ship *shipShadow
}

func (g *globe) newPatch(patch ground.Patch, entry *tileEntry) *scene.Object {
	s := &surface{globe: g, tile: entry.tile, ship: g.shadowNear(entry)}
	way := g.centre.Plus(g.axes.Out(entry.centre))
	squareness := -way.Unit().Dot(g.axes.Out(entry.centre).Unit()) - entry.reach/g.Radius
	mesh := scene.NewMesh("patch", s.tile.fine, white)
	if squareness > 0.3 && way.Len() > 20*g.Relief {
		mesh.Geometry = s.tile.coarse
	} else if g.Quality.Terrain != "fine" && (squareness > 0.3 || way.Len() < 1500) {
		mesh.Geometry = s.tile.medium
	}
	if g.hasAir() {
		cells := 4
		if patch.Size(g.Body) > 8*g.scaleHeight && (squareness < 0.3 || math.Abs(entry.centre.Unit().Dot(g.ownSun)) < 0.15+entry.reach/g.Radius) {
			cells = 8
		}
		s.haze = newHazeGrid(cells, cells)
		for row := range cells + 1 {
			s.haze.fillRow(row, s.hazeAt)
		}
	}
	mesh.Unlit, mesh.Shader = true, s.shade
	return mesh
}

func (s *surface) hazeAt(u, v float64) haze {
	point := s.axes.Out(vec(s.tile.fine.Positions[(int(v*ground.Quads)+1)*(ground.Quads+3)+int(u*ground.Quads)+1]))
	way := s.centre.Plus(point)
	distance := way.Len()
	// A corner beyond the horizon takes the haze of the horizon.
	if closest := s.centre.Dot(way) / distance; closest > 0 && closest < distance && s.immersion == 0 {
		distance = closest
	}
	seen := s.look(way.Unit(), distance)
	seen.sun = s.sunAt(point.Step(point.Unit(), 0.5*s.scaleHeight)).Times(s.sunlight).Times(s.balance)
	return seen
}

func (s *surface) shade(at scene.Fragment) (scene.Light, float32) {
	offset, here := vec(at.Offset), s.tile.at(at.U, at.V)
	point := offset.Minus(s.centre)
	up := point.Unit()
	height := up.Dot(s.sun)
	direct, fill := max(height+here.tilt.Dot(s.ownSun), 0)*space.Ease(-0.05, 0.01, height), float32(daylight(height))
	if s.ship != nil {
		here.albedo, direct = s.ship.mark(offset, here.albedo, direct)
	}
	if s.Rings > 0 {
		direct *= s.ringShadow(point)
	}
	if !s.hasAir() {
		// Dust is as bright at the limb as in the middle.
		direct *= 0.75 + 0.4/(direct+0.45-min(up.Dot(offset.Unit()), 0))
		return develop(here.albedo.Times(s.sunlight).Scale(float32(direct) + 0.012*fill + 0.003)), 1
	}
	a, b, c, d, across, along := s.haze.cell(at.U, at.V)
	sun := a.sun.Mix(b.sun, across).Mix(c.sun.Mix(d.sun, across), along)
	cloud := here.cloud * float32(1-s.immersion)
	light := here.albedo.Mix(s.CloudColor, cloud).Times(sun.Scale(float32(direct)).Plus(s.skylight.Scale(fill*0.5 + 0.012)))
	if here.gloss > 0 && s.Quality.Sea == "glossy" {
		light = light.Plus(s.mirror(offset, up.Plus(s.axes.Out(here.tilt)), sun, fill).Scale(here.gloss * (1 - cloud)))
	} else if here.gloss < 0 && height < 0.03 {
		light = light.Plus(lamplight.Scale(-here.gloss * (1 - 0.8*cloud) * float32(space.Ease(0.03, -0.08, height))))
	}
	light = light.Times(a.through.Mix(b.through, across).Mix(c.through.Mix(d.through, across), along))
	return develop(light.Plus(a.glow.Mix(b.glow, across).Mix(c.glow.Mix(d.glow, across), along))), 1
}

// mirror gives what water reflects of the star and the sky.
func (s *surface) mirror(offset, normal space.Vec, sun scene.Light, fill float32) scene.Light {
	toEye := offset.Unit().Times(-1)
	ripple := space.Mix(0.014, 0.004, s.immersion)
	aligned, grazing := toEye.Plus(s.sun).Unit().Dot(normal), 1-max(toEye.Dot(normal), 0)
	peak := ripple / (max(1-aligned*aligned, 0) + ripple)
	fresnel := float32(0.03 + 0.6*grazing*grazing*grazing*grazing*grazing)
	return sun.Scale(float32(peak*peak*space.Ease(0, 0.1, normal.Dot(s.sun))) * (0.05 + 6*fresnel)).
		Plus(s.skylight.Scale(fresnel * fill * float32(0.5+3*s.immersion)))
}
