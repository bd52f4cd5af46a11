package picture

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/framestep/internal/verdict"
)

// Folder stores PNG files under Dir, and never replaces one.
type Folder struct {
	Dir  string
	uses map[string]int
}

// CheckName refuses a name that would lead out of the folder.
func CheckName(name string) error {
	if !filepath.IsLocal(name) || strings.ContainsAny(name, "\\\x00") {
		return errors.New(`the name would lead out of the output folder. Use a plain name, like "title" or "level/2"`)
	}
	return nil
}

// Save writes file as name.png, or as name-2.png and so on if that is taken, and gives its path.
func (f *Folder) Save(name string, file []byte) (string, error) {
	path, err := f.write(strings.TrimSuffix(name, ".png"), file)
	if err != nil {
		return "", verdict.Inconclusivef("cannot write the picture: %w. Free some space, or choose another folder with --out", err)
	}
	return filepath.Join(f.Dir, path), nil
}

func (f *Folder) write(stem string, file []byte) (string, error) {
	if err := os.MkdirAll(f.Dir, 0o750); err != nil {
		return "", err
	}
	root, err := os.OpenRoot(f.Dir)
	if err != nil {
		return "", err
	}
	defer root.Close()
	if err := root.MkdirAll(filepath.Dir(stem), 0o750); err != nil {
		return "", err
	}
	if f.uses == nil {
		f.uses = map[string]int{}
	}
	for {
		f.uses[stem]++
		path := stem + ".png"
		if use := f.uses[stem]; use > 1 {
			path = fmt.Sprintf("%s-%d.png", stem, use)
		}
		out, err := root.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if errors.Is(err, fs.ErrExist) {
			continue
		}
		if err != nil {
			return "", err
		}
		_, err = out.Write(file)
		return path, errors.Join(err, out.Close())
	}
}
