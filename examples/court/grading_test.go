package court_test

import (
	"fmt"
	"math"
	"testing"

	"example.com/framestep/internal/script"
	"example.com/framestep/internal/suite/grade"
	"example.com/framestep/internal/suite/results"
	"example.com/framestep/internal/suite/runner"
)

// allWeight is that of the 14 checks.
const allWeight = 20

func fault(name string) edit {
	for _, known := range faults {
		if known.name == name {
			return known.edits["go"]
		}
	}
	panic("no fault is called " + name)
}

// The grades follow from the marks in the play files. Each comment has the weight and the cap of the checks that fail.
var builds = []struct {
	name   string
	edits  []edit
	passed float64
	rating grade.Rating
	flawed string // the domains that are not flawless
}{
	{"as it is", nil, 20, "flawless", "map[]"},
	// The colours: 1, great.
	{"colour", []edit{fault("colour")}, 19, "great", "map[scene:great]"},
	// The camera: 1, passable.
	{"camera", []edit{fault("camera")}, 19, "passable", "map[scene:passable]"},
	// The sound: 1, great. The panel: 1, passable. The HUD's calls: 1, great.
	{"cue and HUD", []edit{fault("cue"), fault("HUD")}, 17, "passable", "map[audio:great hud:passable]"},
	// The side wall: 2, scuffed. The sound: 1, great. The video: 1, passable.
	{"wall", []edit{fault("wall")}, 16, "scuffed", "map[audio:great physics:scuffed]"},
	// W: 3, broken. The paddle at the wall: 2, passable.
	{"key binding and clamp", []edit{fault("key binding"), fault("clamp")}, 15, "broken", "map[controls:broken]"},
	// The paddle at the wall, the only check that takes it so far: 2, passable.
	{"hangs", []edit{{"court.go", "s, bounced :=", "for s.Paddle.Z < -3.2 {\n}\ns, bounced :="}}, 18, "passable", "map[controls:passable]"},
	// The speed, the only check that sends the ball along x: 2, broken.
	{"hoards memory", []edit{{"debug.go", "s.Ball.VX, s.Ball.VZ = vx, vz", `for hoard := [][]byte{make([]byte, 1<<20)}; vx > 0; {
		hoard = append(hoard, append([]byte{1}, hoard[0]...))
	}
	s.Ball.VX, s.Ball.VZ = vx, vz`}}, 18, "broken", "map[physics:broken]"},
	// The three checks that the wall fails, and the paddle at the wall, in which the served ball bounces: 2, passable.
	{"crashes", []edit{{"court.go", "if bounced {", "if bounced {\ngo panic(1)\nselect {}"}}, 14, "scuffed", "map[audio:great controls:passable physics:scuffed]"},
	{"does not compile", []edit{{"rules.go", "package main", "package main\nfunc"}}, 0, "broken",
		"map[audio:broken controls:broken hud:broken physics:broken scene:broken]"},
}

func TestTenBuildsGetTheirGrades(t *testing.T) {
	t.Parallel()
	config := runner.Config{Repeat: 1, Jobs: 3, Out: t.TempDir(), Limits: script.DefaultLimits}
	for _, build := range builds {
		config.Games = append(config.Games, faultyCopy(t, "go", build.edits...))
	}
	dir, err := runner.Run(t.Context(), config, new(collector))
	if err != nil {
		t.Fatal(err)
	}
	graded := grade.Of(results.Open(dir, results.Read)).Builds
	for i, want := range builds {
		got, flawed := graded[i], map[string]grade.Rating{}
		for domain, rating := range got.Domains {
			if rating != grade.Flawless {
				flawed[domain] = rating
			}
		}
		if math.Abs(got.Score-want.passed/allWeight) > 1e-9 || got.Rating != want.rating || fmt.Sprint(flawed) != want.flawed || got.Inconclusive > 0 {
			t.Errorf("%s: got %+v, want %v of %d, %s, with %s", want.name, got, want.passed, allWeight, want.rating, want.flawed)
		}
	}
}
