package mailbox

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/zeebo/xxh3"

	"example.com/framestep/internal/suite/playfile"
)

const mostBuildFiles = 100_000

// build is the files that a game should be running.
type build struct {
	stamp          string // changes with the name, size or time of any of them
	newest, source file   // the latest of all, and of those that are compiled
}

type file struct {
	path    string
	changed time.Time
}

// readBuild looks at a file, or at the files in a folder but for tests, output and what is hidden.
func readBuild(root, mailbox string) (found build, err error) {
	if root, err = filepath.EvalSymlinks(root); err != nil {
		return found, fmt.Errorf("build must name the file or folder of the mod: %w", err)
	}
	hash, count := xxh3.New(), 0
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if isSkipped := err != nil || path != root && (path == mailbox || isOutsideBuild(entry.Name())); isSkipped && entry != nil && entry.IsDir() {
			return fs.SkipDir
		} else if isSkipped {
			return nil
		}
		if count++; count > mostBuildFiles {
			return fmt.Errorf("build: %s holds over %d files. Name the mod's own folder, or its assembly", root, mostBuildFiles)
		}
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			fmt.Fprintln(hash, path, info.Size(), info.ModTime().UnixNano())
			found.note(file{path, info.ModTime()})
		}
		return nil
	})
	found.stamp = fmt.Sprintf("%016x", hash.Sum64())
	return found, err
}

func isOutsideBuild(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, ".log") || name == "bin" || name == "obj" || playfile.IsTooling(name)
}

func (b *build) note(f file) {
	if f.changed.After(b.newest.changed) {
		b.newest = f
	}
	if filepath.Ext(f.path) == ".cs" && f.changed.After(b.source.changed) {
		b.source = f
	}
}

// whyNewer says how the build is ahead of what agent runs, or gives "". launched is the stamp at its launch, if there is one.
func (b build) whyNewer(agent announcement, launched string) string {
	const precision = time.Microsecond // .NET counts in steps of 100 ns
	switch {
	case b.source.changed.After(agent.Built.Add(precision)):
		return b.source.path + " has changed since that was compiled"
	case launched == "" && b.newest.changed.After(agent.Loaded):
		return b.newest.path + " has changed since that was loaded"
	case launched != "" && launched != b.stamp:
		return "its files have changed since the launch"
	}
	return ""
}
