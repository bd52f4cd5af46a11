package conformance_test

import (
	"encoding/json"
	"flag"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/framestep/internal/verbs"
)

const page = "../../docs/hosts.md"

var update = flag.Bool("update", false, "rewrite the table in docs/hosts.md")

// rows say which ability each verb needs. A verb is in backticks.
var rows = []struct{ ability, verbs string }{
	{"", "`tick`, `time`, `step`, `realtime`, `events`, `help`, `profile`, `close`"},
	{"state", "`state`, `hash`, `until`, `sample`"},
	{"status", "`status`, `summary`"},
	{"settled", "`settle`"},
	{"keyboard", "`hold`, `release`, `tap`, `type`"},
	{"mouse", "`move`, `moveBy`, `click`, `wheel`"},
	{"touch", "`touch`, `lift`"},
	{"gamepad", "`axis`, and the buttons of a gamepad"},
	{"eval", "`eval`"},
	{"debug", "`debug`"},
	{"vocabulary", "the game's own words in `help`"},
	{"scenarios", "`scenarios`, `scenario`"},
	{"checks", "`selfTest`, and toPass"},
	{"save", "`save`, `load`"},
	{"diagnostics", "`diagnostics`"},
	{"picture", "`pixel`, `shot`, `filmstrip`, `startVideo`, `stopVideo`, `strobe`"},
	{"layers", "one layer of a picture"},
	{"viewport", "`viewport`"},
	{"texts", "`texts`"},
	{"regions", "`regions`"},
	{"region", "a region by its name"},
	{"draws", "`draws`"},
	{"scene", "`scene`"},
	{"camera", "`camera`"},
	{"project", "`project`"},
	{"reload", "`reload`"},
	{"profile", "where a frame's time went, in `profile`"},
	{"controls", "what the game listens to, for check and fuzz"},
}

// hosts.play.ts holds each host to hosts.json, and this holds the page to it.
func TestTheTableOfVerbsByHostIsCurrent(t *testing.T) {
	var hosts map[string][]string
	declared, err := os.ReadFile("hosts.json")
	if err != nil || json.Unmarshal(declared, &hosts) != nil {
		t.Fatal("cannot read hosts.json:", err)
	}
	names := slices.Sorted(maps.Keys(hosts))
	table := "| verbs | ability | " + strings.Join(names, " | ") + " |\n|---|---|" + strings.Repeat(":-:|", len(names)) + "\n"
	for _, row := range rows {
		table += "| " + row.verbs + " | " + row.ability + " |"
		for _, name := range names {
			table += map[bool]string{true: " yes |", false: " |"}[row.ability == "" || slices.Contains(hosts[name], row.ability)]
		}
		table += "\n"
	}
	for _, verb := range verbs.Builtin().Names() {
		if !strings.Contains(table, "`"+verb+"`") {
			t.Errorf("no row has the verb %s", verb)
		}
	}
	for _, ability := range slices.Concat(slices.Collect(maps.Values(hosts))...) {
		if !strings.Contains(table, "| "+ability+" |") {
			t.Errorf("no row has the ability %s", ability)
		}
	}

	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	want := regexp.MustCompile(`(?m)^\| verbs \|.*\n(\|.*\n)*`).ReplaceAllLiteralString(string(text), table)
	if *update {
		err = os.WriteFile(page, []byte(want), 0o644)
	} else if want != string(text) || !strings.Contains(want, table) {
		t.Errorf("%s is out of date. Run: go test ./tests/conformance -update", page)
	}
	if err != nil {
		t.Fatal(err)
	}
}
