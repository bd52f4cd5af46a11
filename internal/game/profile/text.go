package profile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/framestep/internal/host"
)

const (
	mostRows    = 8
	mostTicks   = 12
	mostCallers = 4
)

func (p Profile) text() string {
	var out strings.Builder
	fmt.Fprintf(&out, "ticks %d to %d: median %.1f ms, worst %.1f ms\n", p.Frames[0].Tick, p.Frames[len(p.Frames)-1].Tick, p.Median, p.Worst)
	if len(p.Spans) > 1 || len(p.Functions) == 0 {
		p.table(&out, "spans", p.Spans)
	}
	p.table(&out, "sampled functions", p.Functions)
	p.table(&out, "other threads, not blamed", p.Threads)
	p.table(&out, "render targets, not blamed", p.Targets)
	out.WriteString("\n")
	if p.GPU != nil && p.GPU.Software {
		fmt.Fprintf(&out, "The GPU is software (%s): compare the targets with each other, not with the budget.\n", oneLine(p.GPU.Name))
	}
	for _, note := range p.notes {
		fmt.Fprintln(&out, oneLine(note))
	}
	if p.Late > 0 {
		fmt.Fprintf(&out, "late ticks: %s\n", p.lateTicks())
	}
	if p.Culprit != nil && len(p.Culprit.Callers) > 0 {
		callers := p.Culprit.Callers[:min(len(p.Culprit.Callers), mostCallers)]
		fmt.Fprintln(&out, oneLine("calls: "+p.Culprit.Name+" < "+strings.Join(callers, " < ")))
	}
	fmt.Fprintf(&out, "trace: %s\n%s", p.Trace, p.Verdict)
	return out.String()
}

func (p Profile) table(out *strings.Builder, title string, costs []Cost) {
	if len(costs) == 0 {
		return
	}
	fmt.Fprintf(out, "\n%8s%8s%9s  %s\n", "mean", "worst", "in late", title)
	for _, cost := range costs[:min(len(costs), mostRows)] {
		inLate := "-"
		if p.Late > 0 {
			inLate = fmt.Sprintf("%.2f", cost.InLate)
		}
		fmt.Fprintf(out, "%8.2f%8.2f%9s  %s\n", cost.Mean, cost.Worst, inLate, oneLine(cost.Name))
	}
	if len(costs) > mostRows {
		fmt.Fprintf(out, "%27sand %d more\n", "", len(costs)-mostRows)
	}
}

// oneLine keeps a name from the game from passing for a line of the report.
func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func (p Profile) lateTicks() string {
	var ticks []string
	for _, frame := range p.Frames {
		if frame.Late && len(ticks) < mostTicks {
			ticks = append(ticks, strconv.Itoa(frame.Tick))
		}
	}
	if p.Late > mostTicks {
		ticks = append(ticks, "…")
	}
	return strings.Join(ticks, ", ")
}

func (p Profile) verdict() string {
	count := fmt.Sprintf("%d of %d frames took over %.1f ms", p.Late, len(p.Frames), p.Budget)
	culprit := p.Culprit
	switch {
	case culprit == nil:
		return fmt.Sprintf("%s; the longest took %.1f ms", count, p.Worst)
	case culprit.Name == unmarked:
		count += "; no span or function explains them: the unmarked rest"
	default:
		count += "; " + oneLine(culprit.Name)
	}
	return fmt.Sprintf("%s was the largest in %d of them, %.1f ms of %.1f ms (%.0f%%)%s",
		count, culprit.Frames, culprit.Ms, culprit.Ms/max(culprit.Share, 0.001), 100*culprit.Share, p.growth())
}

// growth names what sets the late frames apart, if the culprit is as large in the others.
func (p Profile) growth() string {
	if p.Late == len(p.Frames) {
		return ""
	}
	grown := map[string]float64{}
	for _, cost := range slices.Concat(p.Spans, p.Functions) {
		if cost.Name != unmarked {
			grown[cost.Name] = (cost.InLate - cost.Mean) * float64(len(p.Frames)) / float64(len(p.Frames)-p.Late)
		}
	}
	name, ms := largestOf(grown)
	if own := grown[p.Culprit.Name]; own > p.Culprit.Ms/2 || ms <= 2*max(own, 0) {
		return ""
	}
	return fmt.Sprintf(", but %s grew the most, by %.1f ms", oneLine(name), ms)
}

// drawingVerdict keeps a game that is slow only to draw from passing for a fast one.
func (p Profile) drawingVerdict(frames []host.Frame) string {
	over := 0
	for _, frame := range frames {
		if total(frame.Targets) > p.Budget {
			over++
		}
	}
	switch {
	case over == 0:
		return ""
	case p.GPU != nil && p.GPU.Software:
		return fmt.Sprintf(". Apart from that, drawing in software took over the budget in %d", over)
	}
	return fmt.Sprintf(". Apart from that, drawing took over the budget in %d", over)
}

func total(work []host.Work) (ms float64) {
	for _, item := range work {
		ms += item.Ms
	}
	return ms
}
