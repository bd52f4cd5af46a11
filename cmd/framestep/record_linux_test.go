package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/framestep/internal/host/program/display"
)

// startRecording gives p a display of its own, and returns once the window of framestep record has the focus.
func (p *project) startRecording(target string) (recording *process, act func(commands string)) {
	var screen display.Server
	p.Cleanup(screen.Close)
	var err error
	if p.env, _, err = screen.Env(p.Context()); err != nil {
		p.Fatal(err)
	}
	p.env = append(p.env, "WAYLAND_DISPLAY=")
	recording = p.start("sh", "-c", `exec framestep record "$0" --setup small.js 2>progress`, target)
	waitFor(p.T, "the window", func() bool { return p.glob("progress") != nil && strings.Contains(p.read("progress"), "Recording") })
	window := strings.TrimSpace(p.finish(p.start("xdotool", "search", "--sync", "--onlyvisible", "--name", "framestep is recording"), 0))
	act = func(commands string) {
		p.finish(p.start("xdotool", strings.Fields(strings.ReplaceAll(commands, "mousemove", "mousemove --window "+window))...), 0)
	}
	act("windowfocus --sync " + window)
	return recording, act
}

const smallWindow = "export const options = { width: 640, height: 360 };"

func TestRecordingReplaysToTheSameHash(t *testing.T) {
	for _, name := range []string{"web", "engine"} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, map[string]string{"small.js": smallWindow})
			probe, _ := filepath.Abs("../../tests/conformance/" + name)
			recording, act := p.startRecording(probe)
			act("key space keydown Right sleep 0.1 key space keyup Right mousemove 100 60 mousedown 1 mousemove 240 120 key ctrl+w")
			wantText(t, p.finish(recording, statusWell), "saved recording.play.ts", "replay to the same hash")

			// The probe has half as many units as the window has pixels.
			played := regexp.MustCompile(`expect\(game.hash\(\)\).toBe\("\w+"\);`).ReplaceAllString(p.read("recording.play.ts"), `$0
				expect(game.state).toMatchObject({ jumps: 2, pointer: { x: 120, y: 60, buttons: 1 } });
				expect(game.state.x).toBeGreaterThan(0);
				console.log("checked");`)
			if err := os.WriteFile(filepath.Join(p.dir, "recording.play.ts"), []byte(played), 0o644); err != nil {
				t.Fatal(err)
			}
			if got := p.results(statusWell); len(got[0].Logs) != 1 {
				t.Errorf("the file does not assert its hash:\n%s", played)
			}
		})
	}
}

func TestRecordingOfAFailureFailsUntilTheGameIsMended(t *testing.T) {
	p := newProject(t, map[string]string{"small.js": smallWindow, "index.html": counter(1) + `<script>onkeydown = () => broken()</script>`})
	recording, act := p.startRecording(".")
	act("key x")
	p.finish(recording, statusFailed)
	wantText(t, p.read("progress"), "fail as the game did", "broken is not defined")
	wantText(t, p.run(statusFailed, "test"), "broken is not defined")
	if err := os.WriteFile(filepath.Join(p.dir, "index.html"), []byte(counter(1)), 0o644); err != nil {
		t.Fatal(err)
	}
	p.run(statusWell, "test")
}

func TestCtrlCKeepsARecordingAndReplacesNone(t *testing.T) {
	p := newProject(t, map[string]string{"small.js": smallWindow, "index.html": counter(1), "recording.play.ts": "// mine"})
	recording, _ := p.startRecording(".")
	if err := recording.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	wantText(t, p.finish(recording, statusWell), "saved recording-2.play.ts", "replay to the same hash")
	wantText(t, p.read("recording.play.ts"), "// mine")
}

func TestRecordRefusesBeforeAnyonePlays(t *testing.T) {
	p := newProject(t, map[string]string{"index.html": counter(1), "a.play.ts": ""})
	p.env = []string{"DISPLAY=", "WAYLAND_DISPLAY="}
	for args, want := range map[string]string{
		". --save a.play.ts": "a.play.ts exists", ". --save a.ts": "must end in .play.ts", ". --ticks 0": "from 1 to",
		". --save index.html/a.play.ts": "cannot save there", "mailbox:box": "is a live game",
	} {
		wantText(t, p.run(statusUsage, strings.Fields("record "+args)...), want)
	}
	wantText(t, p.run(statusInconclusive, "record", "."), "no display to play on")
}
