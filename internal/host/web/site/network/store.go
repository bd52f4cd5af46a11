package network

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"

	"example.com/framestep/internal/system/atomicfile"
)

// FetchOnce gives the kept response for a library, or else fetches it and keeps it if it is a success or a
// redirect. Only the user agent is sent along, by which font services choose a format.
func (c *Client) FetchOnce(ctx context.Context, target, userAgent string) (Reply, error) {
	path := filepath.Join(c.Store, fmt.Sprintf("%x", sha256.Sum256([]byte(target))))
	if c.Store != "" {
		if reply, err := load(path); err == nil {
			return reply, nil
		}
	}
	reply, err := c.Fetch(ctx, http.MethodGet, target, http.Header{"User-Agent": {userAgent}}, nil)
	if err != nil {
		return Reply{}, err
	}
	// The other headers hold dates and ids, which would make the first run differ from later ones.
	header := http.Header{"Access-Control-Allow-Origin": {"*"}}
	for _, name := range []string{"Content-Type", "Location"} {
		if values, ok := reply.Header[name]; ok {
			header[name] = values
		}
	}
	reply.Header = header
	if c.Store != "" && reply.Status < http.StatusBadRequest {
		_ = save(path, reply) // a cache that cannot be written only costs another fetch
	}
	return reply, nil
}

// A kept response is one line of JSON, then its body.
func load(path string) (reply Reply, err error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return Reply{}, err
	}
	head, body, _ := bytes.Cut(content, []byte("\n"))
	reply.Body = body
	err = json.Unmarshal(head, &reply)
	return reply, err
}

func save(path string, reply Reply) error {
	head, err := json.Marshal(reply)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, slices.Concat(head, []byte("\n"), reply.Body))
}
