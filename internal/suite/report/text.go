package report

import (
	"fmt"
	"strings"
	"time"

	"example.com/framestep/internal/suite/grade"
	"example.com/framestep/internal/suite/results"
	"example.com/framestep/internal/verdict"
)

// The styles are parameters of the terminal's SGR sequence.
const (
	green  = "32"
	red    = "1;31"
	yellow = "1;33"
	faint  = "2"
)

const (
	mostFrames   = 5
	longestFrame = 120
)

var badges = map[verdict.Verdict]struct{ word, style string }{
	verdict.Pass:         {"PASS", green},
	verdict.Fail:         {"FAIL", red},
	verdict.Inconclusive: {"INCONCLUSIVE", yellow},
	results.Skipped:      {"SKIP", faint},
}

// Text writes results for people.
type Text struct{ Color bool }

func (t Text) paint(style, text string) string {
	if !t.Color {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

// Result gives a line for the test, and under it its logs and all that is known of a failure.
func (t Text) Result(result results.Result) string {
	lines := []string{t.headline(result)}
	row := func(label, text string) {
		const labelWidth = 8
		text = strings.ReplaceAll(Printable(text), "\n", "\n"+strings.Repeat(" ", labelWidth+3))
		lines = append(lines, t.paint(faint, fmt.Sprintf("%-*s", labelWidth, label))+" "+text)
	}
	if result.Message != "" {
		lines = append(lines, strings.Split(Printable(result.Message), "\n")...)
	}
	if result.ExpectedText != "" {
		row("expected", result.ExpectedText)
		row("actual", result.ActualText)
	}
	for _, frame := range result.Stack[:min(len(result.Stack), mostFrames)] {
		row("at", fmt.Sprintf("%s:%d  %s", frame.File, frame.Line, cut(frame.Text, longestFrame)))
	}
	for _, group := range []struct {
		label string
		texts []string
	}{{"log", result.Logs}, {"asset", result.FailedAssets}, {"escape", result.Escapes}, {"picture", result.Pictures}} {
		for _, text := range group.texts {
			row(group.label, text)
		}
	}
	if result.Rerun != "" {
		row("rerun", result.Rerun)
	}
	return strings.Join(lines, "\n  ") + "\n"
}

func (t Text) headline(result results.Result) string {
	place := result.File
	if result.Line > 0 {
		place += fmt.Sprintf(":%d", result.Line)
	}
	var notes []string
	if result.Game != "" {
		notes = append(notes, "game "+result.Game)
	}
	if result.Repeat > 1 {
		notes = append(notes, fmt.Sprintf("repeat %d", result.Repeat))
	}
	if result.Rerun != "" || result.Seed != 1 {
		notes = append(notes, fmt.Sprintf("seed %d", result.Seed))
	}
	if result.Tick != nil {
		notes = append(notes, fmt.Sprintf("tick %d", *result.Tick))
	} else if result.Ticks > 0 {
		notes = append(notes, Count(result.Ticks, "tick"))
	}
	if result.Kept {
		notes = append(notes, "kept")
	}
	badge := badges[result.Verdict]
	line := t.paint(badge.style, badge.word) + " " + oneLine(place) + "  " + oneLine(result.Name)
	if len(notes) > 0 {
		line += "  " + t.paint(faint, "("+oneLine(strings.Join(notes, ", "))+")")
	}
	return line
}

// Summary gives the last lines of a report: the tally, after the grades, or else after the failures
// again if they are far up. With took at 0, it gives no time.
func (t Text) Summary(set results.Set, took time.Duration) string {
	const fitsOnScreen = 10
	var text strings.Builder
	all, isGraded, notRun := set.Results, grade.IsAskedFor(set.Results), 0
	for _, result := range all {
		if result.NotRun {
			notRun++
		} else if result.Verdict == verdict.Fail && len(all) > fitsOnScreen && !isGraded {
			text.WriteString("\n" + t.headline(result))
		}
	}
	if text.Len() > 0 {
		text.WriteString("\n")
	}
	for _, flake := range Flakes(all) {
		text.WriteString("\n" + t.flake(flake))
	}
	if isGraded {
		text.WriteString(t.grades(grade.Of(set), all))
	}
	if notRun > 0 {
		fmt.Fprintf(&text, "\nThe run was interrupted with %s still to start.", Count(notRun, "test"))
	}
	text.WriteString("\n" + t.tally(results.Count(all)))
	if took > 0 {
		fmt.Fprintf(&text, " in %.2f s", took.Seconds())
	}
	if len(set.Parts) == 1 && set.Parts[0].Plan.Shard.Count > 1 {
		fmt.Fprintf(&text, " (shard %s)", set.Parts[0].Plan.Shard)
	}
	return text.String() + "\n"
}

func (t Text) tally(tally results.Tally) string {
	parts := []string{t.paint(green, fmt.Sprintf("%d passed", tally.Passed))}
	for _, part := range []struct {
		count       int
		word, style string
	}{{tally.Failed, "failed", red}, {tally.Inconclusive, "inconclusive", yellow}, {tally.Skipped, "skipped", faint}} {
		if part.count > 0 {
			parts = append(parts, t.paint(part.style, fmt.Sprintf("%d %s", part.count, part.word)))
		}
	}
	return strings.Join(parts, ", ")
}

func cut(text string, most int) string {
	if characters := []rune(text); len(characters) > most {
		return string(characters[:most]) + "…"
	}
	return text
}
