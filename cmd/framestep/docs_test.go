package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"
)

// CONTRIBUTING.md says what the words after a block's language mean.
var (
	fenced      = regexp.MustCompile("(?ms)^```(\\w+) *([^\n]*)\n(.*?)^```")
	link        = regexp.MustCompile(`\]\(([^)#:]+)(#[^)]*)?\)`)
	commandLine = regexp.MustCompile(`(?m)^(?:\$ )?(?:\./|npx )?framestep ([^|>#&\n]*)`)
	commandWord = regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`)
	top, _      = filepath.Abs("../..")
)

type example struct{ page, language, marks, text string }

// pages gives the text of each page of the docs, by its path from the top.
func pages(t *testing.T) map[string]string {
	found := map[string]string{}
	for _, pattern := range []string{"*.md", "docs/*.md", "examples/*/*.md", "skills/*/*.md", "tests/*/*.md"} {
		paths, _ := filepath.Glob(filepath.Join(top, pattern))
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			found[path[len(top)+1:]] = string(text)
		}
	}
	return found
}

func forEachExample(t *testing.T, try func(*testing.T, example), languages ...string) {
	for page, text := range pages(t) {
		for _, at := range fenced.FindAllStringSubmatchIndex(text, -1) {
			e := example{page, text[at[2]:at[3]], text[at[4]:at[5]], text[at[6]:at[7]]}
			if slices.Contains(languages, e.language) && filepath.Base(page) != "reference.md" {
				t.Run(fmt.Sprint(page, ":", strings.Count(text[:at[0]], "\n")+1), func(t *testing.T) { try(t, e) })
			}
		}
	}
}

// checkout gives a project that stands for the top of a clone, with serve.play.ts saved as the README says.
func checkout(t *testing.T) project {
	t.Parallel()
	p := newProject(t, nil)
	for _, err := range []error{
		os.Symlink(filepath.Join(top, "examples"), filepath.Join(p.dir, "examples")),
		os.Symlink(filepath.Join(top, "tests"), filepath.Join(p.dir, "tests")),
		os.Symlink(filepath.Join(binDir, "framestep"), filepath.Join(p.dir, "framestep")),
		os.WriteFile(filepath.Join(p.dir, "serve.play.ts"), []byte(regexp.MustCompile("(?s)```ts[^\n]*\n(.*?)```").FindStringSubmatch(pages(t)["README.md"])[1]), 0o644),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	return p
}

func TestDocsLinkToWhatExists(t *testing.T) {
	for page, text := range pages(t) {
		for _, match := range link.FindAllStringSubmatch(fenced.ReplaceAllString(text, ""), -1) {
			if _, err := os.Stat(filepath.Join(top, filepath.Dir(page), match[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}

func TestDocsScripts(t *testing.T) {
	forEachExample(t, func(t *testing.T, e example) {
		if faults := api.Transform(e.text, api.TransformOptions{Loader: api.LoaderTS}).Errors; len(faults) > 0 {
			t.Fatal(faults[0].Text)
		}
		game, isRun := strings.CutPrefix(e.marks, "run")
		if !isRun {
			return
		}
		source := e.text
		if !strings.Contains(source, "game = open(") {
			source = "const game = open();\n" + source
		}
		if !strings.Contains(source, "test(") {
			source = "test(\"example\", () => {\n" + source + "});"
		}
		if !strings.Contains(source, "import ") {
			source = "import { expect, open, test } from \"framestep\";\n" + source
		}
		p, args := checkout(t), []string{"test", "example.play.ts", "--offline", "--update"}
		if err := os.WriteFile(filepath.Join(p.dir, args[1]), []byte(source), 0o644); err != nil {
			t.Fatal(err)
		}
		if game != "" {
			args = append(args, "--game", strings.TrimSpace(game))
		}
		p.run(statusWell, args...)
	}, "ts", "js")
}

func TestDocsCommands(t *testing.T) {
	forEachExample(t, func(t *testing.T, e example) {
		for _, line := range commandLine.FindAllStringSubmatch(e.text, -1) {
			newProject(t, nil).run(statusWell, append(commandWord.FindAllString(line[1], -1), "--help")...)
		}
		if e.marks != "run" {
			return
		}
		p := checkout(t)
		defer p.run(statusWell, "down")
		if e.language == "sh" {
			p.finish(p.start("sh", "-ec", e.text), statusWell)
			return
		}
		for _, exchange := range strings.Split("\n"+e.text, "\n$ ")[1:] {
			command, shown, _ := strings.Cut(exchange, "\n")
			wantText(t, p.finish(p.start("sh", "-c", command), statusWell), strings.Split(shown, "\n")...)
		}
	}, "sh", "console")
}

// The Go files of one page are a module of their own, which uses framestep as any other would.
func TestDocsGoFiles(t *testing.T) {
	modules := map[string]map[string]string{}
	forEachExample(t, func(_ *testing.T, e example) {
		if e.marks != "" && modules[e.page] == nil {
			modules[e.page] = map[string]string{"go.mod": "module example\ngo 1.26.0\n", "go.work": fmt.Sprintf("go 1.26.0\nuse .\nuse %q\n", top)}
		}
		if e.marks != "" {
			modules[e.page][e.marks] = e.text
		}
	}, "go")
	if len(modules) == 0 {
		t.Fatal("no page has a Go file")
	}
	for page, files := range modules {
		test := exec.Command("go", "test", ".")
		test.Dir = newProject(t, files).dir
		if output, err := test.CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", page, err, output)
		}
	}
}
