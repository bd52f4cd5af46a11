package script

import "testing"

// FuzzSnippet requires that any code typed at a prompt is compiled or refused.
func FuzzSnippet(f *testing.F) {
	for _, seed := range []string{
		"const { a, b: [c = 1, ...d] } = game.state; a", "let x: number = 1\nfunction f() {}\nclass A {}\nawait f()", "{ a: 1 }", "for (;;) {", "`${",
		`import a, { b as c } from "framestep"; import * as d from "framestep"`, "\ufeffvar é = (1), [] = []\r\n// end", "})(); (function () {",
	} {
		f.Add(seed)
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, code string) {
		IsUnfinished(code)
		if compiled, err := compileSnippet("call", code, dir); (compiled == nil) == (err == nil) {
			t.Errorf("it gives %v and the error %v", compiled, err)
		}
	})
}
