package main

import (
	"fmt"
	"strings"
)

// table is one section of the report.
type table struct {
	title, note string
	columns     []string
	rows        [][]string
}

func (t *table) add(cells ...string) { t.rows = append(t.rows, cells) }

// String gives the section as Markdown, or "" if it has no rows.
func (t table) String() string {
	if len(t.rows) == 0 {
		return ""
	}
	var text strings.Builder
	fmt.Fprintf(&text, "\n### %s\n\n| %s |\n|%s\n", t.title, strings.Join(t.columns, " | "), strings.Repeat("---|", len(t.columns)))
	for _, row := range t.rows {
		fmt.Fprintf(&text, "| %s |\n", strings.Join(row, " | "))
	}
	fmt.Fprintf(&text, "\n%s\n", t.note)
	return text.String()
}

func factor(ratio float64) string { return fmt.Sprintf("%.1f×", ratio) }

// against gives ratio, marked if it falls short of target.
func against(ratio float64, target int) string { return factor(ratio) + shortfall(ratio, target) }

func shortfall(figure float64, target int) string {
	if figure < float64(target) {
		return " **short**"
	}
	return ""
}

// perTick gives the share of ms that one tick of t took, or all of it if t has no ticks.
func perTick(ms float64, t task) string {
	ms /= float64(max(t.Count, 1))
	if ms >= 100 {
		return fmt.Sprintf("%.0f ms", ms)
	}
	return fmt.Sprintf("%.3g ms", ms)
}

func megabytes(bytes uint64) string {
	if bytes == 0 {
		return "none seen"
	}
	return fmt.Sprintf("%d MB", bytes>>20)
}
