package report

import (
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/framestep/internal/suite/results"
	"example.com/framestep/internal/verdict"
)

type junitTotals struct {
	Name     string  `xml:"name,attr"`
	Tests    int     `xml:"tests,attr"`
	Failures int     `xml:"failures,attr"`
	Errors   int     `xml:"errors,attr"`
	Time     seconds `xml:"time,attr"`
}

type junitReport struct {
	XMLName xml.Name `xml:"testsuites"`
	junitTotals
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitTotals
	Skipped int         `xml:"skipped,attr"`
	File    string      `xml:"file,attr,omitempty"`
	Cases   []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string     `xml:"name,attr"`
	Class   string     `xml:"classname,attr"`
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
// inconclusive test is an error. So is a run that is not whole. It keeps to junit-10.xsd, by which
// the xUnit plugin of Jenkins refuses any other attribute.
func JUnit(out io.Writer, set results.Set) error {
	all := set.Results
	if err := set.Err(); err != nil {
		all = append(slices.Clip(all), results.Result{File: "framestep", Name: "the run is whole", Seed: 1, Verdict: verdict.Inconclusive, Message: err.Error()})
	}
	report := junitReport{junitTotals: totalsOf("framestep", all)}
	for rest := all; len(rest) > 0; {
		name := suiteName(rest[0])
		end := slices.IndexFunc(rest, func(result results.Result) bool { return suiteName(result) != name })
		if end < 0 {
			end = len(rest)
		}
		report.Suites, rest = append(report.Suites, suiteOf(rest[:end])), rest[end:]
	}
	text, err := xml.MarshalIndent(report, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(out, "%s%s\n", xml.Header, text)
	}
	return err
}

// suiteOf numbers the tests that share a name, of which GitLab would keep only one.
func suiteOf(all []results.Result) junitSuite {
	suite := junitSuite{junitTotals: totalsOf(suiteName(all[0]), all), Skipped: results.Count(all).Skipped, File: oneLine(all[0].File)}
	uses := map[string]int{}
	for _, result := range all {
		testCase := caseOf(result)
		if uses[testCase.Name]++; uses[testCase.Name] > 1 {
			testCase.Name += fmt.Sprintf(" (%d)", uses[testCase.Name])
		}
		suite.Cases = append(suite.Cases, testCase)
	}
	return suite
}

func suiteName(result results.Result) string {
	if result.Game == "" {
		return oneLine(result.File)
	}
	return oneLine(result.File + " on " + result.Game)
}

func totalsOf(name string, all []results.Result) junitTotals {
	tally := results.Count(all)
	totals := junitTotals{Name: name, Tests: len(all), Failures: tally.Failed, Errors: tally.Inconclusive}
	for _, result := range all {
		totals.Time += seconds(result.MS / 1000)
	}
	return totals
}

// outputOf gives the logs, in which no text passes for an attachment, and then the media. The pictures
// of a failure come first, since GitLab shows only one. Jenkins would cut a path at a bar.
func outputOf(result results.Result) string {
	const marker = "[[ATTACHMENT|"
	var lines []string
	for _, log := range result.Logs {
		lines = append(lines, strings.ReplaceAll(Printable(log), marker, `[[ATTACHMENT\u007c`))
	}
	others := slices.DeleteFunc(slices.Clone(result.Media), func(path string) bool { return slices.Contains(result.Pictures, path) })
	for _, path := range slices.Concat(result.Pictures, others) {
		if !strings.Contains(path, "|") && !strings.Contains(path, "]]") {
			lines = append(lines, marker+oneLine(path)+"]]")
		}
	}
	return strings.Join(lines, "\n")
}

func caseOf(result results.Result) junitCase {
	testCase := junitCase{
		Name: oneLine(result.Name), Class: suiteName(result), Time: seconds(result.MS / 1000), Output: outputOf(result),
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
