package site

import (
	"errors"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"example.com/framestep/internal/host/web/site/bundle"
	"example.com/framestep/internal/host/web/site/folder"
)

// project is the served folder.
type project struct {
	files *folder.Folder
	hide  []string
	cache *Cache
	texts sync.Map // the names of the files served so far that may hold a URL

	mutex    sync.Mutex
	mapped   []string                  // what the import maps of its pages cover
	native   map[string]bool           // the modules that are known to need no bundling
	bundles  map[string]*bundle.Bundle // by the name of the file at whose URL each is served
	packages map[string]string         // see bundle.Bundle.Packages
}

func newProject(files *folder.Folder, hide []string, cache *Cache) *project {
	return &project{
		files: files, hide: hide, cache: cache,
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
	content, err := p.files.Read(name)
	if err == nil {
		p.noteText(name)
		if response, ok := p.bundleOnRequest(request, name, content); ok {
			return response
		}
	} else if errors.Is(err, folder.ErrMissing) {
		content, err = p.readElsewhere(name)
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

// readElsewhere reads what a Vite project has at a URL besides its own files: the assets of its packages, and
// its public folder.
func (p *project) readElsewhere(name string) ([]byte, error) {
	label, rest, _ := strings.Cut(strings.TrimPrefix("/"+name, bundle.PackagePrefix), "/")
	p.mutex.Lock()
	directory, isPackage := p.packages[label]
	bundled := len(p.bundles) > 0
	p.mutex.Unlock()
	if isPackage {
		files, err := folder.New(directory, p.hide)
		if err != nil {
			return nil, err
		}
		return files.Read(rest)
	}
	if _, err := p.files.Find("package.json"); err != nil && !bundled {
		return nil, folder.ErrMissing
	}
	return p.files.Read("public/" + name)
}
