package court_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/framestep/internal/script"
	"example.com/framestep/internal/suite/results"
	"example.com/framestep/internal/suite/runner"
	"example.com/framestep/internal/verdict"
)

// edit replaces text that is in one file of a build exactly once.
type edit struct{ file, right, wrong string }

var faults = []struct {
	name, check, complaint string
	edits                  map[string]edit // by build
}{
	{"speed", "covers 4 units a second", "within 0.0005 of 2", map[string]edit{
		"go":  {"rules.go", "ball.X+ball.VX*seconds", "ball.X+ball.VX*seconds*1.01"},
		"web": {"src/rules.ts", "ball.vx * seconds", "ball.vx * seconds * 1.01"},
	}},
	{"wall", "a side wall turns the ball", "expected 4 to be -4", map[string]edit{
		"go":  {"rules.go", "courtDepth/2 - ballRadius", "courtDepth - ballRadius"},
		"web": {"src/rules.ts", "COURT_DEPTH / 2 - BALL_RADIUS", "COURT_DEPTH - BALL_RADIUS"},
	}},
	{"clamp", "the paddle stops at the wall", "expected -5 to be within", map[string]edit{
		"go":  {"rules.go", "courtDepth/2 - paddleLength/2", "courtDepth / 2"},
		"web": {"src/rules.ts", "COURT_DEPTH / 2 - PADDLE_LENGTH / 2", "COURT_DEPTH / 2"},
	}},
	{"colour", "have their colours", "#f45b68", map[string]edit{
		"go":  {"court.go", "f45b69", "f45b68"},
		"web": {"src/view.ts", "f45b69", "f45b68"},
	}},
	{"cue", "the bounce sounds once", "length 1", map[string]edit{
		"go":  {"court.go", "if bounced {", "if bounced && s.Score > 0 {"},
		"web": {"src/sound.ts", `name: "bounce"`, `name: "thud"`},
	}},
	{"camera", "the camera stands", "position.y", map[string]edit{
		"go":  {"court.go", "0, 14, 10", "0, 13, 10"},
		"web": {"src/view.ts", "0, 14, 10", "0, 13, 10"},
	}},
	{"HUD", "holds the score panel", "28, 32, 51, 255", map[string]edit{
		"go":  {"court.go", "8, 8, 120, 40", "8, 8, 110, 40"},
		"web": {"src/view.ts", "8, 8, 120, 40", "8, 8, 110, 40"},
	}},
	{"key binding", "W moves the paddle", "expected 0 to be within", map[string]edit{
		"go":  {"court.go", "KeyW", "KeyQ"},
		"web": {"src/main.ts", "KeyW", "KeyQ"},
	}},
}

func TestEachFaultFailsItsCheck(t *testing.T) {
	for _, fault := range faults {
		for build, change := range fault.edits {
			t.Run(fault.name+" in "+build, func(t *testing.T) {
				t.Parallel()
				var ended collector
				_, err := runner.Run(t.Context(), runner.Config{
					Games: []string{faultyCopy(t, build, change)}, Grep: fault.check,
					Repeat: 1, Jobs: 1, Out: t.TempDir(), Limits: script.DefaultLimits,
				}, &ended)
				if err != nil || len(ended) != 1 {
					t.Fatalf("%d checks ran: %v", len(ended), err)
				}
				if got := ended[0]; got.Verdict != verdict.Fail || !strings.Contains(got.Message, fault.complaint) {
					t.Errorf("the verdict is %s, want a failure about %q:\n%s", got.Verdict, fault.complaint, got.Message)
				}
			})
		}
	}
}

// faultyCopy makes a project of its own out of a build, with changes made to it.
func faultyCopy(t *testing.T, build string, changes ...edit) string {
	t.Helper()
	folder := t.TempDir()
	top, err := filepath.Abs("../..")
	if err := errors.Join(err, os.CopyFS(folder, os.DirFS(build))); err != nil {
		t.Fatal(err)
	}
	for _, change := range changes {
		source, unread := os.ReadFile(filepath.Join(folder, change.file))
		if count := strings.Count(string(source), change.right); count != 1 {
			t.Fatalf("%s has %q %d times, not once (%v)", change.file, change.right, count, unread)
		}
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, change.file), []byte(strings.Replace(string(source), change.right, change.wrong, 1)), 0o644))
	}
	err = errors.Join(err,
		os.WriteFile(filepath.Join(folder, "go.mod"), []byte("module court\ngo 1.26.0\n"), 0o644),
		os.WriteFile(filepath.Join(folder, "go.work"), fmt.Appendf(nil, "go 1.26.0\nuse .\nuse %q\n", top), 0o644),
		os.Symlink(filepath.Join(top, "node_modules"), filepath.Join(folder, "node_modules")),
	)
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

type collector []results.Result

func (*collector) Planned(int)                   {}
func (*collector) Started(int, string)           {}
func (c *collector) Ended(result results.Result) { *c = append(*c, result) }
