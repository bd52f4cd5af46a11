package site

import (
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dop251/goja"
)

const modulePage = `<script type="module" src="/src/main.js"></script>`

// openProject serves files from a folder that has packages installed above it.
func openProject(t *testing.T, files tree, cache *Cache) (s *Site, root string) {
	top := tree{
		"node_modules/lib/package.json": `{"name": "lib", "version": "1.0.0", "module": "index.js"}`,
		"node_modules/lib/index.js":     `export const answer = 42; export const core = import.meta.url;`,
		"node_modules/lib/logo.png":     "logo",
		"node_modules/old/index.js":     `exports.hasFiles = "readFile" in require("fs");`,
	}.write(t)
	root = filepath.Join(top, "game")
	all := tree{"index.html": modulePage}
	maps.Copy(all, files)
	all.writeTo(t, root)
	return open(t, root, Options{Cache: cache}), root
}

// run gives what code leaves in the global "result", as JSON.
func run(t *testing.T, code string) string {
	t.Helper()
	const browser = `
		var result, styles = "";
		var document = { createElement: () => ({}), head: { append: (style) => { styles += style.textContent; } } };
		function Worker(url) { this.url = url; }`
	runtime := goja.New()
	_, err := runtime.RunString(browser + code)
	must(t, err)
	result, err := runtime.RunString("JSON.stringify(result)")
	must(t, err)
	return result.String()
}

func TestBundles(t *testing.T) {
	for _, tc := range []struct {
		name  string
		files tree
		want  string
	}{
		{"TypeScript", tree{
			"index.html": `<script type="module" src="main.ts"></script>`,
			"main.ts":    `enum Side { Left, Right }; result = Side.Right as number;`,
		}, `1`},
		{"a bare import deep in the graph", tree{
			"src/main.js": `import { answer } from "./deep.js"; result = answer;`,
			"src/deep.js": `export { answer } from "lib";`,
		}, `42`},
		{"a dynamic import", tree{"src/main.js": `import("lib").then((lib) => { result = lib.answer; });`}, `42`},
		{"a package that names a module of Node", tree{"src/main.js": `import { hasFiles } from "old"; result = hasFiles;`}, `false`},
		{"endings and letter case", tree{
			"src/main.js": `import a from "./a"; import b from "./b.js"; import c from "/src/Parts/C"; result = [a, b, c];`,
			"src/a.js":    `export default 1`, "src/b.ts": `export default 2`, "src/parts/c.js": `export default 3`,
		}, `[1,2,3]`},
		{"scripts that share a module, in order", tree{
			"index.html": `<script type="module">import { log } from "./log.ts"; log.push("inline");</script>` + modulePage,
			"log.ts":     `export const log: string[] = [];`, "src/main.js": `import { log } from "../log"; result = [...log, "file"];`,
		}, `["inline","file"]`},
		{"assets", tree{
			"src/main.js": `import hero from "./my hero.png"; import level from "./level.json"; import text from "./level.json?raw";
				import url from "./level.json?url"; import icon from "/icon.svg"; import logo from "lib/logo.png";
				import Thinker from "./think.js?worker"; import tiny from "./my hero.png?inline";
				result = [hero, level.size, text, url, icon, logo, new Thinker().url, tiny];`,
			"src/my hero.png": "hi", "src/level.json": `{"size":3}`, "public/icon.svg": "", "src/think.js": "",
		}, `["/src/my%20hero.png",3,"{\"size\":3}","/src/level.json","/icon.svg","/@package/lib@1.0.0/logo.png","/src/think.js","data:image/png;base64,aGk="]`},
		{"styles", tree{
			"src/main.js": `import "./css/page.css"; import names from "./hud.module.css";
				result = [styles.match(/url\(.*?\)/g), styles.includes("." + names.score)];`,
			"src/css/page.css": `a { background: url(sky.png), url(/icon.svg), url(/none.png); mask: url(#mask) }`,
			"src/css/sky.png":  "", "public/icon.svg": "", "src/hud.module.css": `.score { color: red }`,
		}, `[["url(/src/css/sky.png)","url(/icon.svg)","url(/none.png)","url(#mask)"],true]`},
		{"import.meta.url", tree{
			"src/main.js": `import { core } from "lib"; result = [import.meta.url, core, "import.meta.url"];`,
		}, `["http://game.localhost/src/main.js","http://game.localhost/@package/lib@1.0.0/index.js","import.meta.url"]`},
		{"import.meta.env", tree{
			"src/main.js": `const { DEV, VITE_A, VITE_B, KEY } = import.meta.env; result = [DEV, VITE_A, VITE_B, KEY, import.meta.hot];`,
			".env":        "KEY=k\nVITE_A=first\nVITE_B=\"${KEY} # b\"\n", ".env.local": "VITE_A=second # comment\n",
		}, `[true,"second","k # b",null,null]`},
		{"import.meta.glob", tree{
			"src/main.js": `const all = import.meta.glob(["./levels/**/*.{json,js}", "!**/old.json"], { eager: true, import: "default" });
				import.meta.glob("./levels/*.txt", { query: "?raw" })["./levels/c.txt"]().then((c) => { result = [all, c.default]; });`,
			"src/levels/a.json": "1", "src/levels/deep/b.js": "export default 2", "src/levels/old.json": "0", "src/levels/c.txt": "three",
		}, `[{"./levels/a.json":1,"./levels/deep/b.js":2},"three"]`},
		{"paths in tsconfig.json", tree{
			"tsconfig.json": `{"compilerOptions": {"paths": {"@/*": ["./src/*"]}}}`,
			"src/main.js":   `import a from "@/a"; result = a;`, "src/a.ts": `export default 1`,
		}, `1`},
	} {
		t.Run(tc.name, func(t *testing.T) {
			s, _ := openProject(t, tc.files, nil)
			code, _, err := loadPage(t, s)
			must(t, err)
			if got := run(t, code); got != tc.want {
				t.Errorf("got  %s\nwant %s", got, tc.want)
			}
		})
	}
}

func TestWhatABrowserCanRunIsNotBundled(t *testing.T) {
	for name, files := range map[string]tree{
		"relative imports": {"src/main.js": `import "./a.js?v=2"; import "https://cdn.test/b.js";`, "src/a.js": `// import "lib"`},
		"an import map": {
			"index.html":  `<script type="importmap">{"imports": {"lib": "/a.js", "more/": "/more/"}}</script>` + modulePage,
			"src/main.js": `import "lib"; import "more/b.js";`,
		},
		"import attributes": {"src/main.js": `import a from "./a.json" with { type: "json" };`, "src/a.json": "1"},
		"a branch for Node": {"src/main.js": `if (globalThis.process) { await import("module"); require("fs"); }`},
		"a missing file":    {"src/main.js": `import "./none.js";`},
		"a syntax error":    {"src/main.js": `import {`},
	} {
		t.Run(name, func(t *testing.T) {
			s, _ := openProject(t, files, nil)
			if code, _, err := loadPage(t, s); code != "" || err != nil {
				t.Errorf("got error %v and the bundle %q", err, code)
			}
			if got := get(t, s, "Script", "/src/main.js"); got.Status != 200 || got.Header.Get("SourceMap") != "" {
				t.Errorf("src/main.js is served as %d %s", got.Status, got.Body)
			}
		})
	}
}

func TestBundlingErrors(t *testing.T) {
	for _, tc := range []struct {
		name  string
		files tree
		want  []string
	}{
		{"syntax", tree{"src/main.js": `import "./a.ts"`, "src/a.ts": "let a;\nlet b = ;"}, []string{"src/a.ts:2:9: Unexpected", "let b = ;"}},
		{"inline", tree{"index.html": "<p>\n<script type=module>\nimport 'none'</script>"}, []string{"index.html:3:8", "npm install"}},
		{"a framework", tree{"src/main.js": `import "./App.vue"`, "src/App.vue": ""}, []string{"src/main.js:1:8", "dev server's URL", "built folder"}},
		{"a hidden file", tree{"src/main.js": `import "lib"; import "../.env?raw"`, ".env": ""}, []string{"never served"}},
		{"a link out of the root", tree{"src/main.js": `import "lib"; import "./a.txt?raw"`, "src/a.txt": "-> ../../a.txt", "../a.txt": ""}, []string{"root:"}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			s, _ := openProject(t, tc.files, nil)
			_, _, err := loadPage(t, s)
			wantError(t, err, tc.want...)
		})
	}
}

func TestWhatABundleAsksForIsServed(t *testing.T) {
	s, _ := openProject(t, tree{
		"src/main.js": `import "lib/logo.png"`, "src/worker.js": `import { answer } from "lib"; result = answer;`, "public/a.txt": "public",
	}, nil)
	_, _, err := loadPage(t, s)
	must(t, err)
	wantParts(t, string(get(t, s, "Image", "/@package/lib@1.0.0/logo.png").Body), "logo")
	wantParts(t, string(get(t, s, "Fetch", "/a.txt").Body), "public")
	wantParts(t, run(t, string(get(t, s, "Other", "/src/worker.js").Body)), "42")
}

func TestProjectBelowAWidenedRoot(t *testing.T) {
	top := tree{
		"shared/rules.ts":   `export default 1`,
		"game/package.json": `{}`, "game/index.html": modulePage, "game/.env": "VITE_A=a", "game/public/a.txt": "public",
		"game/src/main.js": `import rules from "../../shared/rules"; import url from "/a.txt"; result = [rules, url, import.meta.env.VITE_A];`,
	}.write(t)
	s := open(t, filepath.Join(top, "game"), Options{Root: top})
	code, _, err := loadPage(t, s)
	must(t, err)
	wantParts(t, run(t, code), `[1,"/a.txt","a"]`)
	wantParts(t, string(get(t, s, "Fetch", "/a.txt").Body), "public")
}

func TestBundleIsKeptUntilAFileChanges(t *testing.T) {
	cache := NewCache()
	first, root := openProject(t, tree{"src/main.js": `import a from "./a"; result = [a, import.meta.env.VITE_A];`, "src/a.js": "export default 1"}, cache)
	_, _, err := loadPage(t, first)
	must(t, err)
	for _, tc := range []struct {
		change tree
		want   string
	}{
		{nil, "[1,null]"},
		{tree{"src/a.js": "export default 2"}, "[2,null]"},
		{tree{"src/a.ts": "export default 3"}, "[3,null]"},
		{tree{".env": "VITE_A=a"}, `[3,"a"]`},
	} {
		tc.change.writeTo(t, root)
		s := open(t, root, Options{Cache: cache})
		code, _, err := loadPage(t, s)
		must(t, err)
		wantParts(t, run(t, code), tc.want)
		if kept := s.project.bundles["src/main.js"] == first.project.bundles["src/main.js"]; kept != (tc.change == nil) {
			t.Errorf("after the change %v: bundle kept is %t", tc.change, kept)
		}
	}
}

func TestLocate(t *testing.T) {
	s, _ := openProject(t, tree{
		"index.html":   modulePage + "\n<script type=module>\ninline()</script>",
		"src/main.js":  `import "./a b.ts"; import "./page.css";`,
		"src/a b.ts":   "type A = 1;\n\nimport(name), thrown();",
		"src/page.css": "a {}",
	}, nil)
	code, address, err := loadPage(t, s)
	must(t, err)
	for _, tc := range []struct {
		call, file   string
		line, column int
	}{{"thrown()", "src/a b.ts", 3, 15}, {"inline()", "index.html", 3, 1}} {
		before, _, _ := strings.Cut(code, tc.call)
		file, line, column := s.Locate(address, strings.Count(before, "\n")+1, len(before)-strings.LastIndex(before, "\n"))
		if file != tc.file || line != tc.line || column != tc.column {
			t.Errorf("%s is at %s:%d:%d, want %s:%d:%d", tc.call, file, line, column, tc.file, tc.line, tc.column)
		}
	}
}
