package rewrite

import (
	"strings"
	"testing"
)

// In what a test wants, TRACKED stands for the wrapped import.
func expand(want string) string { return strings.ReplaceAll(want, "TRACKED", trackedImport) }

func TestImports(t *testing.T) {
	for source, want := range map[string]string{
		`import("./a.js")`:                            `TRACKED("./a.js")`,
		"await import /* why */\n(a, b)":              "await TRACKED /* why */\n(a, b)",
		"`${import(a)} import(b)`":                    "`${TRACKED(a)} import(b)`",
		`import a from "a"; [...import(import(b))]`:   `import a from "a"; [...TRACKED(TRACKED(b))]`,
		`with (a) { b(010) } import(c)`:               `with (a) { b(010) } TRACKED(c)`,
		`"import(a)"; /import(b)/; // import(c)`:      "",
		`a.import(b); a?.import(b); reimport(b)`:      "",
		`class A { import(a) {} }; ({ import() {} })`: "",
		`import(a`: "",
	} {
		if want == "" {
			want = source
		}
		if got, _ := Apply([]byte(source), Imports([]byte(source))); string(got) != expand(want) {
			t.Errorf("%s\nbecomes %s\nwant    %s", source, got, expand(want))
		}
	}
}

func TestRender(t *testing.T) {
	for source, want := range map[string]string{
		`<SCRIPT ASYNC SRC=a.js></SCRIPT>`:                      `<SCRIPT defer SRC=a.js></SCRIPT>`,
		`<script src="async.js" async="async"></script>`:        `<script src="async.js" defer        ></script>`,
		`<script type=module async src=a.js></script>`:          `<script type=module       src=a.js></script>`,
		`<script src=a.js integrity="x"></script>`:              `<script src=a.js              ></script>`,
		`<meta http-equiv=Content-Security-Policy content=x>`:   `<meta                                    content=x>`,
		"<p>import(a)<script>\nimport(a)</script>":              "<p>import(a)<script>\nTRACKED(a)</script>",
		`<script type=importmap>{"integrity": {}}</script>`:     `<script type=importmap>{"unchecked": {}}</script>`,
		`<script type="text/plain" async>import(a)</script>`:    "",
		`<!-- <script async src=a.js></script> -->`:             "",
		`<textarea><script async src=a.js></script></textarea>`: "",
	} {
		if want == "" {
			want = source
		}
		if got, _ := Parse([]byte(source)).Render(); string(got) != expand(want) {
			t.Errorf("%s\nbecomes %s\nwant    %s", source, got, expand(want))
		}
	}
}

func TestApplyKeepsLinesAndMapsColumns(t *testing.T) {
	edited, shifts := Apply([]byte("a\nb\n😀 c d"), []Edit{{9, 10, "long"}, {0, 3, "x"}})
	if want := "x\n\n😀 long d"; string(edited) != want {
		t.Errorf("got %q, want %q", edited, want)
	}
	for column, want := range map[int]int{1: 1, 4: 4, 6: 4, 9: 6} {
		if got := shifts.Column(3, column); got != want {
			t.Errorf("column %d comes from %d, want %d", column, got, want)
		}
	}
}
