package web

import (
	"context"
	"crypto/rand"
	"maps"
	"net"
	"net/http"
	"sync/atomic"

	"example.com/framestep/internal/host/web/site"
)

// largestPiped is the most bytes of a response that go through the browser's pipe. As text they must
// stay under cdp.LongestMessage.
const largestPiped = 64 << 20

// handOver gives an address on this machine from which response can be had once. Nobody can guess it,
// and it is gone once it has been used or ctx has ended.
func handOver(ctx context.Context, response site.Response) (string, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	secret := "/" + rand.Text()
	var isTaken atomic.Bool
	server := &http.Server{}
	forget := context.AfterFunc(ctx, func() { _ = server.Close() }) // nobody is left to tell
	server.Handler = http.HandlerFunc(func(out http.ResponseWriter, request *http.Request) {
		if request.URL.Path != secret || isTaken.Swap(true) {
			http.NotFound(out, request)
			return
		}
		maps.Copy(out.Header(), response.Header)
		// The page still sees its own URL, but the browser's checks see this one.
		out.Header().Set("Access-Control-Allow-Origin", request.Header.Get("Origin"))
		out.Header().Set("Access-Control-Allow-Credentials", "true")
		out.Header().Set("Access-Control-Expose-Headers", "Content-Range, Accept-Ranges, Content-Encoding")
		out.WriteHeader(response.Status)
		_, _ = out.Write(response.Body) // the page hears of a load that breaks off
		forget()
		go server.Shutdown(ctx) //nolint:errcheck // as above
	})
	go server.Serve(listener) //nolint:errcheck // it ends when it is closed
	return "http://" + listener.Addr().String() + secret, nil
}
