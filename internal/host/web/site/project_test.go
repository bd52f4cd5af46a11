package site

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// Every file that must not be served holds the word "secret".
var guarded = tree{
	"secret.txt":              "secret",
	"game-two/file.txt":       "secret",
	"game/index.html":         "<p>page",
	"game/levels/index.html":  "<p>levels",
	"game/Art/Hero.PNG":       "hero",
	"game/a b/e\u0301 #1.txt": "accents",
	"game/100%.txt":           "percent",
	"game/code.wasm":          "wasm",
	"game/.env":               "secret",
	"game/.git/config":        "secret",
	"game/game.play.ts":       "secret",
	"game/out/shot.png":       "secret",
	"game/up":                 "-> ..",
	"game/leak.txt":           "-> ../secret.txt",
	"game/env.txt":            "-> .env",
	"game/shots":              "-> out",
	"game/alias.png":          "-> $TOP/game/Art/Hero.PNG",

	"game/node_modules/.pnpm/lib@1/lib.js": "lib",
	"game/node_modules/lib":                "-> .pnpm/lib@1",
}

func openGuarded(t *testing.T) *Site {
	game := filepath.Join(guarded.write(t), "game")
	return open(t, game, Options{Hide: []string{filepath.Join(game, "out")}})
}

func TestServedFiles(t *testing.T) {
	s := openGuarded(t)
	for _, tc := range []struct {
		path                 string
		status               int
		mediaType, bodyOrWhy string
	}{
		{"/", 200, "text/html", "<p>page"},
		{"/levels/?n=2", 200, "text/html", "<p>levels"},
		{"/levels", 301, "", ""},
		{"/code.wasm", 200, "application/wasm", "wasm"},
		{"/art/hero.png", 200, "image/png", "hero"},
		{"/a%20b/%C3%A9%20%231.txt", 200, "text/plain", "accents"},
		{"/100%.txt", 200, "text/plain", "percent"},
		{"/100%25.txt", 200, "text/plain", "percent"},
		{"/alias.png", 200, "image/png", "hero"},
		{"/node_modules/lib/lib.js", 200, "text/javascript", "lib"},
		{"/none.png", 404, "text/plain", "no such file"},
		{"/.env", 404, "text/plain", "never served"},
		{"/env.txt", 404, "text/plain", "never served"},
		{"/GAME.PLAY.TS", 404, "text/plain", "never served"},
		{"/out/shot.png", 404, "text/plain", "never served"},
		{"/shots/shot.png", 404, "text/plain", "never served"},
		{"/leak.txt", 403, "text/plain", "option root"},
	} {
		t.Run(tc.path, func(t *testing.T) {
			got := get(t, s, "Fetch", tc.path)
			if got.Status != tc.status || got.Header.Get("Content-Type") != tc.mediaType || got.Fatal != nil {
				t.Errorf("got %d %q, fatal %v; want %d %q", got.Status, got.Header.Get("Content-Type"), got.Fatal, tc.status, tc.mediaType)
			}
			wantParts(t, string(got.Body)+got.Reason, tc.bodyOrWhy)
		})
	}
}

func TestNoPathGivesASecret(t *testing.T) {
	s := openGuarded(t)
	parts := rapid.SampledFrom([]string{
		"..", ".", "", "%2e%2e", "%252e%252e", "%00", "up", "UP", "game", "game-two", "file.txt", "secret.txt", "leak.txt",
		"env.txt", ".env", "%2Eenv", ".git", "config", "game.play.ts", "Game.Play.TS", "out", "OUT", "shots", "shot.png",
		"levels", "public", "@package", "node_modules", "lib",
	})
	separators := rapid.SampledFrom([]string{"/", "/", "/", "//", "%2f", `\`, "%5c"})
	rapid.Check(t, func(property *rapid.T) {
		path := "/" + parts.Draw(property, "part")
		for range rapid.IntRange(0, 4).Draw(property, "depth") {
			path += separators.Draw(property, "separator") + parts.Draw(property, "part")
		}
		if got := get(t, s, "Fetch", path); strings.Contains(string(got.Body), "secret") {
			property.Fatalf("%s gives %q", path, got.Body)
		}
	})
}

func TestRanges(t *testing.T) {
	s := open(t, tree{"index.html": "", "song.ogg": "0123456789"}.write(t), Options{})
	for header, want := range map[string]string{
		"bytes=2-4": "206 bytes 2-4/10 234",
		"bytes=7-":  "206 bytes 7-9/10 789",
		"bytes=-2":  "206 bytes 8-9/10 89",
		"bytes=20-": "416 bytes */10",
	} {
		got := s.Answer(t.Context(), Request{URL: Origin + "/song.ogg", Kind: "Media", Header: http.Header{"Range": {header}}})
		wantParts(t, fmt.Sprintf("%d %s %s", got.Status, got.Header.Get("Content-Range"), got.Body), want)
	}
}

func TestCharset(t *testing.T) {
	for page, want := range map[string]string{
		"<p>é":                       "text/html; charset=utf-8",
		"<p>\xe9":                    "text/html",
		`<meta charset="shift_jis">`: "text/html",
		`<meta http-equiv=Content-Type content="text/html; charset=iso-8859-1">`: "text/html",
	} {
		s := open(t, tree{"index.html": page}.write(t), Options{})
		if got := get(t, s, "Document", s.URL()).Header.Get("Content-Type"); got != want {
			t.Errorf("%q is served as %q, want %q", page, got, want)
		}
	}
}

func TestTargets(t *testing.T) {
	top := tree{"game/index.html": "", "game/a #1.html": "", "game/main.js": "", "empty/play.html": ""}.write(t)
	for _, tc := range []struct{ target, root, want string }{
		{"game", "", Origin + "/index.html"},
		{"game/index.html?level=2#boss", "", Origin + "/index.html?level=2#boss"},
		{"game/a #1.html?x", "", Origin + "/a%20%231.html?x"},
		{"game", top, Origin + "/game/index.html"},
		{"gane", "", `Did you mean "game"?`},
		{"empty", "", "The folder has these pages: play.html."},
		{"game/main.js", "", "is not a page"},
		{"game", filepath.Join(top, "empty"), "does not hold the page"},
	} {
		s, err := Open(filepath.Join(top, tc.target), Options{Root: tc.root})
		if err != nil {
			wantError(t, err, tc.want)
		} else if s.URL() != tc.want {
			t.Errorf("%s: URL %s, want %s", tc.target, s.URL(), tc.want)
		}
	}
}

func TestReachingAboveRoot(t *testing.T) {
	for _, tc := range []struct {
		name, page, then string
		fatal            bool
	}{
		{"a tag", `<script src="../../lib/engine.js"></script>`, "", true},
		{"a tag that the root has a twin for", `<script src="../../twin.js"></script>`, "", true},
		{"an import", `<script type="module">import "../../lib/engine.js"</script>`, "", true},
		{"an import in a bundle", `<script type="module">import "./a.ts"; import "../../lib/engine.js"</script>`, "", true},
		{"a fetch", `<script>fetch("../../lib/" + name)</script>`, "/lib/engine.js", true},
		{"an absolute path", `<script src="/lib/engine.js"></script>`, "/lib/engine.js", false},
		{"a climb that only the origin's root stops", `<script src="../own.js"></script>`, "/own.js", false},
		{"a link", `<a href="../../twin.js">back</a>`, "", false},
	} {
		t.Run(tc.name, func(t *testing.T) {
			top := tree{
				"lib/engine.js": "", "twin.js": "",
				"games/one/index.html": tc.page, "games/one/twin.js": "", "games/one/own.js": "", "games/one/a.ts": "",
			}.write(t)
			fatalUnder := func(root string) error {
				s := open(t, filepath.Join(top, "games/one"), Options{Root: root})
				if _, _, err := loadPage(t, s); err != nil || tc.then == "" {
					return err
				}
				return get(t, s, "Fetch", tc.then).Fatal
			}
			if tc.fatal {
				wantError(t, fatalUnder(""), fmt.Sprintf("root: %q", filepath.ToSlash(top)))
				must(t, fatalUnder(top))
			} else {
				must(t, fatalUnder(""))
			}
		})
	}
}

func TestRoutes(t *testing.T) {
	top := tree{"game/index.html": "", "lib/a.js": "folder", "lib/.env": "secret", "one.js": "file", "beside.js": "secret"}.write(t)
	s := open(t, filepath.Join(top, "game"), Options{Network: Network{Mode: "none"}, Routes: map[string]string{
		"//cdn.test/lib@1/":         filepath.Join(top, "lib"),
		"//cdn.test/lib@1/extra.js": filepath.Join(top, "one.js"),
		"https://secure.test/lib":   filepath.Join(top, "lib"),
		"/vendor/":                  filepath.Join(top, "lib"),
	}})
	for address, want := range map[string]string{
		"http://cdn.test/lib@1/a.js?v=2":        "folder",
		"https://cdn.test/lib@1/extra.js":       "file",
		"https://secure.test/lib/a.js":          "folder",
		"/vendor/a.js":                          "folder",
		"http://secure.test/lib/a.js":           "",
		"https://secure.test/liba.js":           "",
		"https://cdn.test/lib@1/.env":           "Not Found",
		"https://cdn.test/lib@1/..%2fbeside.js": "Not Found",
	} {
		if got := get(t, s, "Script", address); string(got.Body) != want || got.Blocked != (want == "") {
			t.Errorf("%s gives %q, blocked %t; want %q", address, got.Body, got.Blocked, want)
		}
	}
	_, err := Open(filepath.Join(top, "game"), Options{Routes: map[string]string{"cdn.test/": top}})
	wantError(t, err, `"//host/path/"`)
}
