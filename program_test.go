//go:build unix

package framestep_test

import (
	"archive/zip"
	"bytes"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/framestep"
	"example.com/framestep/internal/verdict"
)

const (
	godotProject = "\ufeffconfig_version=4\r\n[application]\r\nrun/main_scene=\"res://main.tscn\"\r\n"
	godotScene   = "[gd_scene format=2]\n[ext_resource path=\"res://main.gd\" type=\"Script\" id=1]\n" +
		"[node name=\"Main\" type=\"Sprite\"]\nscript = ExtResource( 1 )\n"
)

// gameFolder writes files into a folder with an awkward name.
func gameFolder(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "a gäme #1 100%..")
	system := fstest.MapFS{}
	for name, text := range files {
		system[name] = &fstest.MapFile{Data: []byte(text), Mode: 0o755}
	}
	if err := os.CopyFS(folder, system); err != nil {
		t.Fatal(err)
	}
	return folder
}

func zipped(t *testing.T, name, text string) string {
	t.Helper()
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	if err := archive.AddFS(fstest.MapFS{name: {Data: []byte(text)}}); err != nil || archive.Close() != nil {
		t.Fatal("cannot make the archive:", err)
	}
	return file.String()
}

func TestBadGamesAndEnginesAreNamed(t *testing.T) {
	for name, tc := range map[string]struct {
		files          map[string]string
		target, engine string // engine is the variable that names the file of that name
		verdict        verdict.Verdict
		want           string
	}{
		"no LÖVE":      {map[string]string{"main.lua": ""}, "", "FRAMESTEP_LOVE", verdict.Inconclusive, "Install LÖVE 11"},
		"LÖVE 12":      {map[string]string{"main.lua": "", "engine": "#!/bin/sh\necho LOVE 12.0"}, "", "FRAMESTEP_LOVE", verdict.Inconclusive, "is LÖVE 12.0"},
		"an old game":  {map[string]string{"main.lua": "", "conf.lua": `function love.conf(t) t.version = "0.10.2" end`}, "", "", verdict.Inconclusive, "made for LÖVE 0.10.2"},
		"Lua syntax":   {map[string]string{"main.lua": "\ufeff\r\nif"}, "main.lua", "", verdict.Fail, "main.lua:2"},
		"a bad conf":   {map[string]string{"main.lua": "", "conf.lua": "function love.conf(t)\nt.a.b = 1 end"}, "", "", verdict.Fail, "at tick 0 the game threw conf.lua:2"},
		"a bad load":   {map[string]string{"a.love": zipped(t, "main.lua", `function love.load() love.graphics.newImage("x.png") end`)}, "a.love", "", verdict.Fail, "main.lua:1"},
		"no archive":   {map[string]string{"a.love": "text"}, "a.love", "", verdict.Fail, "is a zip archive"},
		"no main.lua":  {map[string]string{"a.love": zipped(t, "a/main.lua", "")}, "a.love", "", verdict.Fail, "no main.lua at its top"},
		"no Godot":     {map[string]string{"project.godot": godotProject}, "", "FRAMESTEP_GODOT", verdict.Inconclusive, "Install Godot 3"},
		"Godot 4":      {map[string]string{"project.godot": godotProject, "engine": "#!/bin/sh\necho 4.2.1.stable"}, "", "FRAMESTEP_GODOT", verdict.Inconclusive, "is Godot 4.2.1"},
		"its project":  {map[string]string{"project.godot": "config_version=5\n"}, "", "", verdict.Inconclusive, "Godot 4 is supported only as a web export"},
		"no scene":     {map[string]string{"project.godot": ""}, "project.godot", "", verdict.Fail, "names no main scene"},
		"a lost scene": {map[string]string{"project.godot": godotProject}, "", "", verdict.Fail, "res://main.tscn"},
		"GDScript syntax": {
			map[string]string{"project.godot": godotProject, "main.tscn": godotScene, "main.gd": "extends Sprite\n\nvar var\n"}, "", "", verdict.Fail, "main.gd:3",
		},
	} {
		t.Run(name, func(t *testing.T) {
			folder := gameFolder(t, tc.files)
			if tc.engine != "" {
				t.Setenv(tc.engine, filepath.Join(folder, "engine"))
			}
			game, err := framestep.Open(t.Context(), filepath.Join(folder, tc.target), framestep.Options{})
			if err == nil {
				defer game.Close()
			}
			if verdict.Of(err) != tc.verdict || !strings.Contains(err.Error(), tc.want) {
				t.Errorf("got %s: %v\nwant %s with %q", verdict.Of(err), err, tc.verdict, tc.want)
			}
		})
	}
}

func TestAGodotProjectIsImportedAndFollowedButNeverWrittenTo(t *testing.T) {
	var dot bytes.Buffer
	red := image.NewRGBA(image.Rect(0, 0, 4, 4))
	red.Set(2, 2, color.RGBA{255, 0, 0, 255})
	if err := png.Encode(&dot, red); err != nil {
		t.Fatal(err)
	}
	script := "extends Sprite\nfunc _ready():\n\ttexture = load(\"res://art/dot.png\")\n"
	folder := gameFolder(t, map[string]string{"project.godot": godotProject, "main.tscn": godotScene, "art/dot.png": dot.String()})
	pool := framestep.NewPool()
	defer pool.Close()

	for x, addition := range []string{"", "\tposition.x = 1\n"} {
		if err := os.WriteFile(filepath.Join(folder, "main.gd"), []byte(script+addition), 0o644); err != nil {
			t.Fatal(err)
		}
		game, err := pool.Open(t.Context(), folder, framestep.Options{Width: 16, Height: 16})
		if err == nil {
			err = game.Step(1)
		}
		if err != nil {
			t.Fatal(err)
		}
		if got, err := game.Pixel(float64(x), 0); got != [4]int{255, 0, 0, 255} {
			t.Errorf("the pixel at (%d, 0) is %v (%v), want red", x, got, err)
		}
	}
	names, _ := fs.Glob(os.DirFS(folder), "*")
	art, _ := fs.Glob(os.DirFS(folder), "art/*")
	if want := []string{"art", "main.gd", "main.tscn", "project.godot", "art/dot.png"}; !slices.Equal(append(names, art...), want) {
		t.Errorf("the folder holds %q and %q, want %q", names, art, want)
	}
}
