package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/framestep/internal/suite/grade"
	"example.com/framestep/internal/suite/results"
	"example.com/framestep/internal/verdict"
)

// mostColumns is how many tests stand side by side.
const mostColumns = 20

var marks = map[verdict.Verdict]string{verdict.Pass: ".", verdict.Fail: "F", verdict.Inconclusive: "?", results.Skipped: "s"}

// grades gives the table of builds by tests, under a list that numbers the tests. A large suite
// shows only the tests that failed or were inconclusive on some build.
func (t Text) grades(table grade.Table, all []results.Result) string {
	var columns []int
	for column := range table.Tests {
		isOfNote := slices.ContainsFunc(table.Builds, func(build grade.Build) bool {
			cell := build.Cells[column]
			return cell != grade.Absent && (all[cell].Verdict == verdict.Fail || all[cell].Verdict == verdict.Inconclusive)
		})
		if isOfNote || len(table.Tests) <= mostColumns {
			columns = append(columns, column)
		}
	}
	var text strings.Builder
	for start := 0; start == 0 || start < len(columns); start += mostColumns {
		t.writeGrades(&text, table, all, columns[start:min(start+mostColumns, len(columns))])
	}
	legend := ". passed  F failed  ? inconclusive  s skipped"
	if left := len(table.Tests) - len(columns); left > 0 {
		legend += fmt.Sprintf("  (not shown: %s that no build failed)", Count(left, "test"))
	}
	return text.String() + t.paint(faint, legend) + "\n"
}

func (t Text) writeGrades(text *strings.Builder, table grade.Table, all []results.Result, columns []int) {
	cellWidth, nameWidth := len(strconv.Itoa(len(table.Tests)))+1, len("build")
	for _, build := range table.Builds {
		nameWidth = max(nameWidth, utf8.RuneCountInString(nameOf(build)))
	}
	heading := fmt.Appendf(nil, "%-*s  %6s  %-8s ", nameWidth, "build", "score", "rating")
	for _, column := range columns {
		test := table.Tests[column]
		fmt.Fprintf(text, "\n%*d  %s  %s", cellWidth, column+1, oneLine(test.Name), t.paint(faint, oneLine(describeTest(test))))
		heading = fmt.Appendf(heading, "%*d", cellWidth, column+1)
	}
	if len(columns) > 0 {
		text.WriteString("\n")
	}
	text.WriteString("\n" + t.paint(faint, strings.TrimSpace(string(heading))) + "\n")
	for _, build := range table.Builds {
		style := cmp.Or(map[grade.Rating]string{grade.Flawless: green, grade.Broken: red}[build.Rating], yellow)
		row := fmt.Appendf(nil, "%-*s  %6s  %s ", nameWidth, nameOf(build), percent(build.Score), t.paint(style, fmt.Sprintf("%-8s", build.Rating)))
		for _, column := range columns {
			mark := " "
			if cell := build.Cells[column]; cell != grade.Absent {
				mark = t.paint(badges[all[cell].Verdict].style, marks[all[cell].Verdict])
			}
			row = fmt.Appendf(row, "%*s%s", cellWidth-1, "", mark)
		}
		if remarks := remarksOn(build); remarks != "" {
			row = fmt.Appendf(row, "  %s", t.paint(faint, oneLine(remarks)))
		}
		text.WriteString(strings.TrimRight(string(row), " ") + "\n")
	}
}

func nameOf(build grade.Build) string { return oneLine(cmp.Or(build.Game, "(the game)")) }

// percent rounds down, so that only a full score reads 100.
func percent(score float64) string {
	const roundingSlack = 1e-9
	return fmt.Sprintf("%.1f%%", math.Floor(score*1000+roundingSlack)/10)
}

func describeTest(test grade.Test) string {
	notes := []string{test.File}
	if test.Weight != 0 {
		notes = append(notes, fmt.Sprintf("weight %g", test.Weight))
	}
	if test.Cap != "" {
		notes = append(notes, "cap "+test.Cap)
	}
	return "(" + strings.Join(append(notes, test.Domains...), ", ") + ")"
}

func remarksOn(build grade.Build) string {
	var remarks []string
	if build.Reference {
		remarks = append(remarks, "reference")
	}
	if build.Partial {
		remarks = append(remarks, "partial")
	}
	if build.Inconclusive > 0 {
		remarks = append(remarks, fmt.Sprintf("%d inconclusive", build.Inconclusive))
	}
	switch {
	case build.NeverOpened:
		remarks = append(remarks, "does not open")
	case build.Passed+build.Failed == 0:
		remarks = append(remarks, "no test decided")
	default:
		for _, domain := range slices.Sorted(maps.Keys(build.Domains)) {
			if rating := build.Domains[domain]; domain != "" && rating != grade.Flawless {
				remarks = append(remarks, domain+" "+string(rating))
			}
		}
	}
	return strings.Join(remarks, ", ")
}
