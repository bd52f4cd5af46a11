package site

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/framestep/internal/host/web/site/folder"
)

// route serves the URLs that start with a prefix from disk.
type route struct {
	prefix *url.URL // with no scheme, it matches both
	files  *folder.Folder
	file   string // the one file that answers every URL, or "" if the rest of the URL names it
}

// parseRoutes gives the routes with the most specific first.
func parseRoutes(paths map[string]string, page *url.URL, hide []string) ([]route, error) {
	var routes []route
	for _, text := range slices.Sorted(maps.Keys(paths)) {
		prefix, err := parseURL(text)
		if err != nil || prefix.Host == "" && !strings.HasPrefix(text, "/") {
			return nil, fmt.Errorf(`routes: %q is not a URL prefix; write "https://host/path/", "//host/path/" or "/path/"`, text)
		}
		prefix.Host = cmp.Or(strings.ToLower(prefix.Host), page.Host)
		path, err := filepath.EvalSymlinks(paths[text])
		if err != nil {
			return nil, fmt.Errorf("routes: %q leads to %s, and there is no such file or folder", text, paths[text])
		}
		added := route{prefix: prefix}
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			path, added.file = filepath.Split(path)
		}
		if added.files, err = folder.New(path, hide); err != nil {
			return nil, err
		}
		routes = append(routes, added)
	}
	slices.SortStableFunc(routes, func(a, b route) int {
		return cmp.Compare(len(pathAndQuery(b.prefix)), len(pathAndQuery(a.prefix)))
	})
	return routes, nil
}

func pathAndQuery(address *url.URL) string {
	return strings.TrimSuffix(address.Path+"?"+address.RawQuery, "?")
}

// matchRoute gives the route for target, and the part of its path that follows the prefix.
func matchRoute(routes []route, target *url.URL) (matched route, rest string, ok bool) {
	for _, candidate := range routes {
		prefix := candidate.prefix
		if prefix.Host != target.Host || prefix.Scheme != "" && prefix.Scheme != target.Scheme ||
			!strings.HasPrefix(pathAndQuery(target), pathAndQuery(prefix)) {
			continue
		}
		rest = strings.TrimPrefix(target.Path, prefix.Path)
		// The folder for /lib does not serve /library.js.
		if candidate.file != "" || rest == "" || rest[0] == '/' || strings.HasSuffix(prefix.Path, "/") {
			return candidate, rest, true
		}
	}
	return route{}, "", false
}

// answer takes any method, so that a file can stand in for a score server.
func (r route) answer(request Request, rest string, reads func(string)) Response {
	name := cmp.Or(r.file, fileName(&url.URL{Path: rest}))
	reads(filepath.Join(r.files.Path(), path.Clean("/"+name)))
	var response Response
	if request.Method == http.MethodOptions {
		response = Response{Status: http.StatusNoContent, Header: http.Header{
			"Access-Control-Allow-Methods": {request.Header.Get("Access-Control-Request-Method")},
			"Access-Control-Allow-Headers": {request.Header.Get("Access-Control-Request-Headers")},
		}}
	} else if content, err := r.files.Read(name); err != nil {
		response = refusal(fmt.Errorf("routed to %s: %w", filepath.Join(r.files.Path(), name), err))
	} else {
		response = contentResponse(request, folder.MediaType(name), content)
	}
	response.Header.Set("Access-Control-Allow-Origin", cmp.Or(request.Header.Get("Origin"), "*"))
	response.Header.Set("Access-Control-Allow-Credentials", "true")
	return response
}
