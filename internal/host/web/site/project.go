package site

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"example.com/framestep/internal/host/web/site/bundle"
	"example.com/framestep/internal/host/web/site/folder"
)

// project is the served folder.
type project struct {
	files     *folder.Folder
	home      bundle.Home
	isPackage bool // home has a package.json
	hide      []string
	cache     *Cache
	reads     func(path string)
	texts     sync.Map // the names of the files served so far that may hold a URL

	mutex    sync.Mutex
	mapped   []string                  // what the import maps of its pages cover
	native   map[string]bool           // the modules that are known to need no bundling
	bundles  map[string]*bundle.Bundle // by the name of the file at whose URL each is served
	packages map[string]string         // see bundle.Bundle.Packages
}

func newProject(files *folder.Folder, page string, hide []string, cache *Cache, reads func(string)) *project {
	home, isPackage := bundle.FindHome(files, page)
	return &project{
		files: files, home: home, isPackage: isPackage, hide: hide, cache: cache, reads: reads,
		native: map[string]bool{}, bundles: map[string]*bundle.Bundle{}, packages: map[string]string{},
	}
}

func (p *project) answer(request Request, target *url.URL) Response {
	if request.Method != http.MethodGet && request.Method != http.MethodHead {
		return errorResponse(http.StatusMethodNotAllowed,
			"a folder takes no "+request.Method+"; add a route, or open the URL of the game's server")
	}
	name := fileName(target)
	if response, ok := p.answerWithBundle(request, name, target.RawQuery); ok {
		return response
	}
	var content []byte
	found, err := p.find(name)
	p.reads(filepath.Join(p.files.Path(), cmp.Or(found, path.Clean("/"+name))))
	if err == nil {
		content, err = p.files.Read(found)
	} else if errors.Is(err, folder.ErrMissing) {
		content, err = p.readPackage(name)
	}
	if err == nil && found != "" {
		p.noteText(found)
		if response, ok := p.bundleOnRequest(request, found, content); ok {
			return response
		}
	}
	switch {
	case err == nil:
		return contentResponse(request, folder.MediaType(name), content)
	case errors.Is(err, folder.ErrFolder):
		inside := *target
		inside.Path, inside.RawPath = target.Path+"/", ""
		return Response{Status: http.StatusMovedPermanently, Header: http.Header{"Location": {inside.String()}}}
	default:
		response := refusal(err)
		if errors.Is(err, folder.ErrMissing) {
			response.Fatal = p.checkMiss(name)
		}
		return response
	}
}

// find gives the true name of the file at the URL path /name. A folder that is no Vite project has only its own.
func (p *project) find(name string) (found string, err error) {
	p.mutex.Lock()
	places := []string{name}
	if p.isPackage || len(p.bundles) > 0 || bundle.NeedsCompiling(name) {
		places = p.home.Places(name)
	}
	p.mutex.Unlock()
	for _, place := range places {
		if found, err = p.files.Find(place); !errors.Is(err, folder.ErrMissing) {
			break
		}
	}
	return found, err
}

// readPackage reads an asset of a bundled package that is installed above the root.
func (p *project) readPackage(name string) ([]byte, error) {
	label, rest, _ := strings.Cut(strings.TrimPrefix("/"+name, bundle.PackagePrefix), "/")
	p.mutex.Lock()
	directory, ok := p.packages[label]
	p.mutex.Unlock()
	if !ok {
		return nil, folder.ErrMissing
	}
	files, err := folder.New(directory, p.hide)
	if err != nil {
		return nil, err
	}
	return files.Read(rest)
}
