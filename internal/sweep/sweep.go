// Package sweep clears away framestep's temporary files and process groups, even if framestep is killed.
package sweep

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"sync"
)

// prefix starts the name of each temporary folder. The id of the process that made it follows.
const prefix = "framestep-"

// TempDir makes a temporary folder that only this user can enter. It lasts until remove is called, or framestep ends.
func TempDir() (path string, remove func() error, err error) {
	path, err = filepath.Abs(filepath.Join(os.TempDir(), fmt.Sprint(prefix, os.Getpid(), "-", rand.Text()[:8])))
	if err != nil {
		return "", nil, err
	}
	spare := Path(path) // first, so that there is no moment at which it could be left
	if err := os.Mkdir(path, 0o700); err != nil {
		spare()
		return "", nil, err
	}
	return path, sync.OnceValue(func() error {
		defer spare()
		return os.RemoveAll(path)
	}), nil
}
