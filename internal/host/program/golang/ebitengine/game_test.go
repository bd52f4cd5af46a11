package ebitengine

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/framestep/internal/verdict"
)

func readGame(t *testing.T, files map[string]string) *Game {
	t.Helper()
	top := t.TempDir()
	for name, text := range files {
		path := filepath.Join(top, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Read(Go{GOMOD: filepath.Join(top, "game", "go.mod"), GOWORK: filepath.Join(top, "go.work")})
}

func TestChooseEngine(t *testing.T) {
	for _, tc := range []struct{ lines, wantEngine, wantRefusal string }{
		{lines: "require " + Path + " v2.0.0", wantEngine: Path + "@" + Version},
		{lines: "require " + Path + " v2.9.9", wantEngine: Path + "@" + Version},
		{lines: "require " + Path + " v2.10.1", wantEngine: Path + "@v2.10.1"},
		{lines: "require " + Path + " v2.10.1\nreplace " + Path + " => example.com/fork/v2 v2.10.2", wantEngine: "example.com/fork/v2@v2.10.2"},
		{lines: "require " + Path + " v2.10.1\nreplace " + Path + " => ../fork", wantEngine: "fork"},
		{lines: "require " + Path + " v2.8.0\nreplace " + Path + " => ../fork", wantRefusal: "replaces Ebitengine v2.8.0"},
		{lines: "require " + Path + " v2.11.0-alpha.1", wantRefusal: "uses Ebitengine v2.11.0-alpha.1, and framestep supports v2.0 to v2.10"},
		{lines: "require " + firstEnginePath + " v1.12.12", wantRefusal: "uses Ebitengine v1.12.12"},
	} {
		game := readGame(t, map[string]string{"game/go.mod": "module game\n" + tc.lines})
		err := game.ChooseEngine()
		if tc.wantRefusal == "" && (err != nil || !strings.HasSuffix(game.Engine.String(), tc.wantEngine)) {
			t.Errorf("%s: the engine is %s (%v), want %s", tc.lines, game.Engine, err, tc.wantEngine)
		}
		if tc.wantRefusal != "" && (verdict.Of(err) != verdict.Inconclusive || !strings.Contains(err.Error(), tc.wantRefusal)) {
			t.Errorf("%s: the error is %v, want an inconclusive %q", tc.lines, err, tc.wantRefusal)
		}
	}
	if game := readGame(t, map[string]string{"game/go.mod": "module game"}); game != nil {
		t.Errorf("a module without Ebitengine gives %+v", game)
	}
}

func TestWorkspaceKeepsTheGamesOwn(t *testing.T) {
	game := readGame(t, map[string]string{
		"go.work":      "go 1.22.3\ngodebug panicnil=1\nuse ./game\nuse ./art\nreplace example.com/maths => ./maths",
		"game/go.mod":  "module game\ngo 1.21",
		"art/go.mod":   "module art\nrequire " + Path + " v2.6.0",
		"maths/go.mod": "module example.com/maths",
	})
	top := filepath.Dir(game.Root)
	got := string(game.workspace(filepath.Join(top, "store"), "go1.26.1 X:greenteagc"))
	got = strings.ReplaceAll(strings.ReplaceAll(got, `\\`, "/"), filepath.ToSlash(top), "")
	const want = `go 1.26.1
godebug default=go1.22
godebug panicnil=1
use "/art"
use "/game"
use "/store"
replace example.com/maths  => "/maths" ` + "\n"
	if got != want || game.Asked != "v2.6.0" {
		t.Errorf("it asks for %s, and the workspace is\n%s\nwant\n%s", game.Asked, got, want)
	}
}

func TestOtherVersionsOfGoAreRefusedByNumber(t *testing.T) {
	for version, fits := range map[string]bool{"go1.25.9": false, "go1.26.0": true, Toolchain: true, "go1.27rc1": false} {
		if err := (Go{GOVERSION: version}).Check(); (err == nil) != fits || err != nil && !strings.Contains(err.Error(), version) {
			t.Errorf("%s gives %v", version, err)
		}
	}
}
