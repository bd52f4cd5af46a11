// Package report writes the results of a run for people and for other programs.
package report

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"example.com/framestep/internal/suite/grade"
	"example.com/framestep/internal/suite/results"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// JSON writes one object: the tally, the grades, and the results as tests.
func JSON(out io.Writer, set results.Set) error {
	report := struct {
		results.Tally
		Whole    bool             `json:"whole"`
		Problems []string         `json:"problems,omitempty"`
		Games    []grade.Build    `json:"games,omitempty"`
		Flakes   []Flake          `json:"flakes,omitempty"`
		Tests    []results.Result `json:"tests"`
	}{Tally: results.Count(set.Results), Whole: set.IsWhole(), Flakes: Flakes(set.Results), Tests: set.Results}
	for _, problem := range set.Problems {
		report.Problems = append(report.Problems, problem.Error())
	}
	if grade.IsAskedFor(set.Results) || len(set.Results) > 0 && set.Results[0].Game != "" {
		report.Games = grade.Of(set).Builds
	}
	return json.MarshalEncode(jsontext.NewEncoder(out, jsontext.WithIndent("  "), results.AnyText), report, json.Deterministic(true))
}

// Printable writes out the characters that a terminal would act on, or that would reorder a line.
// It keeps line ends and tabs.
func Printable(text string) string {
	var printable strings.Builder
	for _, character := range strings.ReplaceAll(text, "\r\n", "\n") {
		isActive := unicode.In(character, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
		if isActive && character != '\n' && character != '\t' {
			fmt.Fprintf(&printable, `\u%04x`, character)
		} else {
			printable.WriteRune(character)
		}
	}
	return printable.String()
}

// oneLine is Printable for text that must not start a line of its own.
func oneLine(text string) string { return strings.ReplaceAll(Printable(text), "\n", `\n`) }

// Shorten cuts text to at most that many bytes, and marks the cut.
func Shorten(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}

// Count gives a number with its noun, like "no findings" or "1 note".
func Count(n int, noun string) string {
	switch n {
	case 0:
		return "no " + noun + "s"
	case 1:
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
