package private

import (
	"os"
	"path/filepath"
)

// Cache gives framestep's folder called name in the user's cache folder, or else a Spare one: a user in a container
// often has no home that can be written.
func Cache(name string) (string, error) {
	if cache, err := os.UserCacheDir(); err == nil {
		if folder := filepath.Join(cache, "framestep", name); Folder(folder) == nil {
			return folder, nil
		}
	}
	return Spare(name)
}

// Spare gives a folder with a short path that is this user's alone, and the same in every run.
func Spare(name string) (string, error) {
	folder := sparePath(name)
	return folder, Folder(folder)
}
