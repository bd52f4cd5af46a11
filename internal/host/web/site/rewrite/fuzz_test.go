package rewrite

import (
	"bytes"
	"testing"
)

// FuzzPage requires that a page keeps its lines, on which the places of errors depend.
func FuzzPage(f *testing.F) {
	for _, seed := range []string{
		"<!doctype html>\n<script type=module src='a.ts'\n integrity=\"x\"></script><script>import('b')</script>",
		"\ufeff<base href=/a/><script type=importmap>{\"imports\":\n{\"a\":\"b\"},\"integrity\":{\n}}</script>\r\n<script type=module>\nimport 'a'; import(`c`)",
		"<meta http-equiv=Content-Security-Policy content='a'><template><script src=a async defer></script></template><link rel=stylesheet href=a integrity>",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, source []byte) {
		page := Parse(source)
		var edits []Edit
		for _, module := range page.Modules {
			edits = append(edits, module.Replace("/bundle.js"))
		}
		rendered, _ := page.Render(edits...)
		wantSameLines(t, source, rendered)
	})
}

// FuzzScript requires the same of a script.
func FuzzScript(f *testing.F) {
	for _, seed := range []string{"import('a');\n// import('b')\n`${import (\n'c')}`", "a.import(1); /import(/; class A { import() {} }", "import(", "é=import('é')"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, source []byte) {
		rewritten, _ := Apply(source, Imports(source))
		wantSameLines(t, source, rewritten)
	})
}

func wantSameLines(t *testing.T, source, result []byte) {
	if bytes.Count(result, []byte("\n")) != bytes.Count(source, []byte("\n")) {
		t.Errorf("%q becomes %q", source, result)
	}
}
