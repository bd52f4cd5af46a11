// Package doctor says what this machine has for framestep to work with.
package doctor

import (
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"strings"

	"example.com/framestep"
	"example.com/framestep/internal/suite/report"
	"example.com/framestep/internal/verdict"
)

// Write prints each requirement with where it is, or with how to get it. If one that is not optional
// is missing, the error is inconclusive, as the tests that need it would be.
func Write(out io.Writer, requirements []framestep.Requirement) error {
	lines := []string{fmt.Sprintf("framestep %s, %s/%s, %d cores", Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())}
	var missing []string
	for _, requirement := range requirements {
		mark, text := "ok", requirement.Found
		if requirement.Problem != "" {
			mark, text = "missing", requirement.Problem
		}
		if requirement.Problem != "" && !requirement.IsOptional {
			missing = append(missing, requirement.Name)
		}
		text = strings.ReplaceAll(report.Printable(text), "\n", "\n         ")
		lines = append(lines, fmt.Sprintf("%-8s %s, for %s: %s", mark, requirement.Name, requirement.Purpose, text))
	}
	if _, err := fmt.Fprintln(out, strings.Join(lines, "\n")); err != nil {
		return err
	}
	if len(missing) > 0 {
		return verdict.Inconclusivef("not working: %s", strings.Join(missing, ", "))
	}
	return nil
}

// Version is that of the module that this program was built from.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main.Version
	}
	return "(unknown)"
}
