package render

import (
	"maps"
	"math"

	"example.com/framestep/engine/scene"
	"example.com/framestep/examples/orbit/ground"
	"example.com/framestep/examples/orbit/space"
	"example.com/framestep/examples/orbit/universe"
)

const (
	tileSide = ground.Texels + 1
	// mostTiles is how many are kept, at 50 kB each, beside those of the last picture.
	mostTiles = 1000
)

// tile is a patch that has been built, in its body's own axes.
type tile struct {
	// texels hold a byte each of: the square roots of red, green and blue; cloud; the tilt of the normal; gloss.
	texels [tileSide * tileSide]uint64
	// fine is the mesh for a skyline, medium for near ground, and coarse for what is seen from above.
	fine, medium, coarse *scene.Geometry
}

type tileKey struct {
	body *universe.Body
	ground.Patch
	lean bool
}

// tileEntry is what is known of a patch. Its tile and its rocks are built when they are first seen.
type tileEntry struct {
	// centre and reach are those of a ball round it.
	centre space.Vec
	reach  float64
	tile   *tile
	rocks  *scene.Geometry
	used   int
}

type tileCache struct {
	entries map[tileKey]*tileEntry
	frame   int
}

func (c *tileCache) nextFrame() {
	if c.entries == nil {
		c.entries = map[tileKey]*tileEntry{}
	}
	current := 0
	for _, entry := range c.entries {
		if entry.used == c.frame {
			current++
		}
	}
	if len(c.entries) > current+mostTiles {
		maps.DeleteFunc(c.entries, func(_ tileKey, entry *tileEntry) bool { return entry.used < c.frame })
	}
	c.frame++
}

func (c *tileCache) entry(key tileKey) *tileEntry {
	entry := c.entries[key]
	if entry == nil {
		body, up, size := key.body, key.At(0.5, 0.5), key.Size(key.body)
		entry = &tileEntry{centre: up.Times(body.Radius), reach: 0.8*size + min(body.Relief, 0.5*size)}
		if body.IsSolid() {
			entry.centre = up.Times(body.Radius + body.Afloat(body.Survey(up, size/16).Height))
		}
		c.entries[key] = entry
	}
	entry.used = c.frame
	return entry
}

// bake builds a tile. It paints a border too, so that slopes match those of its neighbours.
func bake(key tileKey) *tile {
	const side = tileSide + 2
	body, texel := key.body, key.Size(key.body)/ground.Texels
	grain := 1.4 * texel
	if key.lean {
		grain *= 4
	}
	var ups [side * side]space.Vec
	var finishes [side * side]finish
	for i := range ups {
		ups[i] = key.At(float64(i%side-1)/ground.Texels, float64(i/side-1)/ground.Texels)
		finishes[i] = paint(body, ups[i], grain)
	}
	// From afar true slopes are too slight to see, so they are steepened, as on a map.
	steepen := min(math.Sqrt(1+6*texel/(body.Relief+1)), 7)
	t := &tile{}
	for i := range t.texels {
		at := (i/tileSide+1)*side + i%tileSide + 1
		here := &finishes[at]
		clouded := here.cloud * space.Ease(100, 400, texel)
		slope := func(stride int) space.Vec {
			before, after, run := &finishes[at-stride], &finishes[at+stride], ups[at+stride].Minus(ups[at-stride])
			return run.Times(space.Mix(after.bump-before.bump, after.cloudTop-before.cloudTop, clouded) / (run.Dot(run) * body.Radius))
		}
		slopes := slope(1).Plus(slope(side))
		tilt := ups[at].Step(slopes, -steepen).Unit().Minus(ups[at])
		albedo := here.albedo
		if body.Air.Density > 0 && body.IsSolid() { // nothing lies on a cliff
			albedo = mix(albedo, body.High.Scale(0.6), 0.8*space.Ease(0.45, 0.85, slopes.Len()))
		}
		if body.Clouds == 1 {
			here.cloud *= 0.9 + here.cloudTop/25000
		}
		root := func(level float32) float64 { return math.Sqrt(float64(level)) }
		for place, level := range [...]float64{
			root(albedo.R), root(albedo.G), root(albedo.B), here.cloud, middle + tilt.X/2, middle + tilt.Y/2, middle + tilt.Z/2, middle + here.gloss/2,
		} {
			t.texels[i] |= uint64(space.Clamp(level, 0, 1)*255+0.5) << (8 * place)
		}
	}
	corner := func(column, row int, drop float64) scene.Vec3 {
		at := (row+1)*side + column + 1
		return vec3(ups[at].Times(body.Radius + finishes[at].height - drop))
	}
	skirt := min(3*texel, body.Relief+body.Radius/500)
	t.fine, t.medium, t.coarse = fineMesh.with(corner, skirt), mediumMesh.with(corner, skirt), coarseMesh.with(corner, skirt)
	return t
}

// middle is the level of a byte that stands for 0 in a signed channel.
const middle = 128.0 / 255

// texel is what a tile has at one point.
type texel struct {
	albedo       scene.Light
	tilt         space.Vec
	cloud, gloss float32
}

// at blends the four texels round u and v, four bytes at a time.
func (t *tile) at(u, v float32) texel {
	const lanes, full = 0x00ff_00ff_00ff_00ff, 255 * 256
	column, across := locate(u, ground.Texels)
	row, up := locate(v, ground.Texels)
	right, top := uint64(across*16+0.5), uint64(up*16+0.5)
	first := row*tileSide + column
	a, b, c, d := t.texels[first], t.texels[first+1], t.texels[first+tileSide], t.texels[first+tileSide+1]
	wa, wb, wc, wd := (16-right)*(16-top), right*(16-top), (16-right)*top, right*top
	even := a&lanes*wa + b&lanes*wb + c&lanes*wc + d&lanes*wd
	odd := a>>8&lanes*wa + b>>8&lanes*wb + c>>8&lanes*wc + d>>8&lanes*wd
	level := func(lane uint64) float32 { return float32(int32(uint16(lane))) * (1.0 / full) }
	signed := func(lane uint64) float64 { return float64(int32(uint16(lane))-128*256) * (2.0 / full) }
	roots := scene.Light{R: level(even), G: level(odd), B: level(even >> 16)}
	return texel{roots.Times(roots), space.Vec{X: signed(even >> 32), Y: signed(odd >> 32), Z: signed(even >> 48)}, level(odd >> 16), float32(signed(odd >> 48))}
}

// patchMesh is the cells and the UVs that all tiles share. Its outermost cells hang down as a skirt,
// which hides the cracks between patches of two levels.
type patchMesh struct {
	scene.Geometry
	quads int
}

var fineMesh, mediumMesh, coarseMesh = newPatchMesh(ground.Quads), newPatchMesh(ground.Quads / 2), newPatchMesh(ground.Quads / 4)

func newPatchMesh(quads int) *patchMesh {
	mesh := &patchMesh{quads: quads}
	mesh.AddSurface(quads+2, quads+2, func(_, _ float64) (position, normal scene.Vec3) { return position, normal })
	for i := range mesh.UVs {
		for axis, share := range mesh.UVs[i] {
			mesh.UVs[i][axis] = space.Clamp((share*float64(quads+2)-1)/float64(quads), 0, 1)
		}
	}
	return mesh
}

func (m *patchMesh) with(corner func(column, row int, drop float64) scene.Vec3, skirt float64) *scene.Geometry {
	geometry, side := &scene.Geometry{UVs: m.UVs, Indices: m.Indices, Positions: make([]scene.Vec3, len(m.UVs))}, m.quads+3
	for i, uv := range m.UVs {
		drop := 0.0
		if i%side%(side-1) == 0 || i/side%(side-1) == 0 {
			drop = skirt
		}
		geometry.Positions[i] = corner(int(uv[0]*ground.Texels+0.5), int(uv[1]*ground.Texels+0.5), drop)
	}
	return geometry
}

var pebble = scene.Sphere(1, 6)

// scatter builds the rocks that lie on a patch.
func scatter(key tileKey) *scene.Geometry {
	body, rocks := key.body, &scene.Geometry{}
	for _, rock := range key.Rocks(body) {
		up, size, dice := rock.Up, rock.Radius, rock.Dice
		under, axes, first := paint(body, up, universe.Finest), space.Level(dice.Direction()), uint32(len(rocks.Positions))
		for _, corner := range pebble.Positions {
			out := axes.Out(vec(corner))
			out = out.Step(up, -0.3*out.Dot(up)).Times(size * (1 + 0.45*dice.Noise(out.Times(1.3))))
			rocks.Positions = append(rocks.Positions, vec3(out.Step(up, body.Radius+under.height+0.15*size)))
			rocks.Colors = append(rocks.Colors, mix(under.albedo, body.High, 0.5).Scale(1.15).Color())
		}
		for _, index := range pebble.Indices {
			rocks.Indices = append(rocks.Indices, first+index)
		}
	}
	return rocks
}
