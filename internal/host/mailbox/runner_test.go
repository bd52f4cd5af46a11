package mailbox

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/verdict"
	"example.com/framestep/internal/wire"
)

func (f *fixture) wantInconclusive(err error, wanted ...string) {
	f.Helper()
	if verdict.Of(err) != verdict.Inconclusive {
		f.Errorf("the verdict is %s, for: %v", verdict.Of(err), err)
	}
	f.wantText(err, wanted...)
}

func (f *fixture) do(live host.Host, ops []host.Op) host.Reply {
	f.Helper()
	reply, err := live.Do(f.Context(), ops)
	f.must(err)
	return reply
}

func TestTheModLearnsOfEachTest(t *testing.T) {
	f := running(t)
	live := f.attach(Options{Reset: true})
	f.do(live, []host.Op{{Kind: host.Send, Input: &host.Input{Kind: host.Key, Code: "KeyW", Down: true}}})
	f.must(live.Close())
	f.wantLedger("attach", "reset", "KeyW down", "KeyW up", "detach")

	// A runner that dies stops renewing its lease.
	dying := f.attach(Options{}).(*game)
	f.must(dying.link.post(dying.link.address(envelope{Request: wire.Request{Ops: call("wait", "900000")}})))
	f.wantLedger("attach", "reset", "KeyW down", "KeyW up", "detach", "attach", "waiting")
	dying.link.lease.stop()
	f.await("the agent to let go", func() bool {
		return os.Chtimes(dying.link.lease.path, time.Time{}, time.Now().Add(-6*time.Second)) != nil
	})
	f.wantLedger("attach", "reset", "KeyW down", "KeyW up", "detach", "attach", "waiting", "waited", "detach")
	_, err := dying.Do(t.Context(), call("mark", `"late"`))
	f.wantInconclusive(err, "the game has let go of this runner")
}

func TestOneRunnerHasTheGame(t *testing.T) {
	f := running(t)
	first := f.attach(Options{Owner: "first"})
	_, err := f.open(Options{Owner: "first"})
	f.wantText(err, "open already")
	other := NewPool()
	defer other.Close()
	patient := Options{AnswerTimeout: time.Minute}
	_, err = other.Open(t.Context(), f.dir, host.Config{}, patient)
	f.wantInconclusive(err, fmt.Sprintf("another runner has the game: process %d (", os.Getpid()))
	f.send(mark("shell") + `{"ops":[{"op":"read","name":"state"}]}`)
	f.wantText(errorsOf(f.answers(2)), fmt.Sprintf("process %d (", os.Getpid()), "<nil>")

	first.Rest()
	second, err := other.Open(t.Context(), f.dir, host.Config{}, patient)
	f.must(err)
	if _, err = first.Do(t.Context(), call("mark", `"too soon"`)); !errors.Is(err, host.ErrTaken) {
		t.Errorf("a call while another has the game gave %v", err)
	}
	f.must(second.Close())
	other.Close()
	f.wantText(f.do(first, call("mark", `"back"`)).Events, "another runner has had the game")

	opened := make(chan error)
	go func() {
		_, err := f.open(Options{Owner: "next", Reset: true})
		opened <- err
	}()
	f.do(first, call("mark", `"still first"`))
	f.must(first.Close())
	f.must(<-opened)
	f.wantLedger("attach", "detach", "attach", "detach", "attach", "back", "still first", "detach", "attach", "reset")
}

func TestAFrozenOrKilledGameIsInconclusive(t *testing.T) {
	f := running(t)
	live := f.attach(Options{})
	live.(*game).timeout = 200 * time.Millisecond
	_, err := live.Do(t.Context(), call("freeze"))
	f.wantInconclusive(err, "has not answered for 200ms: it is frozen")
	f.must(live.Close())

	f.kill()
	f.start()
	live = f.attach(Options{})
	f.kill()
	_, err = live.Do(t.Context(), call("frame"))
	f.wantInconclusive(err, "the game has ended")
	f.must(live.Close())
	_, err = f.open(Options{})
	f.wantInconclusive(err, "no running game reads the mailbox")
}

func TestACommandNeverReachesAnotherRunOfTheGame(t *testing.T) {
	f := running(t)
	live := f.attach(Options{}).(*game)
	f.kill()
	f.start()
	boot := live.link.agent.Boot
	live.link.agent, _ = runningAgent(f.dir) // as after a mod has been loaded again in one process
	live.link.agent.Boot = boot
	_, err := live.Do(t.Context(), call("mark", `"stale"`))
	f.wantInconclusive(err, "the game has started again")
	f.wantLedger("attach")
}

func TestAnotherProcessWithTheSameIDIsNotTheGame(t *testing.T) {
	self, now := int32(os.Getpid()), time.Now()
	for seen, want := range map[sighting]bool{
		{self, now, ""}: true, {self, now.AddDate(0, 0, -1), ""}: false, {self, now, "another"}: false,
		{self, now.AddDate(0, 0, -1), birthOf(self)}: runtime.GOOS == "linux", // the date has been set since
	} {
		if seen.isRunning() != want {
			t.Errorf("%+v: isRunning is not %v", seen, want)
		}
	}
}

func TestAFolderInUseIsNoMailbox(t *testing.T) {
	f := newFixture(t)
	f.must(os.MkdirAll(f.dir, 0o755))
	f.write("Mod.cs", 0, "")
	_, err := f.open(Options{Launch: f.launch()})
	f.wantInconclusive(err, "holds Mod.cs", "a folder of its own")
	if entries, _ := os.ReadDir(f.dir); len(entries) != 1 {
		t.Errorf("it now holds %v", entries)
	}
}

func TestLaunch(t *testing.T) {
	f := newFixture(t)
	quit := func() int {
		ended, err := Quit(t.Context(), []string{f.dir})
		f.must(err)
		return len(ended)
	}
	defer quit()
	_, err := f.open(Options{Launch: Command{Args: []string{"no-such-launcher"}}})
	f.wantInconclusive(err, "cannot launch the game with no-such-launcher", "executable file not found")
	_, err = f.open(Options{Launch: Command{Args: []string{"sh", "-c", "echo no licence >&2; exit 3"}}})
	f.wantInconclusive(err, "ended (exit status 3) before the game's agent had started", "\n  no licence")
	_, err = f.open(Options{Launch: Command{Args: []string{"true"}}, LaunchTimeout: 100 * time.Millisecond})
	f.wantInconclusive(err, "no agent has announced itself", "It printed nothing")

	// Like a store's launcher, this one exits and leaves the game running.
	mod := filepath.Join(t.TempDir(), "mod.json")
	f.must(os.WriteFile(mod, nil, 0o600))
	options := Options{Launch: Command{Args: append([]string{"sh", "-c", `"$@" &`, "sh"}, f.launch().Args...)}, Build: mod}
	boot := func() string {
		live := f.attach(options)
		defer live.Close()
		return live.(*game).link.agent.Boot
	}
	first := boot()
	if boot() != first {
		t.Error("a running game was launched again")
	}
	f.must(os.Chtimes(mod, time.Time{}, time.Now().Add(-time.Hour))) // as when a backup is put back
	if boot() == first {
		t.Error("the game was not launched again for another build")
	}
	if quit() != 1 || quit() != 0 {
		t.Error("Quit has not ended just the one game")
	}

	f.start()
	boot()
	f.must(os.Chtimes(mod, time.Time{}, time.Now()))
	_, err = f.open(options)
	f.wantInconclusive(err, "runs an older build, Ledger ", "mod.json has changed", "framestep did not launch this game")
	if _, isRunning := runningAgent(f.dir); quit() != 0 || !isRunning {
		t.Error("a game that framestep did not launch has been ended")
	}
}
