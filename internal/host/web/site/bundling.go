package site

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"example.com/framestep/internal/host/web/site/bundle"
	"example.com/framestep/internal/host/web/site/folder"
	"example.com/framestep/internal/host/web/site/rewrite"
)

// The queries under which a file's URL gives the bundle that was made for it, and that bundle's source map.
const (
	bundleQuery    = "framestep-bundle"
	sourceMapQuery = "framestep-source-map"
)

// prepare gives the edits that make page load its modules as one bundle, if they need one. The bundle takes
// the place of the last of them, so that they share what they import.
func (p *project) prepare(page *rewrite.Page, address *url.URL) ([]rewrite.Edit, error) {
	if err := p.checkLoads(page, address); err != nil {
		return nil, err
	}
	p.mutex.Lock()
	p.mapped = slices.Compact(slices.Sorted(slices.Values(slices.Concat(p.mapped, page.Mapped))))
	p.mutex.Unlock()

	modules, scripts := p.ownModules(page, address)
	if len(scripts) == 0 {
		return nil, nil
	}
	name := scripts[len(scripts)-1].Name
	built, err := p.build(name, scripts)
	if err != nil || built.Code == nil {
		return nil, err
	}
	var edits []rewrite.Edit
	for _, module := range modules[:len(modules)-1] {
		edits = append(edits, module.Replace(""))
	}
	return append(edits, modules[len(modules)-1].Replace(Origin+ownURL(name, bundleQuery))), nil
}

// ownModules gives the module scripts of page that are inline or in the served folder.
func (p *project) ownModules(page *rewrite.Page, address *url.URL) (modules []rewrite.Module, scripts []bundle.Script) {
	base, err := address.Parse(page.Base)
	if err != nil {
		base = address
	}
	for _, module := range page.Modules {
		script, source := bundle.Script{Text: module.Text}, address
		if module.Src != "" {
			reference, err := parseURL(module.Src)
			if err != nil {
				continue
			}
			script, source = bundle.Script{}, base.ResolveReference(reference)
		} else if strings.TrimSpace(module.Text) == "" {
			continue
		}
		if script.Name, err = p.find(fileName(source)); err == nil && sameOrigin(source, address) {
			modules, scripts = append(modules, module), append(scripts, script)
		}
	}
	return modules, scripts
}

// bundleOnRequest answers for a module that no page named: a worker, or one that a classic script imports.
func (p *project) bundleOnRequest(request Request, name string, content []byte) (Response, bool) {
	p.mutex.Lock()
	// A page with an import map is written to run with no bundler, and its libraries are slow to scan.
	native := p.native[name] || len(p.mapped) > 0 && len(p.bundles) == 0 && !bundle.NeedsCompiling(name)
	p.mutex.Unlock()
	if native || isData(request) || request.Kind == "Document" ||
		!bundle.NeedsCompiling(name) && (folder.MediaType(name) != "text/javascript" || !bundle.MayNeed(content)) {
		return Response{}, false
	}
	built, err := p.build(name, []bundle.Script{{Name: name}})
	if err != nil {
		return fatal(err), true
	}
	return bundleResponse(request, name, built), built.Code != nil
}

func (p *project) build(name string, scripts []bundle.Script) (*bundle.Bundle, error) {
	p.mutex.Lock()
	entry := bundle.Entry{Files: p.files, Home: p.home, Origin: Origin, Name: name, Scripts: scripts, Mapped: p.mapped}
	p.mutex.Unlock()
	built, err := p.cache.bundle(entry, p.hide)
	if err != nil {
		return nil, err
	}
	for path := range built.Inputs() {
		p.reads(path)
	}

	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, module := range built.Native {
		p.native[module] = true
	}
	if built.Code != nil {
		p.bundles[name] = built
		maps.Copy(p.packages, built.Packages)
	}
	return built, nil
}

// answerWithBundle answers a request for a bundle that has been made, or for its source map.
func (p *project) answerWithBundle(request Request, name, query string) (Response, bool) {
	p.mutex.Lock()
	built := p.bundles[name]
	p.mutex.Unlock()
	switch {
	case built != nil && query == bundleQuery:
		return bundleResponse(request, name, built), true
	case built != nil && query == sourceMapQuery:
		return contentResponse(request, "application/json", built.SourceMap), true
	default:
		return Response{}, false
	}
}

func bundleResponse(request Request, name string, built *bundle.Bundle) Response {
	response := contentResponse(request, "text/javascript; charset=utf-8", built.Code)
	response.Header.Set("SourceMap", ownURL(name, sourceMapQuery))
	return response
}

func ownURL(name, query string) string {
	return (&url.URL{Path: "/" + name, RawQuery: query}).String()
}
