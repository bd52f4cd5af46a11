package check_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/framestep"
	"example.com/framestep/bench/planted"
	"example.com/framestep/engine"
	"example.com/framestep/engine/hud"
	"example.com/framestep/internal/explore/check"
	"example.com/framestep/internal/explore/finding"
	"example.com/framestep/internal/goagent/enginehost"
	"example.com/framestep/internal/host"
)

// orbiter has a dot that moves by itself and one that the arrows move, once Enter has been pressed twice.
// Its quirk sets in at the tick onset.
type orbiter struct {
	quirk string
	shown orbit
}

type orbit struct {
	Screen, Frames int
	X, Best        float64
	Luck           int64
	Trail          []int
}

const onset = 700

var luck atomic.Int64

func (o *orbiter) Initialize(setup *engine.Setup[orbit]) (orbit, struct{}, error) {
	for _, code := range []string{"Enter", "ArrowLeft", "ArrowRight", "KeyR"} {
		setup.Actions.Bind(code, code)
	}
	if o.quirk == "deaf" {
		return orbit{Screen: 2, Best: math.NaN()}, struct{}{}, nil
	}
	return orbit{X: 40, Best: math.NaN()}, struct{}{}, nil
}

func (o *orbiter) Update(s orbit, frame *engine.Frame) (orbit, error) {
	s.Frames++
	if o.quirk == "deaf" {
		return s, nil
	}
	if frame.Input.Pressed("Enter") {
		s.Screen = min(s.Screen+1, 2)
	}
	if s.Screen == 2 {
		s.X = math.Mod(s.X+frame.Input.Axis("ArrowLeft", "ArrowRight")+80, 80)
	}
	switch isDue := frame.Count == onset; {
	case o.quirk == "error" && isDue, o.quirk == "restart" && frame.Input.Pressed("KeyR"):
		return s, errors.New("it broke")
	case o.quirk == "nan" && isDue:
		s.X = math.NaN()
	case o.quirk == "chance" && isDue:
		s.Luck = luck.Add(1)
	case o.quirk == "growth", o.quirk == "capped" && len(s.Trail) < 2500:
		s.Trail = append(slices.Clip(s.Trail), 0)
	}
	return s, nil
}

func (o *orbiter) Render(s orbit, stage *engine.Stage) error {
	isLate, white := stage.Count >= onset, engine.RGB(0xffffff)
	if stage.Count <= onset || !slices.Contains([]string{"frozen", "over", "banner"}, o.quirk) {
		o.shown = s
	}
	switch s = o.shown; {
	case o.quirk == "blank" && isLate, o.quirk == "unlit":
		return nil
	case o.quirk == "over" && isLate:
		stage.Screen.FillText("Well played", 4, 30, hud.Font{Size: 8}, white)
	case o.quirk == "banner" && isLate:
		stage.Screen.FillRect(10, 20, 60, 12, white)
	case s.Screen < 2:
		stage.Screen.FillRect(0, 0, float64(30+30*s.Screen), 45, white)
		return nil
	}
	stage.Screen.FillRect(float64(10+s.Frames%60), 10, 4, 4, white)
	if !math.IsNaN(s.X) {
		stage.Screen.FillRect(s.X, 32, 4, 4, white)
	}
	return nil
}

func checkOf(t *testing.T, subject finding.Subject) check.Report {
	t.Helper()
	report, err := check.Run(t.Context(), subject, 900, func(string) {})
	if err != nil {
		t.Fatal(err)
	}
	// Whether a frame is late depends on the machine.
	report.Notes = slices.DeleteFunc(report.Notes, func(note finding.Finding) bool { return note.Kind == finding.Late })
	return report
}

func brief(list []finding.Finding) string {
	var words []string
	for _, found := range list {
		words = append(words, strings.TrimSpace(fmt.Sprint(found.Kind, " ", found.Tick, " ", found.Path)))
	}
	return strings.Join(words, "; ")
}

func TestEachFaultAndItsHealthyTwin(t *testing.T) {
	for _, tc := range []struct{ quirk, finding, note string }{
		{quirk: "none"},
		{quirk: "error", finding: "error 700"},
		{quirk: "restart", finding: "error"},
		{quirk: "nan", finding: "nan 700 state.x"},
		{quirk: "unlit", finding: "blank 30"},
		{quirk: "blank", finding: "blank 700"},
		{quirk: "frozen", finding: "frozen 700"},
		{quirk: "over"},
		{quirk: "banner"},
		{quirk: "deaf", finding: "input"},
		{quirk: "growth", note: "growth"},
		{quirk: "capped"},
		{quirk: "chance", note: "divergence 700 state.luck"},
	} {
		t.Run(tc.quirk, func(t *testing.T) {
			t.Parallel()
			out := t.TempDir()
			start := func(config host.Config) (host.Host, error) {
				return enginehost.Start(&orbiter{quirk: tc.quirk}, engine.Options{Width: 80, Height: 45}, config)
			}
			report := checkOf(t, finding.Subject{
				Target: ".", Out: out, Options: framestep.Options{MediaDir: out},
				Start: func(ctx context.Context, name string, options framestep.Options) (*framestep.Game, error) {
					return framestep.OpenHost(ctx, name, options, start)
				},
			})
			for _, pair := range [][2]string{{brief(report.Findings), tc.finding}, {brief(report.Notes), tc.note}} {
				if got, want := pair[0], pair[1]; !strings.HasPrefix(got, want) || strings.Contains(got, ";") || want == "" && got != "" {
					t.Errorf("got %q, want %q in:\n%s", got, want, report.Text())
				}
			}
			if want := []string{"Enter", "ArrowLeft", "ArrowRight"}; tc.quirk == "none" && !slices.Equal(report.Controls, want) {
				t.Errorf("the controls are %q, want %q", report.Controls, want)
			}
		})
	}
}

func TestHealthyGamesGetNothing(t *testing.T) {
	for _, game := range slices.CompactFunc(slices.Clone(planted.Bugs), func(a, b planted.Bug) bool { return a.Game == b.Game }) {
		if game.Name = "none"; game.Game == "turret" {
			continue // a page: the command's own tests have one
		}
		if report := checkOf(t, game.Subject(nil, ".", t.TempDir())); len(report.Findings)+len(report.Notes) > 0 || len(report.Controls) == 0 {
			t.Errorf("%s:\n%s", game.Game, report.Text())
		}
	}
}
