package fuzz

import (
	"fmt"
	"strings"

	"example.com/framestep/internal/explore/finding"
	"example.com/framestep/internal/suite/report"
)

// Line gives the search so far, on one line.
func (r Report) Line(ticks int) string {
	return fmt.Sprintf("%d%%  %d ticks, %.0f a second  %d runs  %d features  %s",
		100*r.Ticks/ticks, r.Ticks, r.speed(), r.Runs, r.Features, report.Count(len(r.Findings), "finding"))
}

func (r Report) speed() float64 { return 1000 * float64(r.Ticks) / max(r.MS, 1) }

// Text gives the report for people.
func (r Report) Text() string {
	var text strings.Builder
	for _, found := range r.Findings {
		badge := "FOUND"
		if !found.Confirmed {
			badge = "UNCONFIRMED"
		}
		text.WriteString(found.Headline(badge))
		text.WriteString(finding.Row("input", fmt.Sprintf("%s, found after %d ticks of search", report.Count(found.Inputs, "move"), found.FoundAfter)))
		text.WriteString(found.Details() + "\n")
	}
	fmt.Fprintf(&text, "%s: %s in %d ticks and %.1f s\n", report.Printable(r.Game), report.Count(len(r.Findings), "finding"), r.Ticks, r.MS/1000)
	if r.Runs > 0 {
		guide := "states"
		if r.ByPictures {
			guide = "pictures"
		}
		text.WriteString(finding.Row("explored", fmt.Sprintf("%s of up to %d ticks, from seed %d, at %.0f ticks a second", report.Count(r.Runs, "run"), r.Longest, r.Seed, r.speed())))
		text.WriteString(finding.Row("reached", fmt.Sprintf("%s of its %s, the last new one after %d ticks", report.Count(r.Features, "feature"), guide, r.LastNew)))
	}
	if len(r.Controls) > 0 {
		text.WriteString(finding.Row("controls", strings.Join(r.Controls, ", ")))
	}
	if r.Stopped != "" {
		text.WriteString(finding.Row("stopped", r.Stopped))
	}
	if r.Difference != "" {
		text.WriteString(finding.Row("warning", "the game does not repeat, so no finding can be confirmed:\n"+r.Difference))
	}
	if len(r.Findings) == 0 {
		text.WriteString("What this search did not reach may still be broken. More --ticks, another --seed or an --invariant may find it.\n")
	}
	return text.String()
}
