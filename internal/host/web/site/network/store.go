package network

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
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

// save renames a finished file into place, so that other processes never read half of one.
func save(path string, reply Reply) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), "partial-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	headErr := json.NewEncoder(file).Encode(reply)
	_, bodyErr := file.Write(reply.Body)
	if err := errors.Join(headErr, bodyErr, file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
