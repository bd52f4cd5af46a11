package framestep

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/system/textfile"
	"example.com/framestep/internal/verbs"
)

// Vocabulary lists the verbs, scenarios and checks that a game offers, each with its parameters and help.
type Vocabulary = host.Vocabulary

// Vocabulary gives what the game offers by name. It is empty on a host that cannot tell.
//
//framestep:go
func (g *Game) Vocabulary() (vocabulary Vocabulary, err error) {
	if g.need("help", host.Names) == nil {
		err = g.read("help", host.Names, &vocabulary)
	}
	return vocabulary, err
}

// Help lists the game's own verbs, scenarios and checks beside the built-in verbs, or explains one word.
//
//framestep:default word ""
func (g *Game) Help(word string) (string, error) {
	vocabulary, err := g.Vocabulary()
	if err != nil {
		return "", err
	}
	return verbs.Builtin().HelpWith(vocabulary, word)
}

// Scenarios gives the names of the game's set-ups, in its own order.
func (g *Game) Scenarios() ([]string, error) {
	if err := g.need("scenarios", host.Scenarios); err != nil {
		return nil, err
	}
	vocabulary, err := g.Vocabulary()
	names := make([]string, len(vocabulary.Scenarios))
	for i, scenario := range vocabulary.Scenarios {
		names[i] = scenario.Name
	}
	return names, err
}

// Scenario runs one of the game's named set-ups, and gives the status. If that takes several frames, the
// game is stepped until it ends, within 600 ticks.
func (g *Game) Scenario(name string) (Status, error) {
	op := host.Op{Kind: host.Scenario, Name: name}
	if _, err := g.call(fmt.Sprintf("scenario(%q)", name), host.Scenarios, "Scenario", op, name, nil); err != nil {
		return Status{}, err
	}
	return g.Status()
}

// CheckResult is the outcome of one of a game's own checks.
type CheckResult struct {
	// Name is the one that the check is offered under.
	Name string `json:"name"`
	// Passed is false also if it threw.
	Passed bool `json:"passed"`
	// Reason is what it has measured, or why it has not passed. It may be empty.
	Reason string `json:"reason"`
}

// Check runs one of the game's own checks, as expect(game).toPass does. One that does not pass is no error.
//
//framestep:go
func (g *Game) Check(name string, args ...any) (CheckResult, error) {
	result := CheckResult{Name: name}
	outcome, err := g.call(fmt.Sprintf("toPass(%q)", name), host.Checks, "Check", host.Op{Kind: host.Check, Name: name}, name, args)
	if err == nil {
		err = outcome.Decode(&result)
		g.journal[len(g.journal)-1].Failed = !result.Passed
	}
	return result, err
}

// SelfTestResult is the outcome of all of a game's own checks.
type SelfTestResult struct {
	// Passed is how many have passed.
	Passed int `json:"passed"`
	// Total is how many have run.
	Total int `json:"total"`
	// Results has one for each, in the game's order.
	Results []CheckResult `json:"results"`
	// Report is the same as text, a line for each.
	Report string `json:"report"`
}

// SelfTest runs each of the game's own checks that needs no argument. It fails if there is none.
func (g *Game) SelfTest() (SelfTestResult, error) {
	var all SelfTestResult
	if err := g.need("selfTest", host.Checks); err != nil {
		return all, err
	}
	vocabulary, err := g.Vocabulary()
	if err != nil {
		return all, err
	}
	var lines strings.Builder
	for _, check := range vocabulary.Checks {
		if verbs.NeedsArgument(check) {
			continue
		}
		result, err := g.Check(check.Name)
		if err != nil {
			return all, err
		}
		all.Results, all.Total = append(all.Results, result), all.Total+1
		mark := "FAIL"
		if result.Passed {
			mark, all.Passed = "PASS", all.Passed+1
		}
		fmt.Fprintf(&lines, "\n%s  %s", mark, strings.TrimSuffix(result.Name+": "+result.Reason, ": "))
	}
	if all.Total == 0 {
		return all, errNoChecks(vocabulary)
	}
	all.Report = fmt.Sprintf("%d of %d checks pass%s", all.Passed, all.Total, lines.String())
	return all, nil
}

func errNoChecks(vocabulary Vocabulary) error {
	advice := "help() lists what it has"
	if slices.ContainsFunc(vocabulary.Verbs, func(verb host.Word) bool { return verb.Name == "selfTest" }) {
		advice = "It has a verb of its own for that: debug.selfTest()"
	}
	return errors.New("selfTest(): the game offers no check that runs without an argument. " + advice)
}

// Save gives the game's own save, as text.
func (g *Game) Save() (saved string, err error) {
	err = g.read("save", host.Saves, &saved)
	return saved, err
}

// Load restores what Save has given, also in another run. The tick carries on. A save that the game
// refuses is an error, and changes nothing.
func (g *Game) Load(saved string) error {
	if err := g.need("load", host.Saves); err != nil {
		return err
	}
	defer g.holdFrame()()
	before, unsaved := g.Save()
	return g.change("Load", []any{saved}, func() error {
		_, err := g.perform("load", host.Op{Kind: host.Load}, string(textfile.Decode([]byte(saved))))
		if err == nil || unsaved != nil {
			return err
		}
		// The game may have taken a part of the save before it found the fault.
		if after, _ := g.Save(); after != before {
			_, undoing := g.perform("load", host.Op{Kind: host.Load}, before)
			return errors.Join(err, undoing)
		}
		return err
	})
}
