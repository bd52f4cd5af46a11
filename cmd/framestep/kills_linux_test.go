package main

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/framestep/internal/suite/results"
	"github.com/go-json-experiment/json"
	processes "github.com/shirou/gopsutil/v4/process"
)

var (
	kills     = flag.Int("kills", 3, "how many runs, and how many sessions, to kill a part of on each host")
	killSeed  = flag.Uint64("kill-seed", 1, "seeds the moments and the victims")
	killHosts = flag.String("kill-hosts", "web,engine", "the folders of tests/conformance whose games are killed")
)

// Each test's name says what its verdict must be, unless a kill makes it inconclusive.
const killedSuite = `
const play = (ticks) => {
	const game = open({ width: 320, height: 180 });
	game.hold("ArrowRight");
	for (let tick = 0; tick < ticks; tick++) game.step();
	return game;
};
for (const ticks of [20, 40]) {
	test("pass " + ticks, () => expect(play(ticks).state.x).toBe(ticks));
	test("fail " + ticks, () => expect(play(ticks).state.x).toBe(0));
	test("pass with a shot " + ticks, () => expect(play(ticks)).toMatchShot("after" + ticks));
}
test.fails("pass by failing", () => expect(play(30).state.x).toBe(0));
test("pass with a video", () => {
	const game = play(0);
	game.startVideo();
	game.step(5);
	expect(game.stopVideo().frames).toHaveLength(5);
});`

// killer works in a project whose processes and temporary files can be told from all others.
type killer struct {
	project
	random    *rand.Rand
	game      string
	temporary string
	groups    map[int]bool // of its processes, since those of a browser write over their environment
	victims   map[string]int
}

func forEachKiller(t *testing.T, work func(killer)) {
	for host := range strings.SplitSeq(*killHosts, ",") {
		t.Run(host, func(t *testing.T) {
			k := killer{project: newProject(t, map[string]string{"a.play.js": killedSuite}), random: rand.New(rand.NewPCG(*killSeed, 0))}
			k.game, _ = filepath.Abs("../../tests/conformance/" + host)
			k.temporary, _ = os.MkdirTemp("", "") //nolint:usetesting // a browser's sockets need a shorter path than t.TempDir gives
			defer os.RemoveAll(k.temporary)
			k.env, k.groups, k.victims = []string{"TMPDIR=" + k.temporary}, map[int]bool{}, map[string]int{}
			work(k)
			t.Log("killed:", k.victims)
		})
	}
}

// running gives the live processes of the project, by what they are.
func (k killer) running() map[string][]*processes.Process {
	found := map[string][]*processes.Process{}
	all, _ := processes.Processes()
	for _, candidate := range all {
		env, _ := candidate.Environ()
		line, _ := candidate.Cmdline()
		group, _ := syscall.Getpgid(int(candidate.Pid))
		isMarked := strings.Contains(line+strings.Join(env, " "), k.temporary)
		if line == "" || !isMarked && !k.groups[group] {
			continue
		}
		k.groups[group] = group != syscall.Getpgrp()
		kind, _ := candidate.Name()
		if _, role, has := strings.Cut(line, "--type="); has {
			kind = strings.Fields(role)[0]
		}
		if kind != "sh" { // the sweeper is what clears up after the others
			found[kind] = append(found[kind], candidate)
		}
	}
	return found
}

// strike waits for a random part of span, and kills a random one of the project's processes.
func (k killer) strike(span time.Duration) string {
	moment, choice, which := k.random.Float64(), k.random.Int(), k.random.Int()
	time.Sleep(time.Duration(moment * float64(span)))
	running := k.running()
	if len(running) == 0 {
		return "nothing"
	}
	kind := slices.Sorted(maps.Keys(running))[choice%len(running)]
	if running[kind][which%len(running[kind])].Kill() == nil {
		k.victims[kind]++
	}
	return kind
}

func (k killer) wantNothingLeft(victim string) {
	waitFor(k.T, "the end of all processes and temporary files, after a kill of "+victim, func() bool {
		files, _ := os.ReadDir(k.temporary)
		return len(k.running())+len(files)+len(k.glob("*/.draft*")) == 0
	})
	clear(k.groups) // their numbers may be used again
}

func (k killer) wantRightVerdicts(victim string, tests []results.Result, mayBeInconclusive bool) {
	for _, test := range tests {
		verdict := string(test.Verdict)
		if !strings.HasPrefix(test.Name, verdict) && (verdict != "inconclusive" || !mayBeInconclusive) {
			k.Errorf("after a kill of %s, %q is %s: %s", victim, test.Name, verdict, test.Message)
		}
	}
}

func (k killer) shots() map[string]string {
	shots := map[string]string{}
	for _, path := range k.glob("a.shots/*") {
		content, _ := os.ReadFile(path)
		shots[path] = string(content)
	}
	return shots
}

func TestAKilledRunGivesNoWrongVerdictAndLeavesNothing(t *testing.T) {
	forEachKiller(t, func(k killer) {
		args := []string{"test", "--game", k.game, "--update"}
		finish := func(more ...string) []results.Result {
			report, _ := k.json(statusFailed, slices.Concat(args, more)...)
			return report.Tests
		}
		finish()
		began := time.Now()
		k.wantRightVerdicts("nothing", finish(), false)
		span, shots := time.Since(began), k.shots()
		for range *kills {
			_, _ = os.RemoveAll(filepath.Join(k.dir, "a.shots")), os.RemoveAll(filepath.Join(k.dir, results.DefaultFolder))
			run := k.start(filepath.Join(binDir, "framestep"), append(args, "--reporter=json")...)
			victim := k.strike(span)
			_ = run.Wait()
			var report jsonReport
			if err := json.Unmarshal(run.stdout.Bytes(), &report); err != nil && victim != "framestep" {
				k.Errorf("after a kill of %s there is no report: %s", victim, &run.stderr)
			}
			k.wantRightVerdicts(victim, report.Tests, true)
			k.wantNothingLeft(victim)
			for path, content := range k.shots() {
				if content != shots[path] {
					k.Errorf("after a kill of %s, %s is damaged", victim, path)
				}
			}
			k.wantRightVerdicts(victim, finish("--resume"), false)
		}
	})
}

func TestAKilledSessionNeverLosesItsPlaceQuietly(t *testing.T) {
	forEachKiller(t, func(k killer) {
		const advance = `for (let tick = 0; tick < 300; tick++) game.step(); [game.tick, game.state.x]`
		do := func(args ...string) *process {
			return k.start(filepath.Join(binDir, "framestep"), append([]string{"do"}, args...)...)
		}
		defer k.run(statusWell, "down")
		for range *kills {
			k.finish(do("--game", k.game, `game.debug.setX(1000); game.hold("ArrowRight")`), statusWell)
			began := time.Now()
			k.finish(do(advance), statusWell)
			span := time.Since(began)
			call := do(advance)
			victim := k.strike(span)
			if _ = call.Wait(); call.ProcessState.ExitCode() == statusFailed {
				k.Errorf("a kill of %s is blamed on the game: %s", victim, &call.stderr)
			}

			const read = `[game.step(), game.tick > 300, game.state.x - game.tick]`
			next := do(read)
			if next.Wait() != nil {
				wantText(k.T, next.stderr.String(), "--replay")
				next = do("--replay", read)
				k.finish(next, statusWell)
			}
			if got := bytes.TrimSpace(next.stdout.Bytes()); !bytes.HasSuffix(got, []byte(",true,1000]")) {
				k.Errorf("after a kill of %s the game is at %s", victim, got)
			}
			k.run(statusWell, "down")
			k.wantNothingLeft(fmt.Sprint(victim, " in a session"))
		}
	})
}
