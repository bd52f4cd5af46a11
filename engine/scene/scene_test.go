package scene_test

import (
	"image/color"
	"math"
	"slices"
	"testing"

	"example.com/framestep/engine/scene"
)

func near(t *testing.T, what string, got, want scene.Vec3) {
	t.Helper()
	if !(got.Sub(want).Len() < 1e-9) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestTheTree(t *testing.T) {
	world, arm, hand := scene.New(), scene.NewGroup("arm"), scene.NewGroup("hand")
	world.Add(hand, arm)
	arm.Add(hand)
	if world.Find("hand") != hand || world.Find("foot") != nil || !slices.Equal(slices.Collect(world.Children()), []*scene.Object{arm}) {
		t.Error("the hand has not moved to the arm")
	}
	arm.Position, arm.Scale, hand.Position = scene.Vec3{0, 1, 0}, scene.Vec3{2, 1, 1}, scene.Vec3{3, 0, 0}
	arm.Turn(math.Pi/2, scene.Vec3{0, 5, 0})
	near(t, "the hand", hand.WorldPosition(), scene.Vec3{0, 1, -6})
	if arm.Hidden = true; hand.Visible() {
		t.Error("the hand of a hidden arm is visible")
	}
	hand.Remove()
	hand.Remove()
	world.Clear()
	if !hand.Visible() || arm.Find("hand") != nil || arm.Parent() != nil || world.Find("arm") != nil {
		t.Error("something is still attached")
	}
}

func TestAnObjectCannotHoldItself(t *testing.T) {
	outer, inner := scene.NewGroup("outer"), scene.NewMesh("inner", nil, color.NRGBA{})
	outer.Add(inner)
	defer func() {
		if got := recover(); got != `scene: Add would put the object "outer" inside itself` {
			t.Errorf("got %v", got)
		}
	}()
	inner.Add(outer)
}

func TestLookAt(t *testing.T) {
	for target, up := range map[scene.Vec3]scene.Vec3{{1, 0, 0}: {0, 1, 0}, {0, 0, 1}: {0, 1, 0}, {0, -1, 0}: {0, 0, -1}, {0, 1, 0}: {0, 0, 1}} {
		eye := scene.NewGroup("")
		eye.LookAt(target.Mul(3))
		eye.LookAt(eye.Position)
		near(t, "forward", eye.Forward(), target)
		near(t, "up", eye.Rotation.Rotate(scene.Vec3{0, 1, 0}), up)
	}
}

func TestShapesFaceOutAndHaveTheirArea(t *testing.T) {
	for name, tc := range map[string]struct {
		shape *scene.Geometry
		area  float64
	}{"plane": {scene.Plane(2, 3), 6}, "box": {scene.Box(1, 2, 3), 22}, "sphere": {scene.Sphere(2, 128), 16 * math.Pi}} {
		var area float64
		for corners := range slices.Chunk(tc.shape.Indices, 3) {
			a, normal := tc.shape.Positions[corners[0]], tc.shape.Normals[corners[0]]
			front := tc.shape.Positions[corners[1]].Sub(a).Cross(tc.shape.Positions[corners[2]].Sub(a))
			if area += front.Dot(normal) / 2; normal.Dot(a) < 0 {
				t.Fatalf("the %s has a normal that points in", name)
			}
		}
		if err := tc.shape.Check(); err != nil || math.Abs(area/tc.area-1) > 0.002 {
			t.Errorf("the %s has an area of %v, want %v (%v)", name, area, tc.area, err)
		}
	}
}
