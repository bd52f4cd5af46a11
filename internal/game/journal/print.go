package journal

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/framestep/internal/value"
)

var (
	attaches = regexp.MustCompile(`(^|[^.\w])attach\(`)
	awaits   = regexp.MustCompile(`\bawait\b`)
)

// Print writes a play file with one test that opens a game with openArgs, which is source text,
// makes the calls, and ends with the statements in ending.
func (j Journal) Print(test, openArgs string, ending ...string) (string, error) {
	statements, err := j.Statements()
	return PlayFile(test, openArgs, append(statements, ending...)), err
}

// PlayFile writes a play file with one test that opens a game with openArgs and runs statements.
func PlayFile(test, openArgs string, statements []string) string {
	var file strings.Builder
	imports, modifier := "expect, open, test", ""
	if slices.ContainsFunc(statements, attaches.MatchString) {
		imports = "attach, " + imports
	}
	if slices.ContainsFunc(statements, awaits.MatchString) {
		modifier = "async "
	}
	fmt.Fprintf(&file, "import { %s } from \"framestep\";\n\n", imports)
	fmt.Fprintf(&file, "test(%s, %s() => {\n  const game = open(%s);\n", value.Literal(test), modifier, openArgs)
	for _, statement := range statements {
		if !strings.Contains(statement, "`") { // the spaces would become part of a template
			statement = strings.ReplaceAll(statement, "\n", "\n  ")
		}
		fmt.Fprintf(&file, "  %s\n", statement)
	}
	file.WriteString("});\n")
	return file.String()
}

// Statements writes each call as a statement. One that failed is required to fail.
func (j Journal) Statements() ([]string, error) {
	statements := make([]string, len(j))
	for i, entry := range j {
		call, err := entry.source()
		if err != nil {
			return nil, err
		}
		if entry.Failed {
			call = "expect(() => " + call + ").toThrow()"
		}
		statements[i] = call + ";"
	}
	return statements, nil
}

func (e Entry) source() (string, error) {
	subject, verb, args := "game", strings.ToLower(e.Method[:1])+e.Method[1:], e.Args
	switch e.Method {
	case "ClickRegion":
		verb = "click"
	case "Check":
		subject, verb = "expect(game)", "toPass"
	case "Debug":
		verb, args = value.FormatPath(append([]string{verb}, strings.Split(args[0].(string), ".")...)), args[1:]
	}
	texts := make([]string, len(args))
	for i, arg := range args {
		plain, err := value.From(arg)
		if err != nil {
			return "", err
		}
		texts[i] = value.Literal(plain)
	}
	return fmt.Sprintf("%s.%s(%s)", subject, verb, strings.Join(texts, ", ")), nil
}
