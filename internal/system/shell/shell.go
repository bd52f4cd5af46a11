// Package shell writes commands for a person to paste.
package shell

import (
	"regexp"
	"runtime"
	"strings"
)

var (
	bareWord           = regexp.MustCompile(`^[\w@+=:,./-]+$`)
	safeInDoubleQuotes = regexp.MustCompile("^[^\"$`\\\\!%]*$")
)

// Quote makes text one word of a POSIX shell, or of PowerShell on Windows.
func Quote(text string) string {
	switch {
	case bareWord.MatchString(text):
		return text
	case safeInDoubleQuotes.MatchString(text):
		return `"` + text + `"`
	case runtime.GOOS == "windows":
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
