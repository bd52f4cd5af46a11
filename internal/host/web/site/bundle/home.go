package bundle

import (
	"path"

	"example.com/framestep/internal/host/web/site/folder"
)

// Home is the name of what Vite would take for its root: the folder with a project's .env files and its public
// folder. It lies below the served folder when that was widened to take in shared code.
type Home string

// FindHome gives the nearest folder around page that has a package.json, or else the page's own.
func FindHome(files *folder.Folder, page string) (home Home, isPackage bool) {
	for directory := page; directory != "."; {
		directory = path.Dir(directory)
		if _, err := files.Find(Home(directory).Join("package.json")); err == nil {
			return Home(directory), true
		}
	}
	return Home(path.Dir(page)), false
}

// Join gives the name, in the served folder, of a file of the project. It leaves any ".." for Find to refuse.
func (h Home) Join(name string) string {
	if h == "." {
		return name
	}
	return string(h) + "/" + name
}

// Places gives the names that the URL path /name may stand for, in the order in which to try them.
func (h Home) Places(name string) []string {
	return []string{name, h.Join(name), h.Join("public/" + name)}
}
