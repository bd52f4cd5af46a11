package site

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"example.com/framestep/internal/verdict"
)

// fakeInternet gives caches whose every connection, to whatever host, goes to handler. They share one store.
func fakeInternet(t *testing.T, handler http.HandlerFunc) func() *Cache {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	store := t.TempDir()
	return func() *Cache {
		cache := NewCache()
		cache.client.Store = store
		cache.client.Transport = &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) {
			return net.Dial("tcp", server.Listener.Addr().String())
		}}
		return cache
	}
}

func TestNetworkOption(t *testing.T) {
	newCache := fakeInternet(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "fetched") })
	game := tree{"index.html": ""}.write(t)
	for _, tc := range []struct {
		network    Network
		url, block string
	}{
		{Network{}, "http://unpkg.com/lib.js", ""},
		{Network{}, "http://ads.test/a.js", `network: ["ads.test"]`},
		{Network{}, "http://unpkg.com.ads.test/a.js", "blocked"},
		{Network{Mode: "all"}, "http://ads.test/a.js", ""},
		{Network{Hosts: []string{"scores.test"}}, "http://scores.test:8080/", ""},
		{Network{Hosts: []string{"scores.test:81"}}, "http://scores.test/", "blocked"},
		{Network{Hosts: []string{"*.scores.test"}}, "http://eu.scores.test/", ""},
		{Network{Mode: "none"}, "http://unpkg.com/lib.js", "--offline"},
		{Network{Mode: "none", Hosts: []string{"scores.test"}}, "http://scores.test/", "--offline"},
		{Network{Mode: "none"}, "http://localhost:3000/", ""},
	} {
		t.Run(fmt.Sprint(tc.network, tc.url), func(t *testing.T) {
			s := open(t, game, Options{Network: tc.network, Cache: newCache()})
			got := get(t, s, "Fetch", tc.url)
			allowed, _ := s.Allows(tc.url)
			if want := tc.block == ""; allowed != want || got.Blocked == want || (string(got.Body) == "fetched") != want {
				t.Errorf("allowed %t, blocked %t, body %q; want it allowed: %t", allowed, got.Blocked, got.Body, want)
			}
			wantParts(t, got.Reason, tc.block)
		})
	}
	_, err := Open(game, Options{Network: Network{Mode: "non"}})
	wantError(t, err, `Did you mean "none"?`)
}

func TestLibrariesAreFetchedOnceUnlessTheyFail(t *testing.T) {
	var fetches atomic.Int32
	newCache := fakeInternet(t, func(w http.ResponseWriter, _ *http.Request) {
		if fetches.Add(1) == 1 {
			w.WriteHeader(http.StatusBadGateway)
		}
		fmt.Fprint(w, "library\ncode")
	})
	game := tree{"index.html": ""}.write(t)
	for run, wantStatus := range []int{502, 200, 200, 200} {
		got := get(t, open(t, game, Options{Cache: newCache()}), "Script", "http://unpkg.com/lib.js")
		if got.Status != wantStatus || string(got.Body) != "library\ncode" {
			t.Errorf("run %d: got %d %q", run, got.Status, got.Body)
		}
	}
	if fetches.Load() != 2 {
		t.Errorf("%d fetches, want 2", fetches.Load())
	}
}

func TestURLTarget(t *testing.T) {
	newCache := fakeInternet(t, func(w http.ResponseWriter, request *http.Request) {
		switch request.Host + request.URL.Path {
		case "game.test/":
			http.Redirect(w, request, "http://www.game.test/", http.StatusFound)
		case "www.game.test/":
			w.Header().Set("Content-Security-Policy", "script-src 'self'")
			fmt.Fprint(w, `<html><script async src="a.js"></script>`)
		case "game.test/echo":
			_, _ = io.Copy(w, request.Body)
		default:
			http.NotFound(w, request)
		}
	})
	s := open(t, "http://Game.test:80", Options{Network: Network{Mode: "none"}, Cache: newCache()})
	redirect := get(t, s, "Document", s.URL())
	page := get(t, s, "Document", redirect.Header.Get("Location"))
	wantParts(t, string(page.Body), "vite-hmr", `</script><script defer src="a.js">`)
	if policy := page.Header.Get("Content-Security-Policy"); redirect.Status != http.StatusFound || policy != "" {
		t.Errorf("the first answer is %d, and the page's policy %q", redirect.Status, policy)
	}
	echo := s.Answer(t.Context(), Request{Method: http.MethodPost, URL: "http://game.test/echo", Kind: "XHR", Body: []byte("score")})
	wantParts(t, string(echo.Body), "score")

	s = open(t, "http://game.test/none", Options{Cache: newCache()})
	wantError(t, get(t, s, "Document", s.URL()).Fatal, "there is no game at http://game.test/none", "404")
}

func TestServerThatNeverAnswers(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	newCache := fakeInternet(t, func(_ http.ResponseWriter, request *http.Request) {
		cancel()
		<-request.Context().Done()
	})
	s := open(t, "http://game.test/", Options{Cache: newCache()})
	got := s.Answer(ctx, Request{URL: s.URL(), Kind: "Document"})
	if got.Status != 0 || !errors.Is(got.Fatal, verdict.ErrInconclusive) {
		t.Errorf("got status %d and the error %v, want none and an inconclusive one", got.Status, got.Fatal)
	}
}

func TestLocateThroughAServersSourceMap(t *testing.T) {
	// It maps the first two lines of a script to the third and fourth of ../src/main.ts.
	const sourceMap = `{"version": 3, "sources": ["../src/main.ts"], "mappings": "AAEA;AACA"}`
	files := map[string]string{
		"/js/inline.js":     "a()\nb()\n//# sourceMappingURL=data:application/json;base64," + base64.StdEncoding.EncodeToString([]byte(sourceMap)),
		"/js/linked.js":     "a()\nb()\n//# sourceMappingURL=linked.js.map\n",
		"/js/linked.js.map": sourceMap,
		"/js/lost.js":       "a()\nb()\n//# sourceMappingURL=lost.js.map\n",
	}
	newCache := fakeInternet(t, func(w http.ResponseWriter, request *http.Request) { fmt.Fprint(w, files[request.URL.Path]) })
	s := open(t, "http://game.test/", Options{Cache: newCache()})
	for script, want := range map[string]string{"inline": "src/main.ts:4", "linked": "src/main.ts:4", "lost": "js/lost.js:2"} {
		address := "http://game.test/js/" + script + ".js"
		get(t, s, "Script", address)
		if file, line, _ := s.Locate(address, 2, 1); fmt.Sprintf("%s:%d", file, line) != want {
			t.Errorf("line 2 of %s.js is at %s:%d, want %s", script, file, line, want)
		}
	}
}
