// Package site answers every request that a page makes.
//
// It listens on no socket: the browser's requests are intercepted and handed to Site.Answer.
package site

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"example.com/framestep/internal/host/web/site/folder"
	"example.com/framestep/internal/host/web/site/network"
)

// Origin is where a folder is served. It is the same in every run, and browsers count it as secure.
const Origin = "http://game.localhost"

// Options are the options of open that concern requests. Paths are absolute.
type Options struct {
	Root    string            // the folder that is served; the page's own by default
	Routes  map[string]string // from a URL prefix to a file or a folder
	Hide    []string          // folders that are never served
	Network Network
	Cache   *Cache            // nil for one that is not shared
	Reads   func(path string) // is told of each file that an answer depends on, also if it is missing
}

// Network says what may leave the page's own origin and this machine.
type Network struct {
	Mode  string   // "libraries" (also ""), "all" or "none"
	Hosts []string // further hosts
}

// Request is what the browser asks for.
type Request struct {
	Method string
	URL    string
	Kind   string // the DevTools protocol's resource type, such as "Document", "Script" or "Fetch"
	Header http.Header
	Body   []byte
}

// Response is the answer to a Request. Its Body may be shared and must not be changed.
type Response struct {
	Status  int // 0 if there is no HTTP response, and the request is to fail as a network error
	Header  http.Header
	Body    []byte
	Reason  string // why it is not ok; "" if it is
	Blocked bool   // the network option forbids it
	Fatal   error  // the project cannot run
}

// Site is one opened target. Its methods are safe for concurrent use.
type Site struct {
	page    *url.URL
	project *project // nil if the target is a URL
	routes  []route
	cache   *Cache
	scripts scripts
	reads   func(path string)

	mutex   sync.Mutex
	policy  network.Policy
	landing *url.URL // the page, or where it has redirected to
}

// Open prepares to serve target: the absolute path of a folder or of an .html file, which a query may follow,
// or an http(s) URL. It fetches nothing, and a Site needs no closing.
func Open(target string, options Options) (*Site, error) {
	policy, err := network.NewPolicy(options.Network.Mode, options.Network.Hosts)
	if err != nil {
		return nil, err
	}
	s := &Site{policy: policy, cache: options.Cache, reads: options.Reads}
	if s.reads == nil {
		s.reads = func(string) {}
	}
	if s.cache == nil {
		s.cache = NewCache()
	}
	if strings.HasPrefix(target, "http://") || strings.HasPrefix(target, "https://") {
		if s.page, err = parseTargetURL(target); err == nil {
			s.policy = policy.With(s.page.Host)
		}
	} else {
		var files *folder.Folder
		if files, s.page, err = findPage(target, options); err == nil {
			s.project = newProject(files, fileName(s.page), options.Hide, s.cache, s.reads)
		}
	}
	if err != nil {
		return nil, err
	}
	s.landing = s.page
	if s.routes, err = parseRoutes(options.Routes, s.page, options.Hide); err != nil {
		return nil, err
	}
	return s, nil
}

// URL is what to navigate to.
func (s *Site) URL() string { return s.page.String() }

// Answer gives the response to request. A route comes first, then the served folder, then the network.
func (s *Site) Answer(ctx context.Context, request Request) Response {
	target, err := parseURL(request.URL)
	if err != nil {
		return Response{Reason: err.Error()}
	}
	if request.Method == "" {
		request.Method = http.MethodGet
	}
	return s.rewrite(request, target, s.fetch(ctx, request, target))
}

// fetch gives what is at target, before any rewriting.
func (s *Site) fetch(ctx context.Context, request Request, target *url.URL) Response {
	if route, rest, ok := matchRoute(s.routes, target); ok {
		return route.answer(request, rest, s.reads)
	}
	if s.serves(target) {
		return s.project.answer(request, target)
	}
	return s.fetchRemote(ctx, request, target)
}

// serves reports whether target is in the served folder.
func (s *Site) serves(target *url.URL) bool {
	return s.project != nil && sameOrigin(target, s.page)
}

// DirectHosts are Chromium's proxy-bypass rules for the hosts that sockets and streams may reach.
func (s *Site) DirectHosts() []string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.policy.BypassRules()
}

// Allows reports whether the page may reach address, and if not, which option would allow it.
func (s *Site) Allows(address string) (ok bool, reason string) {
	target, err := parseURL(address)
	if err != nil {
		return false, err.Error()
	}
	if _, _, routed := matchRoute(s.routes, target); routed || target.Host == "" {
		return true, ""
	}
	access, reason := s.access(target)
	return access != network.Blocked, reason
}

// Name gives address as events show it: for the page's own origin the decoded path relative to the root,
// without a query, and else address itself.
func (s *Site) Name(address string) string {
	target, err := parseURL(address)
	if err != nil || !sameOrigin(target, s.page) {
		return address
	}
	return fileName(target)
}

func fileName(target *url.URL) string {
	name := strings.TrimPrefix(target.Path, "/")
	if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	return name
}

func sameOrigin(a, b *url.URL) bool {
	return a.Scheme == b.Scheme && a.Host == b.Host
}

// parseURL also takes a % that starts no escape, which browsers send as it is.
func parseURL(address string) (*url.URL, error) {
	if parsed, err := url.Parse(address); err == nil {
		return parsed, nil
	}
	var escaped strings.Builder
	for index := range len(address) {
		escaped.WriteByte(address[index])
		if address[index] == '%' {
			if _, err := url.PathUnescape(address[index:min(index+3, len(address))]); err != nil {
				escaped.WriteString("25")
			}
		}
	}
	return url.Parse(escaped.String())
}

func parseTargetURL(target string) (*url.URL, error) {
	page, err := parseURL(target)
	if err != nil || page.Hostname() == "" {
		return nil, fmt.Errorf("%s is not a URL such as http://localhost:5173/", target)
	}
	// The browser names its requests in this form.
	page.Host = strings.TrimSuffix(strings.ToLower(page.Host), map[string]string{"http": ":80", "https": ":443"}[page.Scheme])
	if page.Path == "" {
		page.Path = "/"
	}
	return page, nil
}
