package runner

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/framestep/internal/suggest"
	"example.com/framestep/internal/suite/playfile"
)

// findFiles lists the play files at or under paths, each once. It follows links, and does not enter node_modules,
// hidden folders or the folders in skip, unless a path names them.
func findFiles(paths []string, skip map[string]bool) ([]string, error) {
	places := strings.Join(paths, " or ")
	if len(paths) == 0 || places == "." {
		paths, places = []string{"."}, "this folder"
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
			`"framestep help" shows how to write one`, places)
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
	case !info.IsDir() && !playfile.Is(root):
		return nil, fmt.Errorf("%s is not a play file: its name must end in .play.ts or .play.js. A game goes after --game", path)
	case !info.IsDir():
		return []string{root}, nil
	}
	var searched []string // free of links
	for folders := []string{root}; len(folders) > 0; folders = folders[1:] {
		resolved, err := filepath.EvalSymlinks(folders[0])
		// A link into what has been searched would give a test twice, and one to a folder above it would leave the project.
		if err != nil || slices.ContainsFunc(searched, func(other string) bool { return holds(other, resolved) || holds(resolved, searched[0]) }) {
			continue
		}
		searched = append(searched, resolved)
		found, links, err := search(folders[0], skip)
		if err != nil && folders[0] == root { // a link may lead anywhere, also to what is not this user's
			return nil, fmt.Errorf("cannot search %s for play files: %w. Name the folders that hold them", path, err)
		}
		files, folders = append(files, found...), append(folders, links...)
	}
	return files, nil
}

func holds(folder, path string) bool {
	below, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(below)
}

// search gives the play files under root, and the links that lead on to other folders.
func search(root string, skip map[string]bool) (files, links []string, err error) {
	// With the separator, a root that is a link is entered.
	err = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if errors.Is(err, fs.ErrNotExist) {
			return nil // removed during the search, as when another run prunes its output
		}
		if err != nil || filepath.Clean(path) == root {
			return err
		}
		isLeftOut := strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules" || skip[path] && isFolder(path)
		switch {
		case isLeftOut && entry.IsDir():
			return fs.SkipDir
		case isLeftOut || entry.IsDir():
		case entry.Type()&fs.ModeSymlink != 0 && isFolder(path):
			links = append(links, path)
		case playfile.Is(path):
			files = append(files, path)
		}
		return nil
	})
	return files, links, err
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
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
		if isFolder(path) && !strings.HasPrefix(entry.Name(), ".") {
			builds = append(builds, filepath.ToSlash(path))
		}
	}
	if len(builds) == 0 {
		return nil, fmt.Errorf("%s has no folders in it. Give the folder that holds the builds, or name one build with --game", dir)
	}
	return builds, nil
}
