package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// oddName has what a URL, a pattern or a shell would take for something else.
const oddName = `a #%20%?'é [x]*$`

// savings are the ways in which Windows programs write a text.
var savings = map[string]func(text string) string{
	"BOM and CRLF": func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
	"UTF-16": func(text string) string {
		saved, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
		return saved
	},
}

// saveAs writes files below dir, through save.
func (p project) saveAs(dir string, files map[string]string, save func(string) string) {
	for name, text := range files {
		path := filepath.Join(p.dir, dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			p.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(save(text)), 0o644); err != nil {
			p.Fatal(err)
		}
	}
}

func (p project) link(name, target string) {
	if err := os.Symlink(target, filepath.Join(p.dir, name)); err != nil {
		p.Fatal(err)
	}
}

func TestFilesAsWindowsSavesThem(t *testing.T) {
	files := map[string]string{
		"A.Play.TS": `import { test, expect, open } from "framestep";
import data from "./Data.JSON";
import lines from "./lines.TXT";
import saved from "./one.sav" with { type: "text" };
import { word } from "./word";
test("reads", () => {
  expect([data.word, lines, saved, word]).toEqual(["é", "é\né", "é", "é"]);
  const game = open("./game");
  expect(game.status().seed).toBe(7);
  expect(game.eval("words")).toEqual(["é", "é", "é", "é", "é"]);
});`,
		"Data.JSON": "{\n\"word\": \"é\"}", "lines.TXT": "é\né", "one.sav": "é", "word.ts": `export const word: string = "é";`,
		"setup.ts": "export const options = { seed: 7 };\n",
		"game/index.html": `<!doctype html>
<script>const words = ["é"];</script>
<script src="classic.js"></script>
<script type="module" src="main.ts"></script>`,
		"game/classic.js": `words.push("é");`,
		"game/main.ts":    "import data from \"./data.json\";\nwords.push(\"é\" as string, data.word, import.meta.env.VITE_WORD);",
		"game/data.json":  `{"word": "é"}`,
		"game/.env":       "VITE_WORD=é\n",
	}
	for name, save := range savings {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, nil)
			p.saveAs(oddName, files, save)
			wantText(t, p.run(statusWell, "test", "--setup", oddName+"/setup.ts", "--out", "out "+oddName), "1 passed")
		})
	}
}

func TestAnOlderEncodingIsRefusedWhereItMatters(t *testing.T) {
	p := newProject(t, map[string]string{
		"comment.play.ts": "// caf\xe9\ntest(\"walks\", () => {});",
		"data.play.ts":    `import data from "./data.json"; test("walks", () => { console.log(data); });`,
		"data.json":       "[\n\"caf\xe9\"]",
	})
	wantText(t, p.run(statusFailed, "test"), "PASS comment.play.ts", "line 2 of data.json is not UTF-8")
}

func TestLinkedFoldersAreSearchedOnce(t *testing.T) {
	const play = `test("walks", () => {});`
	p := newProject(t, map[string]string{"project/own/a.play.ts": play, "shared/b.play.ts": play, "stranger.play.ts": play})
	for name, target := range map[string]string{"again": "own", "shared": "../shared", "twice": "../shared", "up": "..", "gone": "nowhere"} {
		p.link("project/"+name, target)
	}
	wantText(t, p.run(statusWell, "test", "project"), "project/own/a.play.ts", "project/shared/b.play.ts", "2 passed")
}

func TestTwoDotsLeadUpFromWhereALinkedFolderIs(t *testing.T) {
	p := newProject(t, map[string]string{
		"project/tests/a.play.ts": `import { fail } from "../helper"; test("steps", () => { open("../game").step(); fail(); });`,
		"project/helper.ts":       `export function fail() { throw new Error("as planned"); }`,
		"project/game/index.html": "<!doctype html>",
	})
	p.link("link", "project/tests")
	wantText(t, p.run(statusFailed, "test", "link"), "as planned", "project/helper.ts:1")
	wantText(t, p.finish(p.start("sh", "-c", "cd link && framestep test ../tests --grep none"), statusUsage), `There are: "steps"`)
}

func TestAGoGameIsBuiltWhereItsLinkLeads(t *testing.T) {
	p := newProject(t, map[string]string{"a.play.ts": `test("steps", () => { open("./game").step(); });`})
	engine, _ := filepath.Abs("../../tests/conformance/engine")
	p.link("game", engine)
	wantText(t, p.run(statusWell, "test"), "1 passed")
}

func TestPipedCodeAsWindowsSavesIt(t *testing.T) {
	for name, save := range savings {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, nil)
			p.env = []string{"FRAMESTEP_SESSION=" + filepath.Base(filepath.Dir(p.dir))}
			defer p.run(statusWell, "down")
			p.saveAs("", map[string]string{"code": "var word = `é\nb`;\nword.length + word[0]\n"}, save)
			wantText(t, p.finish(p.start("sh", "-c", "framestep do - < code"), statusWell), `"3é"`)
			wantText(t, p.finish(p.start("sh", "-c", "framestep console < code"), statusWell), "3é")
		})
	}
}

func TestAnOddTemporaryFolderAndNoHome(t *testing.T) {
	p := newProject(t, map[string]string{
		"a.play.ts":       `test("steps", () => { open().step(); });`,
		"page/index.html": "<!doctype html>",
	})
	temporary := filepath.Join(p.dir, oddName, strings.Repeat("long", 30))
	if err := os.MkdirAll(temporary, 0o700); err != nil {
		t.Fatal(err)
	}
	p.env = []string{"TMPDIR=" + temporary, "HOME=", "XDG_CACHE_HOME="}
	if full, err := exec.LookPath("chromium"); err == nil { // unlike the headless shell, it makes a socket there
		p.env = append(p.env, "FRAMESTEP_BROWSER="+full)
	}
	godot, _ := filepath.Abs("../../tests/conformance/godot")
	wantText(t, p.run(statusWell, "test", "--game", "page", "--game", godot), "2 passed")
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("%v is left", left)
	}

	engine, _ := filepath.Abs("../../tests/conformance/engine")
	p.env = append(p.env, "GOCACHE=")
	wantText(t, p.run(statusInconclusive, "test", "--game", engine), "go build could not do its work")
}
