package site

import (
	"errors"
	"net/http"
	"net/url"
	"sync"

	"example.com/framestep/internal/host/web/site/folder"
	"example.com/framestep/internal/host/web/site/rewrite"
)

// project is the served folder.
type project struct {
	files *folder.Folder
	hide  []string
	cache *Cache
	texts sync.Map // the names of the files served so far that may hold a URL
}

func (p *project) answer(request Request, target *url.URL) Response {
	if request.Method != http.MethodGet && request.Method != http.MethodHead {
		return errorResponse(http.StatusMethodNotAllowed,
			"a folder takes no "+request.Method+"; add a route, or open the URL of the game's server")
	}
	name := fileName(target)
	content, err := p.files.Read(name)
	switch {
	case errors.Is(err, folder.ErrFolder):
		return Response{Status: http.StatusMovedPermanently, Header: http.Header{
			"Location": {(&url.URL{Scheme: target.Scheme, Host: target.Host, Path: target.Path + "/", RawQuery: target.RawQuery}).String()},
		}}
	case err != nil:
		response := refusal(err)
		if errors.Is(err, folder.ErrMissing) {
			response.Fatal = p.checkMiss(name)
		}
		return response
	}
	p.noteText(name)
	return contentResponse(request, folder.MediaType(name), content)
}

func (p *project) prepare(page *rewrite.Page, address *url.URL) ([]rewrite.Edit, error) {
	return nil, p.checkLoads(page, address)
}
