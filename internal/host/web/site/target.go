package site

import (
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/framestep/internal/host/web/site/folder"
	"example.com/framestep/internal/suggest"
	"example.com/framestep/internal/verdict"
)

// findPage gives the folder to serve for a target on disk, and the URL of its page.
func findPage(target string, options Options) (*folder.Folder, *url.URL, error) {
	path, suffix := splitQuery(target)
	info, err := os.Stat(path)
	if err != nil {
		return nil, nil, fmt.Errorf("there is no game at %s: no such file or folder. %s",
			path, suggest.Hint(filepath.Base(path), namesIn(filepath.Dir(path), "*")))
	}
	directory, name := filepath.Dir(path), filepath.Base(path)
	if info.IsDir() {
		directory, name = path, "index.html"
	} else if !strings.Contains(folder.MediaType(name), "html") {
		return nil, nil, verdict.Mark(verdict.ErrNoGame, fmt.Errorf("%s is not a page; open an .html file, a folder with index.html, or a URL", path))
	}
	if directory, err = filepath.EvalSymlinks(directory); err != nil {
		return nil, nil, err
	}

	root := options.Root
	if root == "" {
		root = directory
	}
	files, err := folder.New(root, options.Hide)
	if err != nil {
		return nil, nil, fmt.Errorf("root: %w; name a folder that holds the page, such as %q", err, directory)
	}
	name, inside := files.Name(filepath.Join(directory, name))
	if !inside {
		return nil, nil, fmt.Errorf("root: %s does not hold the page; name a folder that does, such as %q", root, directory)
	}
	if _, err := files.Find(name); err != nil {
		return nil, nil, verdict.Mark(verdict.ErrNoGame, fmt.Errorf("cannot serve %s: %w. %s", filepath.Join(root, name), err, otherPages(directory)))
	}

	page, err := parseURL(Origin + "/" + suffix)
	if err != nil {
		return nil, nil, err
	}
	page.Path += name
	return files, page, nil
}

// splitQuery parts a path from the query or fragment after it. A file's name may hold ? and # too.
func splitQuery(target string) (path, suffix string) {
	for path = target; ; {
		if _, err := os.Stat(path); err == nil {
			break
		}
		mark := strings.LastIndexAny(path, "?#")
		if mark < 0 {
			break
		}
		path = path[:mark]
	}
	return path, target[len(path):]
}

func otherPages(directory string) string {
	pages := append(namesIn(directory, "*.html"), namesIn(directory, "*/index.html")...)
	if len(pages) == 0 {
		return "Open an .html file, a folder with index.html, or a URL. A native game's folder has main.lua, project.godot or a Go main package."
	}
	return "The folder has these pages: " + suggest.List(pages) + "."
}

func namesIn(directory, pattern string) []string {
	names, _ := fs.Glob(os.DirFS(directory), pattern) // it fails only on a malformed pattern
	return slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, ".") })
}
