package bundle

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"
)

// stamps say what the files and folders that a bundle depends on were like. Each is taken before the file is
// read, so an edit during the build makes the bundle stale.
type stamps struct {
	mutex sync.Mutex
	taken map[string]uint64
}

func newStamps() *stamps { return &stamps{taken: map[string]uint64{}} }

func (s *stamps) add(path string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if _, ok := s.taken[path]; !ok {
		s.taken[path] = stamp(path)
	}
}

// addProject adds what decides how the imports of a module in directory resolve.
func (s *stamps) addProject(directory string) {
	if isDependency(directory) {
		return
	}
	s.add(directory)
	for ; directory != filepath.Dir(directory); directory = filepath.Dir(directory) {
		for _, name := range []string{"package.json", "tsconfig.json", "jsconfig.json"} {
			s.add(filepath.Join(directory, name))
		}
	}
}

func (s *stamps) fresh() bool {
	for path, taken := range s.taken {
		if stamp(path) != taken {
			return false
		}
	}
	return true
}

func (s *stamps) size() int { return 128 * len(s.taken) }

// stamp goes by content for the project's own code, since two edits can fall within one step of the file clock.
func stamp(path string) uint64 {
	const largestHashed = 1 << 20
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return 0
	case info.IsDir():
		entries, _ := os.ReadDir(path) // one that cannot be listed counts as empty
		var names strings.Builder
		for _, entry := range entries {
			names.WriteString(entry.Name() + "/")
		}
		return xxh3.HashString(names.String())
	case isDependency(path) || info.Size() > largestHashed || !info.Mode().IsRegular():
		return xxh3.HashString(fmt.Sprint(info.Size(), info.ModTime().UnixNano()))
	default:
		content, _ := os.ReadFile(path) // the build reports one that cannot be read
		return xxh3.Hash(content)
	}
}
