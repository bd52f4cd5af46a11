// Package reference keeps the pictures that shots are held against.
package reference

import (
	"image"
	"os"
	"sync"

	"example.com/framestep/internal/media/picture"
	"example.com/framestep/internal/system/atomicfile"
	"example.com/framestep/internal/verdict"
)

// Read gives the picture in the PNG file at path.
func Read(path string) (*image.NRGBA, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return picture.Decode(file)
}

// Write replaces the file at path with a plain PNG. Whatever happens, a reader finds the old file or the new one.
func Write(path string, taken *image.NRGBA) error {
	file, err := picture.Encode(taken)
	if err == nil {
		err = atomicfile.Write(path, file)
	}
	if err != nil {
		return verdict.Inconclusivef("cannot write the reference picture: %w", err)
	}
	return nil
}

// Claims lets only the first shot of a run update each reference, so that two which share one and
// disagree are found out. The zero value is ready, and it is safe for concurrent use.
type Claims struct{ byPath sync.Map }

// Once runs update, unless that has been done for path. It returns when that update has ended.
func (c *Claims) Once(path string, update func() error) error {
	once, _ := c.byPath.LoadOrStore(path, sync.OnceValue(update))
	return once.(func() error)()
}
