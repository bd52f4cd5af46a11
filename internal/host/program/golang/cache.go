package golang

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"example.com/framestep/internal/system/private"
	"example.com/framestep/internal/system/sweep"
	"example.com/framestep/internal/verdict"
)

// keptFor is how long a program that nobody opens stays in the cache.
const keptFor = 24 * time.Hour

// buildCached builds into the user's cache folder. The go command is shown the last program under
// another name: if that is up to date it links nothing, and otherwise no other run sees half a file.
func buildCached(folder string, compile func(path string) error) (string, error) {
	cache, err := private.Cache("programs")
	if err != nil {
		return "", verdict.Inconclusivef("there is no folder to build the game in: %w", err)
	}
	staging, remove, err := sweep.Staging(cache, "building-")
	if err != nil {
		return "", verdict.Inconclusivef("there is no folder to build the game in: %w", err)
	}
	defer remove()
	name := fmt.Sprintf("%s-%.8x", filepath.Base(folder), sha256.Sum256([]byte(folder)))
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	kept, staged := filepath.Join(cache, name), filepath.Join(staging, name)
	_ = os.Link(kept, staged) // without it the program is linked anew
	if err := compile(staged); err != nil {
		return "", err
	}
	if !isSameFile(staged, kept) {
		if err := os.Rename(staged, kept); err != nil {
			return "", verdict.Inconclusivef("cannot keep the built game: %w", err)
		}
	}
	sweep.Expire(cache, "", keptFor) // the go command touches a program that is up to date
	return kept, nil
}

func isSameFile(one, other string) bool {
	first, _ := os.Stat(one) // a missing file is the same as no other
	second, _ := os.Stat(other)
	return os.SameFile(first, second)
}
