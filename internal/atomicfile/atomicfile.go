// Package atomicfile replaces a file in one step.
package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
)

// Write makes path, and the folders above it, hold content. Whatever happens, a reader finds the
// old file or the new one.
func Write(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".draft-")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(content)
	if err = errors.Join(err, draft.Chmod(0o644), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
