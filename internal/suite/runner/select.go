package runner

import (
	"regexp"
	"slices"
	"strings"

	"example.com/framestep/internal/script"
)

// selects tells whether a test passes --grep, has one of the tags asked for, and none of those excluded.
func (r *runner) selects(test script.Test) bool {
	wanted, found := false, false
	for _, tag := range r.config.Tags {
		has := slices.Contains(test.Tags, strings.TrimPrefix(tag, "!"))
		if !excludes(tag) {
			wanted, found = true, found || has
		} else if has {
			return false
		}
	}
	return (found || !wanted) && r.grep(test.Name)
}

func excludes(tag string) bool { return strings.HasPrefix(tag, "!") }

// grep gives a function that finds pattern in a name, as plain text or as a regular expression.
func grep(pattern string) func(name string) bool {
	expression, err := regexp.Compile(pattern)
	return func(name string) bool {
		return strings.Contains(name, pattern) || err == nil && expression.MatchString(name)
	}
}
