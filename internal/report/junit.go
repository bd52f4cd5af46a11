package report

import (
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/framestep/internal/results"
	"example.com/framestep/internal/verdict"
)

type junitTotals struct {
	Name     string  `xml:"name,attr"`
	Tests    int     `xml:"tests,attr"`
	Failures int     `xml:"failures,attr"`
	Errors   int     `xml:"errors,attr"`
	Skipped  int     `xml:"skipped,attr"`
	Time     seconds `xml:"time,attr"`
}

type junitReport struct {
	XMLName xml.Name `xml:"testsuites"`
	junitTotals
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitTotals
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string     `xml:"name,attr"`
	Class   string     `xml:"classname,attr"`
	File    string     `xml:"file,attr"`
	Line    int        `xml:"line,attr,omitempty"`
	Time    seconds    `xml:"time,attr"`
	Failure *junitNote `xml:"failure"`
	Error   *junitNote `xml:"error"`
	Skipped *junitNote `xml:"skipped"`
	Output  string     `xml:"system-out,omitempty"`
}

type junitNote struct {
	Message string `xml:"message,attr,omitempty"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

type seconds float64

// MarshalText never uses an exponent, which the schema of JUnit does not allow.
func (s seconds) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%.3f", float64(s)), nil }

// JUnit writes the XML that CI services read: a suite for each file and game, in which an
// inconclusive test is an error.
func JUnit(out io.Writer, all []results.Result) error {
	report := junitReport{junitTotals: totalsOf("framestep", all)}
	for rest := all; len(rest) > 0; {
		name := suiteName(rest[0])
		end := slices.IndexFunc(rest, func(result results.Result) bool { return suiteName(result) != name })
		if end < 0 {
			end = len(rest)
		}
		suite := junitSuite{junitTotals: totalsOf(name, rest[:end])}
		for _, result := range rest[:end] {
			suite.Cases = append(suite.Cases, caseOf(result))
		}
		report.Suites, rest = append(report.Suites, suite), rest[end:]
	}
	text, err := xml.MarshalIndent(report, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(out, "%s%s\n", xml.Header, text)
	}
	return err
}

func suiteName(result results.Result) string {
	if result.Game == "" {
		return oneLine(result.File)
	}
	return oneLine(result.File + " on " + result.Game)
}

func totalsOf(name string, all []results.Result) junitTotals {
	tally := results.Count(all)
	totals := junitTotals{Name: name, Tests: len(all), Failures: tally.Failed, Errors: tally.Inconclusive, Skipped: tally.Skipped}
	for _, result := range all {
		totals.Time += seconds(result.MS / 1000)
	}
	return totals
}

func caseOf(result results.Result) junitCase {
	output := slices.Clone(result.Logs)
	for _, path := range result.Media {
		output = append(output, "[[ATTACHMENT|"+path+"]]")
	}
	testCase := junitCase{
		Name: oneLine(result.Name), Class: suiteName(result), File: oneLine(result.File), Line: result.Line,
		Time: seconds(result.MS / 1000), Output: Printable(strings.Join(output, "\n")),
	}
	if result.Repeat > 1 {
		testCase.Name += fmt.Sprintf(" (repeat %d)", result.Repeat)
	}
	summary, _, _ := strings.Cut(Printable(result.Message), "\n")
	note := &junitNote{Message: summary, Type: string(result.Verdict), Text: Text{}.Result(result)}
	switch result.Verdict {
	case verdict.Fail:
		testCase.Failure = note
	case verdict.Inconclusive:
		testCase.Error = note
	case results.Skipped:
		testCase.Skipped = &junitNote{Message: summary}
	case verdict.Pass:
	}
	return testCase
}
