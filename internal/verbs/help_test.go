package verbs

import (
	"strings"
	"testing"
)

func TestHelp(t *testing.T) {
	for word, want := range map[string]string{
		"":            "step(n = 1)",
		"game.step()": "game.step(n?: number): void\n  step runs n ticks.",
		"TAP":         "ticks?: number",
		"click":       "game.click(region: Region)",
		"input":       "moveBy(dx, dy)",
		"open":        "seed?: number",
		"expect":      "toBeCloseTo(",
		"toEqual":     "Compares in depth",
		"dpr":         "device pixels in a CSS pixel",
		"gamepad":     "axis(name, position)",
		"advance":     "step(n = 1)",
		"unttil":      `there is no help on "unttil". Did you mean "until"?`,
	} {
		got, err := Builtin().Help(word)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("help %s lacks %q:\n%s", word, want, got)
		}
	}
}
