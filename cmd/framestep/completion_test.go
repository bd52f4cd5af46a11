package main

import (
	"strings"
	"testing"
)

func TestCompletionInBash(t *testing.T) {
	const script = `source <(framestep completion bash); COMP_LINE=$1; COMP_POINT=${#1}; _framestep; echo "${COMPREPLY[*]}"`
	p := newProject(t, nil)
	for line, want := range map[string]string{
		"framestep te":                "test",
		"framestep comp":              "completion",
		"framestep test a --gr":       "--grep",
		"framestep test --reporter j": "json junit",
		"framestep test --game ":      "",
		"framestep test ":             "",
		"framestep help film":         "filmstrip",
		"framestep completion ":       "bash zsh fish",
		"framestep nonsense --":       "",
	} {
		if got := strings.TrimSpace(p.finish(p.start("bash", "-c", script, "bash", line), statusWell)); got != want {
			t.Errorf("%q completes to %q, want %q", line, got, want)
		}
	}
}
