package script

import (
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/dop251/goja"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/parser"
)

// Place is a line of a source file. The zero value is nowhere.
type Place struct {
	File string // absolute
	Line int
	Text string
}

// absolute turns a path that esbuild gave into one that the system takes.
func (m *Module) absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(m.dir(), path)
}

// fileOf gives the file behind a source of the map, which is a URL.
func (m *Module) fileOf(source string) string {
	if path, err := url.PathUnescape(source); err == nil {
		source = path
	}
	return m.absolute(source)
}

// origin gives the source and the line behind a position in the bundle, or "".
func (m *Module) origin(at file.Position) (source string, line int) {
	source, _, line, _, _ = m.origins.Source(at.Line, at.Column-1)
	if source == "<stdin>" || strings.HasPrefix(source, "builtin:") {
		return "", 0
	}
	return source, line
}

func (m *Module) place(at file.Position) Place {
	source, line := m.origin(at)
	if source == "" {
		return Place{}
	}
	place := Place{File: m.fileOf(source), Line: line}
	if lines := strings.Split(m.origins.SourceContent(source), "\n"); line <= len(lines) {
		place.Text = strings.Trim(lines[line-1], " \t\r\ufeff")
	}
	return place
}

// places gives the lines of the user's files that are on a stack, innermost first, each once.
func (m *Module) places(stack []goja.StackFrame) []Place {
	const mostFrames = 50
	var places []Place
	for _, frame := range stack[:min(len(stack), mostFrames)] {
		if frame.SrcName() == bundleName {
			if place := m.place(frame.Position()); place.File != "" && !slices.Contains(places, place) {
				places = append(places, place)
			}
		}
	}
	return places
}

// dirNaming gives the folder of the file that names a path: the first one that has it as
// a string, among the callers and then all the sources. A computed path starts from the innermost caller.
func (m *Module) dirNaming(path string, stack []goja.StackFrame) string {
	var callers []string
	for _, frame := range stack {
		if source, _ := m.origin(frame.Position()); source != "" && frame.SrcName() == bundleName {
			callers = append(callers, source)
		}
	}
	for _, source := range slices.Concat(callers, m.sources) {
		text := m.origins.SourceContent(source)
		if slices.ContainsFunc([]string{`"`, "'", "`"}, func(mark string) bool { return strings.Contains(text, mark+path+mark) }) {
			return filepath.Dir(m.fileOf(source))
		}
	}
	if len(callers) > 0 {
		return filepath.Dir(m.fileOf(callers[0]))
	}
	return m.dir()
}

var identifier = regexp.MustCompile(`[\p{L}_$][\p{L}\p{N}_$]*`)

// asWritten gives the text of a function of the bundle with the names that its author used. esbuild
// renames a variable that clashes with another, or with a global that any function mentions.
func (m *Module) asWritten(function string) string {
	before, _, found := strings.Cut(m.code, function)
	if !found {
		return function
	}
	firstLine := strings.Count(before, "\n") + 1
	lead := before[strings.LastIndexByte(before, '\n')+1:]
	var written strings.Builder
	for i, line := range strings.SplitAfter(function, "\n") {
		copied := 0
		for _, word := range identifier.FindAllStringIndex(line, -1) {
			column := len(utf16.Encode([]rune(lead + line[:word[0]])))
			if name := m.nameAt(firstLine+i, column); name != "" {
				written.WriteString(line[copied:word[0]] + name)
				copied = word[1]
			}
		}
		written.WriteString(line[copied:])
		lead = ""
	}
	return written.String()
}

// nameAt gives the first name of an identifier that starts exactly there, if it was renamed.
func (m *Module) nameAt(line, column int) string {
	_, name, sourceLine, sourceColumn, _ := m.origins.Source(line, column)
	_, _, lineBefore, columnBefore, _ := m.origins.Source(line, column-1)
	if sourceLine == lineBefore && sourceColumn == columnBefore {
		return "" // the map gives the nearest entry to the left
	}
	return name
}

var loweringHelper = regexp.MustCompile(`\b__(asyncGenerator|using|decoratorStart|decorateClass)\(`)

// forPage gives source text that makes a function of the bundle inside a game.
func (m *Module) forPage(function string) (string, error) {
	if strings.HasSuffix(function, "{ [native code] }") {
		return "", errors.New("a built-in or bound function has no source to send into the game. Write an arrow function")
	}
	source := m.asWritten(function)
	if _, err := parser.ParseFile(nil, "", "("+source+")", 0); err != nil {
		source = fmt.Sprintf("(...args) => Object.values({ %s })[0](...args)", source) // a method
	}
	if loweringHelper.MatchString(source) {
		_, helpers, _ := strings.Cut(m.code, "\n")
		helpers, _, _ = strings.Cut(helpers, "\n// ")
		source = fmt.Sprintf("(...args) => {\n%s\nreturn (%s)(...args);\n}", helpers, source)
	}
	return source, nil
}
