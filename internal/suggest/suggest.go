// Package suggest helps an error message point from a wrong name to the right one.
package suggest

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

const mostListed = 30

// Nearest gives the name that wrong most likely stands for, or "" if none is close.
func Nearest(wrong string, names []string) string {
	wrong = strings.ToLower(wrong)
	best, bestDistance := "", len(wrong)/3+2
	for _, name := range names {
		lower := strings.ToLower(name)
		distance := levenshtein.ComputeDistance(wrong, lower)
		if len(wrong) > 2 && strings.Contains(lower, wrong) {
			distance = min(distance, 1)
		}
		if distance < bestDistance && distance < len(wrong) {
			best, bestDistance = name, distance
		}
	}
	return best
}

// Hint is a sentence that gives the nearest name, or else the names that there are.
func Hint(wrong string, names []string) string {
	if nearest := Nearest(wrong, names); nearest != "" {
		return fmt.Sprintf("Did you mean %q?", nearest)
	}
	if len(names) == 0 {
		return "There are none."
	}
	return "There are: " + List(names) + "."
}

// List joins names with commas, and cuts a long list short.
func List(names []string) string {
	if len(names) > mostListed {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:mostListed], ", "), len(names)-mostListed)
	}
	return strings.Join(names, ", ")
}
