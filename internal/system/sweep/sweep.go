// Package sweep clears away framestep's temporary files and process groups, even if framestep is killed.
package sweep

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"
	"unicode"
)

// prefix starts the name of each temporary folder. The id of the process that made it follows.
const prefix = "framestep-"

// TempDir makes a temporary folder that only this user can enter. It lasts until remove is called, or framestep ends.
func TempDir() (path string, remove func() error, err error) { return tempDirIn(os.TempDir()) }

// ASCIITempDir is TempDir for a game: Godot 3 reads its environment as Latin-1, and would misplace a path with accents.
func ASCIITempDir() (path string, remove func() error, err error) {
	if runtime.GOOS != "windows" && strings.ContainsFunc(os.TempDir(), func(letter rune) bool { return letter > unicode.MaxASCII }) {
		return tempDirIn("/tmp")
	}
	return TempDir()
}

func tempDirIn(parent string) (path string, remove func() error, err error) {
	path, err = filepath.Abs(filepath.Join(parent, fmt.Sprint(prefix, os.Getpid(), "-", rand.Text()[:8])))
	if err != nil {
		return "", nil, err
	}
	spare := Path(path) // first, so that there is no moment at which it could be left
	if err := os.Mkdir(path, 0o700); err != nil {
		spare()
		return "", nil, fmt.Errorf("%w. Set TMPDIR to a folder that can be written", err)
	}
	return path, sync.OnceValue(func() error {
		defer spare()
		return os.RemoveAll(path)
	}), nil
}

// Staging makes a folder in dir, in which to prepare what is then renamed into place. It lasts until remove is
// called, or framestep ends.
func Staging(dir, prefix string) (path string, remove func(), err error) {
	if path, err = os.MkdirTemp(dir, prefix); err != nil {
		return "", nil, err
	}
	spare := Path(path)
	return path, func() {
		_ = os.RemoveAll(path) // what stays is only clutter
		spare()
	}, nil
}

// Expire removes the entries of dir that start with prefix and have not changed for age. What it cannot is left
// for the next run.
func Expire(dir, prefix string, age time.Duration) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && strings.HasPrefix(entry.Name(), prefix) && time.Since(info.ModTime()) > age {
			_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
}
