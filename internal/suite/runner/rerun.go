package runner

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/framestep/internal/script"
	"example.com/framestep/internal/system/shell"
)

// rerun gives the command that runs one job again, quoted for a shell.
func (r *runner) rerun(j job) string {
	path := j.path
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	words := []string{"framestep", "test", shell.Quote(path)}
	flag := func(name, text string) {
		if strings.HasPrefix(text, "-") {
			words = append(words, name+"="+shell.Quote(text))
		} else if text != "" {
			words = append(words, name, shell.Quote(text))
		}
	}
	if j.loading.Failure == nil {
		flag("--grep", patternFor(*j.test, j.tests))
	}
	flag("--game", j.game)
	flag("--setup", r.config.Setup)
	flag("--seed", strconv.FormatInt(j.seed, 10))
	if r.config.Offline {
		words = append(words, "--offline")
	}
	return strings.Join(words, " ")
}

// patternFor gives a printable pattern for --grep that selects test, and no other test with another name.
func patternFor(test script.Test, all []script.Test) string {
	matches := grep(test.Name)
	isAmbiguous := slices.ContainsFunc(all, func(other script.Test) bool { return other.Name != test.Name && matches(other.Name) })
	var escaped strings.Builder
	for _, character := range regexp.QuoteMeta(test.Name) {
		if strconv.IsPrint(character) {
			escaped.WriteRune(character)
		} else {
			fmt.Fprintf(&escaped, `\x{%x}`, character)
		}
	}
	if isAmbiguous || escaped.String() != regexp.QuoteMeta(test.Name) {
		return "^" + escaped.String() + "$"
	}
	return test.Name
}
