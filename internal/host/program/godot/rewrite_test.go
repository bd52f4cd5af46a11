package godot

import (
	"strings"
	"testing"
)

func TestScriptsAreRewritten(t *testing.T) {
	for source, want := range map[string]string{
		"randomize()":                                 "HOOKS.reseed()",
		"func _ready():\r\n\trandomize ()":            "func _ready():\r\n\tHOOKS.reseed()",
		"if fresh: randomize()":                       "if fresh: HOOKS.reseed()",
		"\tdice[pick(1)].rng.randomize()":             "\tHOOKS.reseed_object(dice[pick(1)].rng)",
		"a / $Music/Song.get_playback_position()":     "a / HOOKS.playback_position($Music/Song)",
		`1/$"A B".get_playback_position()`:            `1/HOOKS.playback_position($"A B")`,
		`add(load("é.png"), load(load_path))`:         `add(HOOKS.load_asset("é.png"), HOOKS.load_asset(load_path))`,
		"return ResourceLoader.load(path)":            "return HOOKS.load_asset(path)",
		"var now := OS.get_ticks_msec()":              "var now := HOOKS.get_ticks_msec()",
		"\tget_tree().quit(1)":                        "\tHOOKS.tree_to_quit().quit(1)",
		"x = get_viewport().get_texture().get_data()": "x = HOOKS.drawn(get_viewport().get_texture()).get_data()",

		"func randomize():\n\t.randomize()":                                "",
		"func load(path): config.load(path)":                               "",
		`preload("a.gd"); reload(); my_randomize()`:                        "",
		"# randomize()\nprint(\"\\\"OS.get_time()\", '''\nload(''')":       "",
		"OS.get_time_zone_info(); MyOS.get_time(); node.get_tree().quit()": "",
	} {
		if want = strings.ReplaceAll(want, "HOOKS", hooks); want == "" {
			want = source
		}
		if got := new(findings).script("a.gd", source); got != want {
			t.Errorf("%q becomes %q, want %q", source, got, want)
		}
	}
}

func TestEscapesAreFoundInCodeAlone(t *testing.T) {
	var found findings
	found.script("a.gd", "# Thread.new()\nvar text = \"Crypto.new\"\nvar worker := Thread.new()\n")
	if len(found.Escapes) != 1 || found.Escapes[0].Source != "a.gd:3" {
		t.Errorf("the escapes are %v, want one at a.gd:3", found.Escapes)
	}
}
