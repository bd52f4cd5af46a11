// Package atomicfile replaces a file in one step.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"

	"example.com/framestep/internal/system/sweep"
)

// Write makes path, and the folders above it, hold content. Whatever happens, a reader finds the
// old file or the new one.
func Write(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	name := filepath.Join(filepath.Dir(path), ".draft-"+rand.Text())
	defer sweep.Path(name)()
	draft, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	defer os.Remove(name)
	_, err = draft.Write(content)
	if err = errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(name, path)
}
