package script

import (
	"fmt"
	"path/filepath"
	"strings"

	"example.com/framestep/internal/media/picture"
)

// attach writes a file into the test's media folder. A name with no extension gets one, and a name
// that is taken gets a number.
func (s *session) attach(name, extension string, content []byte) (string, error) {
	if err := picture.CheckName(name); err != nil {
		return "", fmt.Errorf("attach(%q): %w", name, err)
	}
	if own := filepath.Ext(name); own != "" {
		name, extension = strings.TrimSuffix(name, own), own
	}
	s.attached.Dir = s.config.Options.MediaDir
	path, err := s.attached.SaveAs(name, extension, content)
	if err != nil {
		return "", fmt.Errorf("attach(%q): %w", name, err)
	}
	return path, nil
}

// logs keeps the lines that a test prints, in bounded memory.
type logs struct {
	lines   []string
	bytes   int
	dropped int
}

func (l *logs) add(line string) {
	const mostLines, mostBytes = 10_000, 1 << 20
	if len(l.lines) == mostLines || l.bytes >= mostBytes {
		l.dropped++
		return
	}
	if room := mostBytes - l.bytes; len(line) > room {
		line = strings.ToValidUTF8(line[:room], "") + "…"
	}
	l.lines, l.bytes = append(l.lines, line), l.bytes+len(line)
}

func (l *logs) all() []string {
	if l.dropped > 0 {
		return append(l.lines, fmt.Sprintf("… and %d more lines. Use attach to keep large output", l.dropped))
	}
	return l.lines
}
