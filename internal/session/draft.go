package session

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/framestep"
	"example.com/framestep/internal/game/journal"
	"example.com/framestep/internal/value"
)

// style is a way to write a record as the statements of a test. The zero value has each statement as it
// was typed, if it would do the same in a file.
type style struct {
	isLean  bool // without the calls that failed, and the evals that seem only to read
	asCalls bool // whatever changed the game stands as the calls that it made
}

// styles go from the easiest to read to the surest to repeat.
var styles = []style{{isLean: true}, {}, {isLean: true, asCalls: true}, {asCalls: true}}

// longestLiteral is the length of the longest value that a test spells out.
const longestLiteral = 4000

// draft is the body of a test.
type draft struct {
	statements []string
	endsInRead bool     // the last reading is asserted, and nothing changes the game after it
	leftOut    []string // assertions that cannot be repeated
}

// line is an entry on its way into a draft.
type line struct {
	entry
	isSound bool // its source does in a file what it did at the prompt
	isRead  bool
}

var (
	mutators    = regexp.MustCompile(`\.(push|pop|shift|unshift|splice|sort|reverse|fill|set|add|delete|clear|assign)\(`)
	comparisons = regexp.MustCompile(`=>|[=!<>]==?`)
	assigns     = regexp.MustCompile(`=|\+\+|--|\bdelete\b`)
	plainStep   = regexp.MustCompile(`^game\.step\((\d{0,8})\);$`)
)

func writeDraft(entries []entry, read *reading, how style) (d draft, err error) {
	lines := judge(entries, how)
	literal := ""
	if read != nil && lines[read.entry].isSound && !strings.Contains(value.Format(read.value, longestLiteral), "…") { // that marks a cut, or a cycle
		lines[read.entry].isRead, literal = true, value.Layout(read.value, "")
	}
	lines, d.leftOut = choose(lines, how)
	declared := map[string]int{}
	for _, kept := range lines {
		for _, name := range kept.Sets {
			if kept.isSound {
				declared[name]++
			}
		}
	}
	for _, kept := range lines {
		d.endsInRead = kept.isRead || d.endsInRead && len(kept.Calls) == 0
		switch {
		case !kept.isSound:
			if err := d.addCalls(kept.Calls, how); err != nil {
				return d, err
			}
		case kept.isRead && len(kept.Declares) == 0:
			d.add(assertion(strings.TrimSuffix(kept.Source, ";"), literal))
		default:
			isSetAgain := slices.ContainsFunc(kept.Declares, func(name string) bool { return declared[name] > 1 })
			if isSetAgain && kept.AsVar != "" {
				kept.Source = kept.AsVar
			}
			if d.add(kept.Source); kept.isRead {
				d.endsInRead = false
			}
		}
	}
	return d, nil
}

// judge follows which variables a file would have as the prompt had them.
func judge(entries []entry, how style) []line {
	lines := make([]line, len(entries))
	known := map[string]bool{}
	for i, next := range entries {
		isUnknown := func(name string) bool { return !known[name] && !slices.Contains(next.Declares, name) }
		isSound := next.Portable && !next.Failed && !slices.ContainsFunc(slices.Concat(next.Uses, next.Sets), isUnknown)
		isSound = isSound && (!how.asCalls || len(next.Calls) == 0)
		for _, name := range next.Sets {
			known[name] = isSound
		}
		lines[i] = line{entry: next, isSound: isSound}
	}
	return lines
}

// choose keeps what changes the game or asserts, and what those need.
func choose(lines []line, how style) (kept []line, leftOut []string) {
	needed := map[string]bool{}
	isNeeded := func(name string) bool { return needed[name] }
	for _, next := range slices.Backward(lines) {
		isAssertion := !next.Failed && asserts.MatchString(next.Source) && len(next.Declares) == 0
		changes := len(next.Calls) > 0 && (!how.isLean || !onlyReads(next.entry))
		if !next.isSound {
			if changes {
				kept = append(kept, next)
			}
			if isAssertion {
				leftOut = append(leftOut, next.Source)
			}
			continue
		}
		provides := slices.ContainsFunc(next.Sets, isNeeded) || slices.ContainsFunc(next.Uses, isNeeded) && mayMutate(next.entry)
		if changes || isAssertion || next.isRead || provides {
			kept = append(kept, next)
			for _, name := range next.Declares {
				delete(needed, name)
			}
			for _, name := range slices.Concat(next.Uses, next.Sets) {
				needed[name] = needed[name] || slices.Contains(next.Uses, name) || !slices.Contains(next.Declares, name)
			}
		}
	}
	slices.Reverse(kept)
	slices.Reverse(leftOut)
	return kept, leftOut
}

// isBareRead tells whether a statement was typed for its value, and shows no sign of changing anything.
func isBareRead(next entry) bool {
	return next.HasValue && len(next.Sets) == 0 && !mutators.MatchString(next.Source) && !assigns.MatchString(comparisons.ReplaceAllString(next.Source, ""))
}

func onlyReads(next entry) bool {
	return isBareRead(next) && !slices.ContainsFunc(next.Calls, func(call journal.Stored) bool { return call.Method != "Eval" })
}

func mayMutate(next entry) bool {
	return mutators.MatchString(next.Source) || len(next.Declares) == 0 && !isBareRead(next)
}

func (d *draft) addCalls(stored []journal.Stored, how style) error {
	calls, err := journal.Restore[*framestep.Game](stored)
	if err != nil {
		return err
	}
	if how.isLean {
		calls = slices.DeleteFunc(calls, func(call journal.Entry) bool { return call.Failed && !call.IsStep() })
		for i := range calls {
			calls[i].Failed = false
		}
	}
	statements, err := calls.Statements()
	for _, statement := range statements {
		d.add(statement)
	}
	return err
}

// add joins two steps in a row.
func (d *draft) add(statement string) {
	ticksOf := func(statement string) (ticks int, isStep bool) {
		match := plainStep.FindStringSubmatch(statement)
		if match == nil || match[1] == "" {
			return 1, match != nil
		}
		ticks, err := strconv.Atoi(match[1])
		return ticks, err == nil
	}
	if more, isStep := ticksOf(statement); isStep && len(d.statements) > 0 {
		if ticks, wasStep := ticksOf(d.statements[len(d.statements)-1]); wasStep {
			d.statements[len(d.statements)-1] = fmt.Sprintf("game.step(%d);", ticks+more)
			return
		}
	}
	d.statements = append(d.statements, statement)
}

func assertion(expression, literal string) string {
	matcher := "toBe"
	if strings.HasSuffix(literal, "]") || strings.HasSuffix(literal, "}") || strings.HasSuffix(literal, ")") {
		matcher = "toEqual"
	}
	if strings.HasPrefix(expression, "({") && strings.HasSuffix(expression, "})") && strings.Count(expression, "({") == 1 {
		expression = expression[1 : len(expression)-1]
	}
	return fmt.Sprintf("expect(%s).%s(%s);", expression, matcher, literal)
}
