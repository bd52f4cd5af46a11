package script

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf16"

	"github.com/dop251/goja/parser"
)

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
			written.WriteString(line[copied:word[0]] + m.nameAt(firstLine+i, column, line[word[0]:word[1]]))
			copied = word[1]
		}
		written.WriteString(line[copied:])
		lead = ""
	}
	return written.String()
}

// nameAt gives the name that the author used for the word that starts at a position of the bundle.
// The names in the map do not tell: it has none for an import, or at the start of a statement.
func (m *Module) nameAt(line, column int, word string) string {
	source, name, sourceLine, sourceColumn, _ := m.origins.Source(line, column)
	_, nameBefore, lineBefore, columnBefore, _ := m.origins.Source(line, column-1)
	if name == nameBefore && sourceLine == lineBefore && sourceColumn == columnBefore {
		return word // the map has no entry here, and gave the nearest one to the left
	}
	units := utf16.Encode([]rune(m.lineOf(source, sourceLine)))
	rest := string(utf16.Decode(units[min(sourceColumn, len(units)):]))
	original := identifier.FindString(rest)
	if original == "" || original == word || !strings.HasPrefix(rest, original) {
		return word
	}
	number, isLonger := strings.CutPrefix(word, original)
	if isLonger && strings.Trim(number, "0123456789") == "" || m.imports(source, original) {
		return original
	}
	return word
}

// imports tells whether a source has a default or a renamed import under that name.
func (m *Module) imports(source, name string) bool {
	clause := regexp.MustCompile(`(\bimport|\w\s+as)\s+` + regexp.QuoteMeta(name) + `\s*(,|}|from\b)`)
	return clause.MatchString(m.origins.SourceContent(source))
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
