package script

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
)

// Digest stands for the module's code. It does not depend on line ends, or on where the files are. A nil module has "".
func (m *Module) Digest() string {
	if m == nil {
		return ""
	}
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(m.code)))
}

// Source gives the text of one of the module's files by its absolute path, or "".
func (m *Module) Source(path string) string {
	if m == nil {
		return ""
	}
	for _, source := range m.sources {
		if m.fileOf(source) == path {
			return m.origins.SourceContent(source)
		}
	}
	return ""
}

// Files lists the absolute paths of the module's files. A nil module has none.
func (m *Module) Files() (paths []string) {
	if m == nil {
		return nil
	}
	for _, source := range m.sources {
		if source != "<stdin>" && !strings.HasPrefix(source, "builtin:") {
			paths = append(paths, m.fileOf(source))
		}
	}
	return paths
}

var importsAPI = regexp.MustCompile(`(?m)^\W?\s*import\s*(\{[^}]*\}|\*\s*as\s+\w+)\s*from\s*["']framestep["']`)

// TestFiles lists those of the module's files that import the test API, and so are no part of any game.
func (m *Module) TestFiles() (paths []string) {
	if m == nil {
		return nil
	}
	for _, source := range m.sources {
		if importsAPI.MatchString(m.origins.SourceContent(source)) {
			paths = append(paths, m.fileOf(source))
		}
	}
	return paths
}
