// Package folder reads the files that a page may see.
package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Why a file is not given.
var (
	ErrMissing = errors.New("no such file")
	ErrPrivate = errors.New("play files, hidden files and the output folder are never served")
	ErrOutside = errors.New("it is a link that leads out of the served folder; widen the option root, or add a route")
	ErrFolder  = errors.New("it is a folder")
)

var playFile = regexp.MustCompile(`(?i)\.play\.[cm]?[jt]s$`)

// Folder gives out the files below one folder, except the private ones. It holds nothing open.
type Folder struct {
	path   string
	hidden []string
}

// New gives the folder at path. Nothing is given out from those folders in hidden that lie below it.
func New(path string, hidden []string) (*Folder, error) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return nil, err
	}
	return &Folder{path: path, hidden: hidden}, nil
}

// Path is the folder's absolute path, free of links.
func (f *Folder) Path() string { return f.path }

// Name gives path relative to the folder, with slashes, and whether it lies in the folder.
func (f *Folder) Name(path string) (name string, inside bool) {
	relative, err := filepath.Rel(f.path, path)
	if err != nil {
		return filepath.ToSlash(path), false
	}
	return filepath.ToSlash(relative), filepath.IsLocal(relative)
}

// Read gives the content of the file that Find finds.
func (f *Folder) Read(name string) ([]byte, error) {
	found, err := f.Find(name)
	if err != nil {
		return nil, err
	}
	// Going through os.Root also stops a link that was made since Find looked.
	root, err := os.OpenRoot(f.path)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	const largest = 256 << 20 // a page fails to take a larger one
	if info, err := root.Stat(found); err == nil && info.Size() > largest {
		return nil, fmt.Errorf("it is over %d MB, the most that is served of one file. Split it", largest>>20)
	}
	return root.ReadFile(found)
}

// Find gives the true name of the regular file that name, a path with slashes, stands for. As on Windows and
// macOS, letter case and the form of accents do not matter, though an exact match comes first.
func (f *Folder) Find(name string) (string, error) {
	if isPrivate(name) {
		return "", ErrPrivate
	}
	path := f.path
	for part := range strings.SplitSeq(name, "/") {
		if part == "" {
			continue
		}
		if strings.ContainsRune(part, '\\') || !filepath.IsLocal(part) {
			return "", ErrMissing
		}
		path = filepath.Join(path, spelling(path, part))
	}
	path, err := filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrPermission) {
		return "", err
	} else if err != nil {
		return "", ErrMissing
	}
	if err := f.Check(path); err != nil {
		return "", err
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return "", err
	case info.IsDir():
		return "", ErrFolder
	case !info.Mode().IsRegular():
		return "", fmt.Errorf("%w: it is not a regular file", ErrMissing)
	}
	found, _ := f.Name(path)
	return found, nil
}

// Check says why the file at path, which is absolute and free of links, may not be given out.
func (f *Folder) Check(path string) error {
	name, inside := f.Name(path)
	if !inside {
		return ErrOutside
	}
	if name != "." && isPrivate(name) {
		return ErrPrivate
	}
	for _, hidden := range f.hidden {
		// The output folder may be made after the game is opened, so it is looked up each time.
		info, err := os.Stat(hidden)
		if err != nil {
			continue
		}
		for parent := path; len(parent) > len(f.path); parent = filepath.Dir(parent) {
			if other, err := os.Stat(parent); err == nil && os.SameFile(info, other) {
				return ErrPrivate
			}
		}
	}
	return nil
}

// isPrivate also holds for a name with "." or ".." in it.
func isPrivate(name string) bool {
	// pnpm keeps every package in a hidden folder.
	name = strings.ReplaceAll("/"+name, "/node_modules/.pnpm/", "/node_modules/")
	return strings.Contains(name, "/.") || playFile.MatchString(name)
}

// spelling gives the name under which directory holds part, or part if it holds no such thing.
func spelling(directory, part string) string {
	if _, err := os.Lstat(filepath.Join(directory, part)); err == nil {
		return part
	}
	entries, _ := os.ReadDir(directory) // what cannot be listed holds no other spelling
	wanted := norm.NFC.String(part)
	for _, entry := range entries {
		if strings.EqualFold(norm.NFC.String(entry.Name()), wanted) {
			return entry.Name()
		}
	}
	return part
}

// AboveRoot is the error for a page that needs the file at path, which lies outside the folder.
func (f *Folder) AboveRoot(path string) error {
	root := f.path
	for !strings.HasPrefix(path, root+string(filepath.Separator)) && root != filepath.Dir(root) {
		root = filepath.Dir(root)
	}
	name, _ := f.Name(path)
	return fmt.Errorf("the page reaches above its root, %s, for %s.\nServe a folder that holds both: open(target, { root: %q })",
		f.path, name, filepath.ToSlash(root))
}
