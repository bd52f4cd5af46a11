package script

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/framestep/internal/value"
)

func TestPrompt(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "two.ts"), []byte("export const two = 2; export default 3;"), 0o644); err != nil {
		t.Fatal(err)
	}
	prompt, err := NewPrompt(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	// Each call sees those before it.
	for _, tc := range []struct{ code, want string }{
		{"", "undefined"},
		{"// nothing\ntype T = number", "undefined"},
		{`"text"`, `"text"`},
		{`/* first */ "text"; 1`, "1"},
		{"\ufeffconst a: number = 1\r\na", "1"},
		{"const a = a + 1; a", "2"},
		{"let { b, c: [d = 4] } = { b: 3, c: [] }; { b, d }", "{b: 3, d: 4}"},
		{"if (a) { b = 5 }", "undefined"},
		{"fresh = b; fresh", "5"},
		{"early(); function early() { return 1 }; class K { v = early() }; new K()", "{v: 1}"},
		{"enum E { One = 1 }; E.One", "1"},
		{"await Promise.resolve(6)", "6"},
		{"if (a) return 7; 8", "7"},
		{"`a\nb`.length", "3"},
		{"const text = `\nconst x = 1\nimport y from \"z\";\n`; text.length", "32"},
		{"(() => 9)()", "9"},
		{"outer: for (;;) { break outer }\n[10]", "[10]"},
		{`import three, { two as pair } from "./two"; pair + three`, "5"},
		{"a = 11; const never = nope; a = 12", "ReferenceError: nope is not defined"},
		{"a", "11"},
		{"never", "ReferenceError: never is not defined"},
		{"a = 13; 1 +* 2", `SyntaxError: Unexpected "*" (column 12)`},
		{"a", "11"},
		{"game", "no game is open"},
	} {
		answer := prompt.Run(t.Context(), Call{Code: tc.code, Dir: dir, After: func(Statement) {}})
		got := value.Format(answer.Value, math.MaxInt)
		if answer.Failure != nil {
			got = answer.Failure.Message
		}
		if got != tc.want {
			t.Errorf("%q gives %s, want %s", tc.code, got, tc.want)
		}
	}
}

func TestIsUnfinished(t *testing.T) {
	for code := range strings.SplitSeq("f(1,|if (a) {|{ a: 1, b: 2,|`text|/* note|const a =|!f(1)|!1 +* 2|!{ a: 1, b: 2 }|!\"text", "|") {
		if got := IsUnfinished(strings.TrimPrefix(code, "!") + "\n"); got == strings.HasPrefix(code, "!") {
			t.Errorf("IsUnfinished(%q) is %v", code, got)
		}
	}
}
