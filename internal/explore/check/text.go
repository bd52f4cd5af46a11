package check

import (
	"fmt"
	"strings"

	"example.com/framestep/internal/explore/finding"
	"example.com/framestep/internal/suite/report"
)

// Text gives the report for people.
func (r Report) Text() string {
	const mostBlocked = 3
	var text strings.Builder
	for _, found := range r.Findings {
		text.WriteString(found.Headline("BROKEN") + found.Details())
	}
	for _, found := range r.Notes {
		text.WriteString(found.Headline("NOTE") + found.Details())
	}
	if r.Unlisted > 0 {
		fmt.Fprintf(&text, "and %d more of the same kinds\n", r.Unlisted)
	}
	if text.Len() > 0 {
		text.WriteString("\n")
	}
	fmt.Fprintf(&text, "%s: %s, %s in %.1f s\n", report.Printable(r.Game), report.Count(len(r.Findings), "finding"), report.Count(len(r.Notes), "note"), r.MS/1000)
	if r.Interrupted {
		text.WriteString(finding.Row("stopped", "before the check was complete"))
	}
	if r.Ticks > 0 {
		runs := map[bool]string{true: "the runs were the same", false: "the runs differ"}[r.Repeats]
		if r.Quit {
			runs += ", and ended when the game quit"
		}
		text.WriteString(finding.Row("played", fmt.Sprintf("%d ticks, twice, from seed %d; %s", r.Ticks, r.Seed, runs)))
	}
	if len(r.Controls) > 0 {
		text.WriteString(finding.Row("controls", strings.Join(r.Controls, ", ")))
	}
	for _, address := range r.Blocked[:min(len(r.Blocked), mostBlocked)] {
		text.WriteString(finding.Row("blocked", address))
	}
	if r.Sheet != "" {
		text.WriteString(finding.Row("sheet", r.Sheet))
	}
	return text.String()
}
