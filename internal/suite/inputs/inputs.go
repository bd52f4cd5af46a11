// Package inputs tells which of the files behind a game or a test have changed.
package inputs

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/zeebo/xxh3"

	"example.com/framestep/internal/suite/playfile"
)

const (
	// mostFiles is how many a set follows. Further ones are left out.
	mostFiles = 20_000
	// largestHashed is the size up to which a file that is written with the same content has not changed.
	largestHashed = 1 << 20
	// clockStep is the coarsest step of a file's time. Two writes within it may leave the same time.
	clockStep = 2 * time.Second
)

var (
	code = regexp.MustCompile(`(?i)^[^.#].*\.([cm]?[jt]sx?|html|go|lua|gd|tscn)$`)
	// scraps matches hidden files, notes, logs and what editors leave.
	scraps = regexp.MustCompile(`(?i)^[.#]|~$|\.(md|log|tmp|swp)$`)
)

// Set is some files as they were when each was added. The zero value is empty. It is safe for concurrent use.
type Set struct {
	mutex  sync.Mutex
	stamps map[string]*stamp
}

type stamp struct {
	first   uint64 // the digest when it was added
	latest  uint64
	size    int64
	written time.Time
	settled bool // a further write would change written
}

// Add notes what is at path now, which may be nothing. Of a folder it notes only the names of its source files.
func (s *Set) Add(path string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.stamps[path] != nil || len(s.stamps) == mostFiles {
		return
	}
	if s.stamps == nil {
		s.stamps = map[string]*stamp{}
	}
	added := &stamp{}
	added.first = added.digest(path)
	s.stamps[path] = added
}

// Renew takes each path as it is now for unchanged.
func (s *Set) Renew() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for path, known := range s.stamps {
		known.first = known.digest(path)
	}
}

// Len is the number of paths.
func (s *Set) Len() int {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return len(s.stamps)
}

// Changed lists, in order, the paths that are not as they were.
func (s *Set) Changed() []string { return slices.Sorted(maps.Keys(s.Changes())) }

// Changes gives a digest of what is now at each path that is not as it was.
func (s *Set) Changes() map[string]uint64 {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	changes := map[string]uint64{}
	for path, known := range s.stamps {
		if now := known.digest(path); now != known.first {
			changes[path] = now
		}
	}
	return changes
}

// digest stands for what is at path. It reads a file again only if its size or time allows a change.
func (s *stamp) digest(path string) uint64 {
	info, err := os.Stat(path)
	if err != nil {
		s.settled = false
		return 0
	}
	if s.settled && info.Size() == s.size && info.ModTime().Equal(s.written) {
		return s.latest
	}
	s.size, s.written, s.settled = info.Size(), info.ModTime(), time.Since(info.ModTime()).Abs() > clockStep
	switch {
	case info.IsDir():
		s.latest = xxh3.HashString(sourcesIn(path))
	case info.Mode().IsRegular() && s.size <= largestHashed:
		content, _ := os.ReadFile(path) // one that cannot be read counts as empty
		s.latest = xxh3.Hash(content)
	default:
		s.latest = uint64(s.written.UnixNano() ^ s.size)
	}
	return s.latest
}

// IsSource tells whether path names a file of code that is no play file.
func IsSource(path string) bool {
	return code.MatchString(filepath.Base(path)) && !isUnrelated(filepath.Base(path))
}

// isUnrelated is true of what lies beside games and is no part of them.
func isUnrelated(name string) bool { return scraps.MatchString(name) || playfile.IsTooling(name) }

func sourcesIn(dir string) string {
	entries, _ := os.ReadDir(dir) // one that cannot be listed counts as empty
	var names strings.Builder
	for _, entry := range entries {
		if IsSource(entry.Name()) {
			names.WriteString(entry.Name() + "/")
		}
	}
	return names.String()
}

// Tree calls note with root and with all below it that may be part of a game, but for the folders in skip.
func Tree(root string, skip []string, note func(path string)) {
	note(root)
	seen := 0
	_ = fs.WalkDir(os.DirFS(root), ".", func(below string, entry fs.DirEntry, err error) error {
		path := filepath.Join(root, below)
		switch seen++; {
		case seen > mostFiles:
			return fs.SkipAll
		case err != nil || below == ".":
		case !isUnrelated(entry.Name()) && !slices.Contains(skip, path):
			note(path)
		case entry.IsDir():
			return fs.SkipDir
		}
		return nil
	})
}
