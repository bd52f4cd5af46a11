package network

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const largestBody = 256 << 20

// Reply is a whole HTTP response, with its body decoded.
type Reply struct {
	Status int
	Header http.Header
	Body   []byte `json:"-"`
}

// Client fetches URLs. It follows no redirect and keeps no cookie, since the browser does both.
type Client struct {
	// Transport makes each request.
	Transport http.RoundTripper
	// Store is the folder that keeps libraries, or "" to keep none.
	Store string
}

// NewClient gives a client that keeps libraries in store.
func NewClient(store string) *Client {
	dialer := &net.Dialer{Timeout: 10 * time.Second}
	return &Client{Store: store, Transport: &http.Transport{
		Proxy: func(request *http.Request) (*url.URL, error) {
			if isThisMachine(request.URL.Hostname()) {
				return nil, nil
			}
			return http.ProxyFromEnvironment(request)
		},
		DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			// Browsers take every name under .localhost for this machine, and resolvers may not.
			if name, port, err := net.SplitHostPort(address); err == nil && strings.HasSuffix(name, ".localhost") {
				address = net.JoinHostPort("localhost", port)
			}
			return dialer.DialContext(ctx, network, address)
		},
		ForceAttemptHTTP2:   true,
		MaxIdleConnsPerHost: 8,
		IdleConnTimeout:     30 * time.Second,
		TLSHandshakeTimeout: 10 * time.Second,
	}}
}

// Fetch makes one request and reads all of its response.
func (c *Client) Fetch(ctx context.Context, method, target string, header http.Header, body []byte) (Reply, error) {
	request, err := http.NewRequestWithContext(ctx, method, target, bytes.NewReader(body))
	if err != nil {
		return Reply{}, err
	}
	if header != nil {
		request.Header = header.Clone()
	}
	// A script must come whole and in an encoding that Go reads, since it is about to be edited.
	for _, name := range []string{"Accept-Encoding", "If-None-Match", "If-Modified-Since"} {
		request.Header.Del(name)
	}
	response, err := c.Transport.RoundTrip(request)
	if err != nil {
		return Reply{}, err
	}
	defer response.Body.Close()
	content := bytes.NewBuffer(make([]byte, 0, min(response.ContentLength, largestBody)+1+bytes.MinRead))
	if _, err := content.ReadFrom(io.LimitReader(response.Body, largestBody+1)); err != nil {
		return Reply{}, err
	}
	if content.Len() > largestBody {
		return Reply{}, fmt.Errorf("the response is larger than %d MB", largestBody>>20)
	}
	for _, name := range []string{"Connection", "Keep-Alive", "Alt-Svc"} {
		response.Header.Del(name)
	}
	return Reply{response.StatusCode, response.Header, content.Bytes()}, nil
}
