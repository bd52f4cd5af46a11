package ebitengine

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/framestep/internal/system/sweep"
)

// writable gives folder, or a copy of it in the store if it is in the module cache, where the go command
// allows no overlay. If folder is needed and is not there, it calls fetch.
func (b *Build) writable(folder string, fetch func() error) (string, error) {
	if !strings.HasPrefix(folder, b.Go.GOMODCACHE+string(filepath.Separator)) {
		return folder, nil
	}
	copied := filepath.Join(b.Store, fmt.Sprintf("%s-%.4x", strings.ReplaceAll(filepath.Base(folder), "v2@", "ebiten-"), sha256.Sum256([]byte(folder))))
	if _, err := os.Stat(copied); err == nil {
		return copied, nil
	}
	if _, err := os.Stat(folder); err != nil && fetch != nil {
		if err := fetch(); err != nil {
			return "", err
		}
	}
	draft, remove, err := sweep.Staging(b.Store, ".draft-")
	if err != nil {
		return "", err
	}
	defer remove()
	if err := os.CopyFS(draft, withoutTests{os.DirFS(folder)}); err != nil {
		return "", err
	}
	_ = os.Rename(draft, copied) // another run may have been faster
	_, err = os.Stat(copied)
	return copied, err
}

// withoutTests leaves out the tests, which no build reads.
type withoutTests struct{ fs.FS }

func (w withoutTests) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(w.FS, name)
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		return entry.Name() == "testdata" || strings.HasSuffix(entry.Name(), "_test.go")
	}), err
}
