package verbs

import (
	_ "embed"
	"fmt"
	"strings"
)

// testAPI declares what the module has beside Game, in blocks that a blank line ends.
//
//go:embed testapi.d.ts
var testAPI string

// pageAPI declares the global that code has inside a page, in the same form.
//
//go:embed page.d.ts
var pageAPI string

const declarationsHead = `// Code generated from the methods of framestep.Game. DO NOT EDIT.
// biome-ignore-all format: generated
// biome-ignore-all lint: generated

`

// Declarations gives the .d.ts file of the module "framestep".
func (t Table) Declarations() string {
	blocks := append(blocksOf(testAPI), t.gameInterface())
	for _, named := range t.Types {
		blocks = append(blocks, named.declaration())
	}
	return declarationsHead + "declare module \"framestep\" {\n" + indent(strings.Join(blocks, "\n\n"), "  ") + "\n}\n\n" + strings.Join(blocksOf(pageAPI), "\n\n") + "\n"
}

// blocksOf gives the declarations of a file, without its opening comment.
func blocksOf(file string) []string {
	return strings.Split(strings.TrimSpace(strings.ReplaceAll(file, "\r\n", "\n")), "\n\n")[1:]
}

func (t Table) gameInterface() string {
	var members []string
	for _, verb := range t.Verbs {
		member := verb.Declaration()
		switch verb.Kind {
		case Property:
			member = "readonly " + member
		case Namespace:
			member = "readonly " + verb.Name + ": Namespace"
		}
		members = append(members, comment(verb.Doc)+member+";")
	}
	return comment("One running game.") + interfaceOf("Game", members)
}

func (t Type) declaration() string {
	if t.Alias != "" {
		return fmt.Sprintf("%sexport type %s = %s;", comment(t.Doc), t.Name, t.Alias)
	}
	members := make([]string, len(t.Fields))
	for i, field := range t.Fields {
		members[i] = comment(field.Doc) + field.label() + ": " + field.Type + ";"
	}
	return comment(t.Doc) + interfaceOf(t.Name, members)
}

func (f Field) label() string {
	if f.Optional {
		return f.Name + "?"
	}
	return f.Name
}

func interfaceOf(name string, members []string) string {
	return "export interface " + name + " {\n" + indent(strings.Join(members, "\n"), "  ") + "\n}"
}

func comment(doc string) string {
	doc = wrap(strings.ReplaceAll(doc, "*/", `*\/`))
	switch {
	case doc == "":
		return ""
	case strings.Contains(doc, "\n"):
		return "/**\n" + indent(doc, " * ") + "\n */\n"
	}
	return "/** " + doc + " */\n"
}

// indent puts prefix before each line that is not empty.
func indent(text, prefix string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if line != "" {
			lines[i] = prefix + line
		}
	}
	return strings.Join(lines, "\n")
}

// wrap breaks a paragraph into lines that fit a terminal.
func wrap(paragraph string) string {
	const width = 92
	var lines []string
	for word := range strings.FieldsSeq(paragraph) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(word) < width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return strings.Join(lines, "\n")
}
