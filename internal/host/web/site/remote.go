package site

import (
	"context"
	"fmt"
	"net/http"
	"net/url"

	"example.com/framestep/internal/host/web/site/network"
	"example.com/framestep/internal/verdict"
)

func (s *Site) access(target *url.URL) (network.Access, string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.policy.Access(target)
}

// fetchRemote answers a request that neither a route nor the served folder takes.
func (s *Site) fetchRemote(ctx context.Context, request Request, target *url.URL) Response {
	access, reason := s.access(target)
	if access == network.Blocked {
		return Response{Blocked: true, Reason: reason}
	}
	if access == network.Cached && (request.Method == http.MethodGet || request.Method == http.MethodHead) {
		return s.fetchLibrary(ctx, request, target)
	}

	reply, err := s.cache.client.Fetch(ctx, request.Method, target.String(), request.Header, request.Body)
	isPage := request.Kind == "Document" && s.isLanding(target)
	if err != nil {
		response := Response{Reason: err.Error()}
		if isPage {
			response.Fatal = verdict.Inconclusivef("cannot load %s: %w.\nStart its server, or open the game's folder", target, err)
		}
		return response
	}
	response := Response{Status: reply.Status, Header: reply.Header, Body: reply.Body, Reason: statusReason(reply.Status)}
	if isPage {
		s.followRedirect(target, reply.Header.Get("Location"))
		if response.Reason != "" {
			response.Fatal = fmt.Errorf("there is no game at %s: its server answers %s", target, response.Reason)
		}
	}
	return response
}

func (s *Site) fetchLibrary(ctx context.Context, request Request, target *url.URL) Response {
	reply, err := s.cache.client.FetchOnce(ctx, target.String(), request.Header.Get("User-Agent"))
	if err != nil {
		return Response{Reason: fmt.Sprintf(`%v; it is not in the cache yet, so go online once, or serve it from disk with routes: { "//%s/": "./folder" }`,
			err, target.Host)}
	}
	if reply.Status != http.StatusOK {
		return Response{Status: reply.Status, Header: reply.Header, Body: reply.Body, Reason: statusReason(reply.Status)}
	}
	response := contentResponse(request, reply.Header.Get("Content-Type"), reply.Body)
	response.Header.Set("Access-Control-Allow-Origin", "*")
	return response
}

func (s *Site) isLanding(target *url.URL) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return sameOrigin(target, s.landing) && pathAndQuery(target) == pathAndQuery(s.landing)
}

// followRedirect allows the host that the target sends the browser on to, such as its www or https twin.
func (s *Site) followRedirect(from *url.URL, location string) {
	next, err := from.Parse(location)
	if location == "" || err != nil {
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.landing, s.policy = next, s.policy.With(next.Host)
}
