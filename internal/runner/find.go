package runner

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"example.com/framestep/internal/suggest"
)

var playFile = regexp.MustCompile(`(?i)\.play\.[jt]s$`)

// findFiles lists the play files at or under paths, each once. It does not enter node_modules, hidden
// folders or the folders in skip, unless a path names them.
func findFiles(paths []string, skip map[string]bool) ([]string, error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	var files []string
	seen := map[string]bool{}
	for _, path := range paths {
		found, err := filesAt(path, skip)
		if err != nil {
			return nil, err
		}
		for _, file := range found {
			if !seen[file] {
				files, seen[file] = append(files, file), true
			}
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("no tests found: there is no *.play.ts or *.play.js file in %s. "+
			`"framestep help" shows how to write one`, strings.Join(paths, " or "))
	}
	return files, nil
}

func filesAt(path string, skip map[string]bool) (files []string, err error) {
	root, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	switch info, err := os.Stat(root); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s does not exist. %s", path, hintAt(path))
	case err != nil:
		return nil, err
	case !info.IsDir() && !playFile.MatchString(root):
		return nil, fmt.Errorf("%s is not a play file: its name must end in .play.ts or .play.js. A game goes after --game", path)
	case !info.IsDir():
		return []string{root}, nil
	}
	err = fs.WalkDir(os.DirFS(root), ".", func(below string, entry fs.DirEntry, err error) error {
		if errors.Is(err, fs.ErrNotExist) {
			return nil // removed during the search, as when another run prunes its output
		}
		if err != nil || below == "." {
			return err
		}
		full := filepath.Join(root, below)
		hidden := strings.HasPrefix(entry.Name(), ".")
		if entry.IsDir() && (hidden || entry.Name() == "node_modules" || skip[full]) {
			return fs.SkipDir
		}
		if !entry.IsDir() && !hidden && playFile.MatchString(below) {
			files = append(files, full)
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("cannot search %s for play files: %w. Name the folders that hold them", path, err)
	}
	return files, nil
}

func hintAt(missing string) string {
	entries, _ := os.ReadDir(filepath.Dir(missing)) // without them the hint is the general one
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if nearest := suggest.Nearest(filepath.Base(missing), names); nearest != "" {
		return fmt.Sprintf("Did you mean %s?", filepath.Join(filepath.Dir(missing), nearest))
	}
	return "Give play files, or folders that hold them"
}

// buildsIn lists the folders in dir that are not hidden, by name.
func buildsIn(dir string) (builds []string, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if info, err := os.Stat(path); err == nil && info.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			builds = append(builds, filepath.ToSlash(path))
		}
	}
	if len(builds) == 0 {
		return nil, fmt.Errorf("%s has no folders in it. Give the folder that holds the builds, or name one build with --game", dir)
	}
	return builds, nil
}
