package picture

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/framestep/internal/verdict"
)

// What one Folder writes, so that a loop without end does not fill the disk.
const (
	mostFiles = 100_000
	mostBytes = 4 << 30
)

var errFull = fmt.Errorf("a test keeps at most %d files, and %d GB of them. Look for a loop that writes one each time round", mostFiles, mostBytes>>30)

// Folder stores files under Dir, and never replaces one.
type Folder struct {
	Dir  string
	uses map[string]int

	files, bytes int64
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
	path, err := f.write(name, ".png", file)
	return path, explain("picture", err)
}

// SaveAs is Save for a file of another kind.
func (f *Folder) SaveAs(name, extension string, file []byte) (string, error) {
	path, err := f.write(name, extension, file)
	return path, explain("file", err)
}

// Draft makes an empty hidden file for Publish, and gives its absolute path.
func (f *Folder) Draft() (string, error) {
	dir, err := filepath.Abs(f.Dir)
	if err = cmp.Or(err, os.MkdirAll(dir, 0o750)); err != nil {
		return "", explain("file", err)
	}
	draft, err := os.CreateTemp(dir, ".draft-")
	if err != nil {
		return "", explain("file", err)
	}
	return draft.Name(), explain("file", errors.Join(draft.Chmod(0o644), draft.Close()))
}

// Publish names a draft as Save would, and gives its path and size.
func (f *Folder) Publish(draft, name, extension string) (string, int64, error) {
	info, err := os.Stat(draft)
	if err != nil {
		return "", 0, explain("file", err)
	}
	path, err := f.write(name, extension, nil)
	if err == nil {
		err = os.Rename(draft, path)
	}
	return path, info.Size(), explain("file", err)
}

func explain(what string, err error) error {
	if err == nil || errors.Is(err, errFull) {
		return err
	}
	return verdict.Inconclusivef("cannot write the %s: %w. Free some space, or choose another folder with --out", what, err)
}

func (f *Folder) write(name, extension string, file []byte) (string, error) {
	if f.files, f.bytes = f.files+1, f.bytes+int64(len(file)); f.files > mostFiles || f.bytes > mostBytes {
		return "", errFull
	}
	stem := strings.TrimSuffix(name, extension)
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
		path := stem + extension
		f.uses[path]++
		if use := f.uses[path]; use > 1 {
			path = fmt.Sprintf("%s-%d%s", stem, use, extension)
		}
		out, err := root.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if errors.Is(err, fs.ErrExist) {
			continue
		}
		if err != nil {
			return "", err
		}
		_, err = out.Write(file)
		return filepath.Join(f.Dir, path), errors.Join(err, out.Close())
	}
}
