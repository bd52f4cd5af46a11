package godot

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/framestep/internal/suite/playfile"
)

const (
	importFolder = ".import"
	mostFiles    = 100_000
	mostBytes    = 4 << 30
)

// file is one of a project's.
type file struct {
	path string
	fs.FileInfo
}

// files are those of a project, by their path after res://.
type files map[string]file

// listFiles follows links. It leaves out hidden folders but for that of the imports, as Godot does; reference
// shots; and the folders in hidden.
func listFiles(folder string, hidden ...string) (files, error) {
	found, total := files{}, int64(0)
	var walk func(prefix string, above []fs.FileInfo) error
	walk = func(prefix string, above []fs.FileInfo) error {
		entries, err := os.ReadDir(filepath.Join(folder, prefix))
		for _, entry := range entries {
			name := path.Join(prefix, entry.Name())
			info, missing := os.Stat(filepath.Join(folder, name))
			switch {
			case err != nil:
				return err
			case missing != nil: // a link that leads nowhere
			case slices.Contains(hidden, filepath.Join(folder, name)):
			case info.Mode().IsRegular():
				found[name], total = file{filepath.Join(folder, name), info}, total+info.Size()
			case info.IsDir() && !isLeftOut(folder, name) && !slices.ContainsFunc(above, func(outer fs.FileInfo) bool { return os.SameFile(outer, info) }):
				err = walk(name, append(above, info))
			}
			if len(found) > mostFiles || total > mostBytes {
				return fmt.Errorf("the project has over %d files or %d GB. Put a .gdignore file into the folders that the game does not need", mostFiles, mostBytes>>30)
			}
		}
		return err
	}
	top, err := os.Stat(folder)
	if err != nil {
		return nil, err
	}
	return found, walk("", []fs.FileInfo{top})
}

func isLeftOut(folder, name string) bool {
	if base := path.Base(name); strings.HasPrefix(base, ".") || playfile.IsTooling(base) {
		return name != importFolder
	}
	_, err := os.Stat(filepath.Join(folder, name, ".gdignore"))
	return err == nil
}

func (f files) names() []string { return slices.Sorted(maps.Keys(f)) }

// stamp stands for words, and for the names, sizes and times of the files that count.
func (f files) stamp(counts func(name string) bool, words ...string) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q", words)
	for _, name := range f.names() {
		if counts(name) {
			fmt.Fprintln(hash, name, f[name].Size(), f[name].ModTime().UnixNano())
		}
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}
