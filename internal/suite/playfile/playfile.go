// Package playfile knows play files, and what lies beside them, by name.
package playfile

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
)

// OutFolder is the default folder for results and media.
const OutFolder = "framestep-out"

const shotsEnding = ".shots"

var ending = regexp.MustCompile(`(?i)\.play\.[jt]s$`)

// Is tells whether path names a play file.
func Is(path string) bool { return ending.MatchString(path) }

// CheckName refuses a path that framestep test would not take for a play file.
func CheckName(path string) error {
	if !Is(path) {
		return fmt.Errorf("%s cannot be a play file: its name must end in .play.ts or .play.js", path)
	}
	return nil
}

// Stem gives path without the ending of a play file.
func Stem(path string) string { return ending.ReplaceAllString(path, "") }

// TestName gives the name of the one test in a file that framestep writes: "walks right" for walks-right.play.ts.
func TestName(path string) string {
	return strings.NewReplacer("-", " ", "_", " ").Replace(Stem(filepath.Base(path)))
}

// ShotFolder gives the folder of a play file's reference pictures.
func ShotFolder(path string) string { return Stem(path) + shotsEnding }

// IsTooling tells whether a file or a folder of that name is there to test a game, and so is no part of it.
func IsTooling(name string) bool {
	return Is(name) || strings.HasSuffix(name, shotsEnding) || name == OutFolder || name == "node_modules" || name == "framestep.d.ts"
}

var notInSlug = regexp.MustCompile(`[^a-z0-9]+`)

// Slug makes of a test's name a short one that every file system takes.
func Slug(name string) string {
	const longest = 40
	text := notInSlug.ReplaceAllString(strings.ToLower(name), "-")
	return cmp.Or(strings.Trim(text[:min(len(text), longest)], "-"), "test")
}
