package script

import (
	"strings"
	"testing"
)

func TestKeysOfAnInvariant(t *testing.T) {
	for source, want := range map[string]string{
		`s => s.lives >= 0`: "lives",
		`(state: any) => state.phase !== "play" || state?.ball.y < 9`: "phase ball",
		`s => s.list.every((item) => item.x > s.least)`:               "list least",
		`s => s.list.includes(s.target)`:                              "",
		`s => s.a === s.b`:                                            "",
		`s => s["a"] > 0`:                                             "",
		`s => Object.keys(s).length > s.a`:                            "",
		`s => s.every((item) => item)`:                                "",
		`({ a }) => a > 0`:                                            "",
	} {
		invariant, err := CompileInvariant(Config{}, source)
		if err != nil {
			t.Fatal(source, err)
		}
		if got := strings.Join(invariant.Keys, " "); got != want {
			t.Errorf("%s reads %q, want %q", source, got, want)
		}
	}
}
