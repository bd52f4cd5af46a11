package framestep_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"example.com/framestep"
	"golang.org/x/net/websocket"
)

// serve starts a server with these pages, and with /never, /events and /socket.
func serve(t *testing.T, pages map[string]string) string {
	t.Helper()
	routes := http.NewServeMux()
	for path, html := range pages {
		routes.HandleFunc(path, func(w http.ResponseWriter, r *http.Request) {
			http.SetCookie(w, &http.Cookie{Name: "visited", Value: "yes"})
			fmt.Fprintf(w, "<!doctype html><title>%d cookies</title>%s", len(r.Cookies()), html)
		})
	}
	routes.Handle("/old", http.RedirectHandler("/game", http.StatusFound))
	routes.HandleFunc("/never", func(http.ResponseWriter, *http.Request) { <-t.Context().Done() })
	routes.HandleFunc("/events", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprint(w, "data: pushed\n\n")
		w.(http.Flusher).Flush()
		<-t.Context().Done()
	})
	routes.Handle("/socket", websocket.Handler(func(socket *websocket.Conn) { fmt.Fprint(socket, "hello") }))
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	return server.URL
}

func wantResult(t *testing.T, game *framestep.Game, code framestep.Code, want string) {
	t.Helper()
	got, err := game.Eval(code)
	check(t, err)
	if got.String() != want {
		t.Errorf("%s gave %s, want %s", code, got, want)
	}
}

func TestURLFollowsRedirectsAndKeepsCookiesToItself(t *testing.T) {
	url := serve(t, map[string]string{"/game": ""})
	game := openIn(t, pool, url+"/old")
	wantResult(t, game, "[location.pathname, document.title]", `["/game", "0 cookies"]`)
	check(t, game.Reload())
	wantResult(t, game, "document.title", "1 cookies")
	wantResult(t, openIn(t, pool, url+"/game"), "document.title", "0 cookies")

	_, err := pool.Open(t.Context(), url+"/absent", framestep.Options{})
	wantError(t, err, "404", false)
}

func TestStreamsWorkAndAreEscapes(t *testing.T) {
	game := openIn(t, pool, serve(t, map[string]string{"/game": ""})+"/game")
	wantResult(t, game, `new Promise((done) => { new WebSocket("/socket").onmessage = (event) => done(event.data) })`, "hello")
	wantResult(t, game, `new Promise((done) => { new EventSource("/events").onmessage = (event) => done(event.data) })`, "pushed")
	escapes, err := game.Events("escape")
	check(t, err)
	if len(escapes) != 2 || escapes[0].Get("name").String() != "WebSocket" || escapes[1].Get("name").String() != "EventSource" {
		t.Errorf("got the escapes %v, want WebSocket and EventSource", escapes)
	}
}

func TestALoadThatNeverEndsIsInconclusive(t *testing.T) {
	t.Parallel()
	game := openIn(t, pool, serve(t, map[string]string{"/game": `<script>setTimeout(() => fetch("/never"), 50)</script>`})+"/game")
	wantError(t, game.Step(10), "/never", true)
}

func TestAPageThatNeverLoadsIsInconclusive(t *testing.T) {
	t.Parallel()
	_, err := pool.Open(t.Context(), serve(t, map[string]string{"/game": `<script src="/never"></script>`})+"/game", framestep.Options{})
	wantError(t, err, "/never", true)
}
