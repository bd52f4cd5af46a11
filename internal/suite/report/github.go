package report

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strings"

	"example.com/framestep/internal/suite/results"
	"example.com/framestep/internal/verdict"
)

const longestAnnotation = 4000

var (
	annotationText     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	annotationProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// Annotate writes a workflow command for each failure, which GitHub Actions shows on its line.
// workspace is the root of the checkout.
func Annotate(out io.Writer, all []results.Result, workspace string) error {
	for _, result := range all {
		if result.Verdict != verdict.Fail {
			continue
		}
		title := result.Name
		if result.Game != "" {
			title += " on " + result.Game
		}
		_, details, _ := strings.Cut(Text{}.Result(result), "\n  ")
		details = cut(strings.TrimSpace(strings.ReplaceAll(details, "\n  ", "\n")), longestAnnotation)
		_, err := fmt.Fprintf(out, "::error file=%s,line=%d,title=%s::%s\n", annotationProperty.Replace(oneLine(inWorkspace(result.File, workspace))),
			cmp.Or(result.Line, 1), annotationProperty.Replace(oneLine(title)), annotationText.Replace(details))
		if err != nil {
			return err
		}
	}
	return nil
}

func inWorkspace(file, workspace string) string {
	path, _ := filepath.Abs(file) // without it, the next line fails too
	if relative, err := filepath.Rel(workspace, path); err == nil && filepath.IsLocal(relative) {
		return filepath.ToSlash(relative)
	}
	return file
}

// The two forms in which GitHub Actions finds a command in what a step prints.
var (
	lineCommand  = regexp.MustCompile(`(?m)^([\t\v\f \x{85}\p{Zs}]*)::`)
	innerCommand = regexp.MustCompile(`##\[`)
)

// Inert is a writer for a step of GitHub Actions, on which no text from a game or a test is taken
// for a command. JSON keeps its meaning. A write must not end in the middle of a string or a line of such text.
type Inert struct{ io.Writer }

func (w Inert) Write(text []byte) (int, error) {
	inert := innerCommand.ReplaceAll(lineCommand.ReplaceAll(text, []byte(`$1\u003a:`)), []byte(`#\u0023[`))
	if _, err := w.Writer.Write(inert); err != nil {
		return 0, err
	}
	return len(text), nil
}
