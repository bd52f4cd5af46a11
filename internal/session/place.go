package session

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"example.com/framestep/internal/system/private"
	"example.com/framestep/internal/verdict"
	"github.com/zeebo/xxh3"
)

const (
	longestName = 100
	// longestFolder leaves room for a socket's name within the 104 bytes that macOS allows its path.
	longestFolder = 80

	socketFile = ".sock"
	recordFile = ".jsonl"
	logFile    = ".log"
)

// Place is where the files of one session are.
type Place struct {
	Name   string
	folder string
}

// Find gives the place of a session. Without a name it is that of the project around the working directory.
func Find(name string) (Place, error) {
	if len(name) > longestName {
		return Place{}, verdict.Usagef("the name of a session has at most %d bytes, and this one has %d", longestName, len(name))
	}
	dir, err := workingDir()
	if err != nil {
		return Place{}, err
	}
	folder, err := privateFolder()
	if err != nil {
		return Place{}, verdict.Inconclusivef("there is no private folder for sessions: %w", err)
	}
	return Place{Name: cmp.Or(name, projectName(dir)), folder: folder}, nil
}

func workingDir() (string, error) {
	dir, err := os.Getwd()
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return "", verdict.Inconclusivef("the working directory is gone (%w). Change to another", err)
	}
	return dir, nil
}

// projectName stands for the git checkout that dir is in, or else for dir.
func projectName(dir string) string {
	for top := dir; top != filepath.Dir(top); top = filepath.Dir(top) {
		if _, err := os.Lstat(filepath.Join(top, ".git")); err == nil {
			dir = top
			break
		}
	}
	return fmt.Sprintf("%.20s-%08x", filepath.Base(dir), xxh3.HashString(dir)>>32)
}

func privateFolder() (string, error) {
	const name = "sessions"
	if folder, err := private.Cache(name); err != nil || len(folder) <= longestFolder {
		return folder, err
	}
	return private.Spare(name)
}

func (p Place) file(extension string) string {
	return filepath.Join(p.folder, fmt.Sprintf("%016x%s", xxh3.HashString(p.Name), extension))
}

// Summary describes a session that has, or has lost, a game.
type Summary struct {
	Place
	Target string
}

// All lists the sessions of this user, p included.
func (p Place) All() (all []Summary) {
	entries, _ := os.ReadDir(p.folder) // it has just been checked
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), recordFile) {
			if found, err := readHead(filepath.Join(p.folder, entry.Name())); err == nil {
				all = append(all, Summary{Place{found.Name, p.folder}, found.Target})
			}
		}
	}
	return all
}

// buildOf stands for the program at path. The Go linker puts a hash of the whole near its start.
func buildOf(path string) (string, error) {
	const start = 32 << 10
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	content := make([]byte, start)
	_, unread := io.ReadFull(file, content)
	size, err := file.Seek(0, io.SeekEnd)
	return fmt.Sprintf("%016x-%d", xxh3.Hash(content), size), errors.Join(unread, err)
}

func remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, os.ErrNotExist) {
		return err
	}
	return nil
}

// prune removes what sessions have left long ago.
func (p Place) prune() {
	entries, _ := os.ReadDir(p.folder) // the next server tries again
	for _, entry := range entries {
		info, err := entry.Info()
		if extension := filepath.Ext(entry.Name()); err == nil && time.Since(info.ModTime()) > keptFor && (extension == recordFile || extension == logFile) {
			_ = os.Remove(filepath.Join(p.folder, entry.Name()))
		}
	}
}
