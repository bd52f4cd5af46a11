package finding

import (
	"fmt"
	"strings"

	"example.com/framestep/internal/suite/report"
)

const (
	longestMessage = 300
	mostFrames     = 3
)

// Row gives an indented line with a label. What a game wrote in text cannot act on a terminal, or start a line.
func Row(label, text string) string {
	return fmt.Sprintf("  %-9s %s\n", label, strings.ReplaceAll(report.Printable(text), "\n", "\n"+strings.Repeat(" ", 12)))
}

// Headline gives the finding on one line, after a badge.
func (f Finding) Headline(badge string) string {
	message, _, _ := strings.Cut(f.Message, "\n")
	return fmt.Sprintf("%s %s  %s  (tick %d)\n", badge, f.Kind, report.Printable(report.Shorten(message, longestMessage)), f.Tick)
}

// Details gives the rows that go under the headline.
func (f Finding) Details() string {
	var text strings.Builder
	frames := strings.FieldsFunc(f.Stack, func(c rune) bool { return c == '\n' })
	if len(frames) == 0 && f.Source != "" {
		frames = []string{f.Source}
	}
	for _, frame := range frames[:min(len(frames), mostFrames)] {
		text.WriteString(Row("at", strings.TrimPrefix(strings.TrimSpace(frame), "at ")))
	}
	if f.State != "" {
		text.WriteString(Row("state", f.State))
	}
	if f.Rerun != "" {
		text.WriteString(Row("rerun", f.Rerun))
	}
	return text.String()
}
