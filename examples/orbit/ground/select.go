package ground

import (
	"fmt"
	"math"

	"example.com/framestep/examples/orbit/camera"
	"example.com/framestep/examples/orbit/space"
	"example.com/framestep/examples/orbit/universe"
)

// MostPatches is how many a selection may have. Past it, the ground is coarser than the view wants.
const MostPatches = 1280

// Quality is the levers on what the ground costs.
type Quality struct {
	// Terrain is "coarse", "normal" or "fine": how many pixels a texel may cover.
	Terrain string
	// Ground is "lean" or "full": whether the two smallest sizes of bumps are left out.
	Ground string
	// Sea is "plain" or "glossy": whether it mirrors the star.
	Sea   string
	Rocks bool
}

// Normal is the quality at the start.
var Normal = Quality{"normal", "full", "glossy", true}

var texelPixels = map[string]float64{"coarse": 3.2, "normal": 1.6, "fine": 1}

// Check refuses a lever that has no such setting.
func (q Quality) Check() error {
	if texelPixels[q.Terrain] == 0 || q.Ground != "lean" && q.Ground != "full" || q.Sea != "plain" && q.Sea != "glossy" {
		return fmt.Errorf("%.20q, %.20q and %.20q are no quality. terrain is coarse, normal or fine; ground is lean or full; sea is plain or glossy",
			q.Terrain, q.Ground, q.Sea)
	}
	return nil
}

// Eye is all that a selection depends on, in the body's own axes.
type Eye struct {
	Body              *universe.Body
	Position, Forward space.Vec
	// Floor is the radius of the ground below it, and Slack how far Position may be from the truth.
	Floor, Slack float64
	// Cone is the tangent of the angle from Forward within which it sees, and Detail the texels that it wants in a radian.
	Cone, Detail float64
}

// NewEye gives the eye of a view on a body. It is rounded, so that it stays the same while the view barely moves.
func NewEye(body *universe.Body, view camera.View, viewport camera.Viewport, quality Quality) Eye {
	axes := body.Axes(view.Time)
	position, spread := axes.In(view.To(body, view.Time).Times(-1)), view.Lens.Spread()
	ground := 0.0
	if position.Len() < body.Radius+4*body.Relief {
		ground = body.Ground(position.Unit())
	}
	aspect := viewport.Width / viewport.Height
	cone := spread / 2 * math.Sqrt(1+aspect*aspect)
	grid := powerOfTwo(max(position.Len()-body.Radius-ground, 1) * min(cone, 1) / 4)
	return Eye{
		Body: body, Position: snap(position, grid), Forward: snap(axes.In(view.Attitude.Forward()), powerOfTwo(min(cone, 1)/6)).Unit(),
		Floor: body.Radius + math.Round(ground/grid)*grid, Slack: grid, Cone: cone, Detail: viewport.Height / spread / texelPixels[quality.Terrain],
	}
}

// powerOfTwo gives the greatest that is no more than x.
func powerOfTwo(x float64) float64 {
	_, exponent := math.Frexp(x)
	return math.Ldexp(0.5, exponent)
}

func snap(v space.Vec, grid float64) space.Vec {
	return space.Vec{X: math.Round(v.X / grid), Y: math.Round(v.Y / grid), Z: math.Round(v.Z / grid)}.Times(grid)
}

// Node is a patch that a selection has visited.
type Node struct {
	Patch
	parent int
	// culled says that it is beyond the horizon, and split that the view wants its four children.
	culled, split bool
}

// Selection is a tree of patches, with the coarse ones first.
type Selection struct {
	Nodes []Node
	// Starved counts those that there was no room to split, at the full detail.
	Starved int
}

// Select fills it with what an eye needs. If that is more than so many patches, all of them get coarser, and
// not only those that are nearest.
func (s *Selection) Select(eye Eye, most int) {
	s.walk(eye, most)
	starved := s.Starved
	for tries := 0; s.Starved > 0 && tries < 8; tries++ {
		eye.Detail *= 0.7
		s.walk(eye, most)
	}
	s.Starved = starved
}

func (s *Selection) walk(eye Eye, most int) {
	s.Nodes, s.Starved = s.Nodes[:0], 0
	for face := range int32(len(faces)) {
		s.Nodes = append(s.Nodes, Node{Patch: Patch{Face: face}, parent: -1})
	}
	leaves := len(s.Nodes)
	for i := 0; i < len(s.Nodes); i++ {
		node := &s.Nodes[i]
		if node.culled, node.split = eye.judge(node.Patch); node.split && leaves+3 > most {
			node.split = false
			s.Starved++
		}
		if patch := node.Patch; node.split {
			leaves += 3
			for index := range int32(4) {
				s.Nodes = append(s.Nodes, Node{Patch: patch.child(index), parent: i})
			}
		}
	}
}

// judge tells whether a patch is beyond the horizon, and else whether it is too coarse.
func (e *Eye) judge(patch Patch) (culled, split bool) {
	body, up, size := e.Body, patch.At(0.5, 0.5), patch.Size(e.Body)
	way := up.Times(e.Floor).Minus(e.Position)
	distance, reach := way.Len(), 0.75*size+e.Slack
	tangent := func(radius float64) float64 {
		low := body.Radius - body.Relief/4
		return math.Sqrt(max(radius*radius-low*low, 0))
	}
	if distance-reach > tangent(e.Position.Len()+e.Slack)+tangent(body.Radius+body.Relief) {
		return true, false
	}
	// Ground that is seen at a slant needs less detail, and what is out of sight much less.
	wanted := e.Detail * math.Sqrt(space.Clamp((0.3*size-way.Dot(up))/distance, 0.16, 1))
	ahead, aside := way.Dot(e.Forward), way.Cross(e.Forward).Len()
	cone := 1.15 * e.Cone
	if (aside-cone*ahead)/math.Sqrt(1+cone*cone) > reach+min(body.Relief, 0.2*distance) {
		wanted = min(wanted/4, 40)
	}
	return false, size > 2*smallest && size/Texels*wanted > max(distance-0.4*size, 0)
}

// Leaves lists the patches to draw, when only those for which isReady holds can be split.
func (s *Selection) Leaves(isReady func(Patch) bool) (leaves []Patch) {
	opened := make([]bool, len(s.Nodes))
	for i, node := range s.Nodes {
		if node.culled || node.parent >= 0 && !opened[node.parent] {
			continue
		}
		if opened[i] = node.split && isReady(node.Patch); !opened[i] {
			leaves = append(leaves, node.Patch)
		}
	}
	return leaves
}
