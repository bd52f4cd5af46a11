package session

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/framestep/internal/value"
	"github.com/go-json-experiment/json/jsontext"
	"pgregory.net/rapid"
)

// inProject gives a session whose server runs in this process, in a folder with a game.
func inProject(t *testing.T) Place {
	dir := t.TempDir()
	const page = `<script>framestep.expose({ state: () => ({ hero: { name: "x" } }), verbs: { warp: { to() {} } }, scenarios: { far() {} } })</script>`
	if err := os.WriteFile(filepath.Join(dir, "index.html"), []byte(page), 0o644); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	place, err := Find("")
	if err != nil {
		t.Fatal(err)
	}
	return place
}

// serve starts the server, and gives a function that makes a call.
func serve(t *testing.T, place Place) func(Request) Response {
	dir, _ := os.Getwd()
	ready, left := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(left)
		if err := Serve(context.WithoutCancel(t.Context()), place, IdleLimit, func() { close(ready) }); err != nil {
			t.Error(err)
		}
	}()
	select {
	case <-ready:
	case <-left:
		t.FailNow()
	}
	client := NewClient(place)
	t.Cleanup(func() {
		if err := place.Down(context.WithoutCancel(t.Context())); err != nil {
			t.Error(err)
		}
		<-left
	})
	return func(request Request) Response {
		defer os.Chdir(dir) //nolint:errcheck,usetesting // the server, which has left it, shares this process
		request.Face = Do
		return client.Call(t.Context(), request)
	}
}

func TestAnIdleServerLeavesWord(t *testing.T) {
	place := inProject(t)
	s, err := newSession(t.Context(), place)
	if err != nil {
		t.Fatal(err)
	}
	dir, _ := workingDir()
	if got := s.do(t.Context(), Request{Face: Do, Dir: dir, Game: ".", Code: "game.step(3)"}); got.Error != "" {
		t.Fatal(got.Error)
	}
	idler := &server{session: s}
	idler.leaving, idler.leave = context.WithCancelCause(t.Context())
	idler.wait(time.Millisecond)
	if err := s.close(context.Cause(idler.leaving)); err != nil {
		t.Fatal(err)
	}

	call := serve(t, place)
	if got := call(Request{Code: "game.tick"}); !strings.Contains(got.Error, "at tick 3") || !strings.Contains(got.Error, "with no call") {
		t.Errorf("the next call gives %+v", got)
	}
	if info, err := os.Stat(place.folder); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o700 {
		t.Errorf("the folder of the socket is %v, %v", info.Mode(), err)
	}
}

func TestCompletionAndFlatMemory(t *testing.T) {
	call := serve(t, inProject(t))
	call(Request{Game: ".", Code: "const rival = { speed: 1 }"})
	for typed, want := range map[string]string{
		"game.unt": "until", "1 + game.debug.w": "warp.to", `game.scenario("`: "far", "game.state.hero.n": "name",
		`game.tap("ArrowL`: "ArrowLeft", "riv": "rival", "rival.": "speed", "nothing.": "",
	} {
		if got := call(Request{Code: typed, Complete: true}).Words; strings.Join(got, " ") != want {
			t.Errorf("%q completes to %q, want %q", typed, got, want)
		}
	}

	heapAfter := func(calls int) int {
		for i := range calls {
			if got := call(Request{Code: fmt.Sprintf("const all = [%d].map((n) => n + game.tick); all", i)}); got.Error != "" {
				t.Fatal(got.Error)
			}
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	const calls, mostPerCall = 1000, 200
	if before, after := heapAfter(200), heapAfter(calls); after-before > calls*mostPerCall {
		t.Errorf("%d calls take the heap from %d to %d bytes", calls, before, after)
	}
}

func TestARecordCutShortKeepsItsWholeLines(t *testing.T) {
	path := filepath.Join(t.TempDir(), "record")
	written := startRecord(path, head{Target: "game"})
	written.add(entry{Tick: 1})
	written.add(entry{Tick: 2})
	written.close()
	if err := os.Truncate(path, written.size-3); err != nil {
		t.Fatal(err)
	}
	found := findRecord(path)
	defer found.close()
	found.add(entry{Tick: 5})
	if all, err := found.read(); err != nil || len(all) != 2 || all[0].Tick != 1 || found.Target != "game" {
		t.Errorf("the record has %+v, %v", all, err)
	}
}

// anyValue may share its parts and contain itself.
func anyValue(t *rapid.T) any {
	made := []any{nil, 1.5, strings.Repeat("é\n", rapid.SampledFrom([]int{1, 50, 9000}).Draw(t, "letters"))}
	for range rapid.IntRange(0, 12).Draw(t, "containers") {
		size := rapid.SampledFrom([]int{0, 1, 3, 40, 900}).Draw(t, "size")
		object, array := &value.Object{}, &value.Array{}
		container := rapid.SampledFrom([]any{object, array, array}).Draw(t, "kind")
		parts := []any{made[len(made)-1], append(slices.Clip(made), container)[rapid.IntRange(0, len(made)).Draw(t, "part")]}
		for i := range size {
			object.Keys = append(object.Keys, fmt.Sprint("key", i))
			object.Values, array.Items = append(object.Values, parts[i%2]), append(array.Items, parts[i%2])
		}
		made = append(made, container)
	}
	return made[len(made)-1]
}

func TestAValueIsJSONWithinTheLimit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := anyValue(t)
		c := call{Request: Request{Face: rapid.SampledFrom([]Face{Do, Console}).Draw(t, "face")}, Response: &Response{}}
		if err := show(c, data); err != nil || len(c.Output) > mostShown || c.Face == Do && !jsontext.Value(c.Output).IsValid() {
			t.Fatalf("%v: %d bytes: %.200s", err, len(c.Output), c.Output)
		}
		if c.Face == Do && strings.Contains(c.Output, "…") != (c.Notes != nil) {
			t.Fatalf("the notes are %q for %.200s", c.Notes, c.Output)
		}
	})
}

func TestDrafts(t *testing.T) {
	typed := func(source string, uses, declares string) entry {
		return entry{
			Source: source, AsVar: strings.Replace(source, "const", "var", 1), Portable: true,
			Uses: strings.Fields(uses), Sets: strings.Fields(declares), Declares: strings.Fields(declares),
		}
	}
	unportable := typed("const n = Date.now();", "", "n")
	unportable.Portable = false
	for want, entries := range map[string][]entry{
		"const n = 2; expect(n).toBe(2);": {typed("const n = 1;", "", "n"), typed("const n = 2;", "", "n"), typed("expect(n).toBe(2);", "n", "")},
		"var n = 1; var n = n + 1; expect(n).toBe(2);": {
			typed("const n = 1;", "", "n"), typed("const n = n + 1;", "n", "n"), typed("expect(n).toBe(2);", "n", ""),
		},
		"const all = []; all.push(1); expect(all).toEqual([1]);": {
			typed("const all = [];", "", "all"), typed("all.push(1);", "all", ""), typed("const copy = all;", "all", "copy"),
			typed("expect(all).toEqual([1]);", "all", ""),
		},
		"": {unportable, typed("expect(n).toBe(2);", "n", "")},
	} {
		got, err := writeDraft(entries, nil, style{})
		if err != nil || strings.Join(got.statements, " ") != want || (want == "") != (got.leftOut != nil) {
			t.Errorf("the draft is %+v (%v), want %q", got, err, want)
		}
	}
}
