package site

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"net/http"
	"net/url"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/go-sourcemap/sourcemap"

	"example.com/framestep/internal/host/web/site/rewrite"
)

const (
	sourceMapTimeout = 5 * time.Second
	// inlineMap stands for a map inside its script. One can run to many megabytes and few are ever read, so
	// the script is fetched again when it is wanted.
	inlineMap = "data:"
)

// scripts remembers how to get from each script that was served to its source.
type scripts struct {
	byURL sync.Map // of *script
}

type script struct {
	shifts rewrite.Shifts
	mapURL string // see sourceMapURL

	load      sync.Once
	sourceMap *sourcemap.Consumer // nil if it cannot be had
	base      *url.URL            // what its sources are relative to
}

func (s *scripts) note(address string, shifts rewrite.Shifts, mapURL string) {
	address, _, _ = strings.Cut(address, "#")
	if len(shifts) > 0 || mapURL != "" {
		s.byURL.Store(address, &script{shifts: shifts, mapURL: mapURL})
	}
}

// sourceMapURL gives where the source map of a script is, or inlineMap, or "".
func sourceMapURL(response Response) string {
	if header := cmp.Or(response.Header.Get("SourceMap"), response.Header.Get("X-SourceMap")); header != "" {
		return header
	}
	named := sourceMapComment(response.Body)
	if bytes.HasPrefix(named, []byte(inlineMap)) {
		return inlineMap
	}
	return string(named)
}

func sourceMapComment(code []byte) []byte {
	const start = "//# sourceMappingURL="
	last := bytes.LastIndex(code, []byte(start))
	if last < 0 {
		return nil
	}
	named, _, _ := bytes.Cut(code[last+len(start):], []byte("\n"))
	return bytes.TrimSpace(named)
}

// Locate gives the place in the source behind a stack frame. Lines and columns count from 1, as in a stack
// trace, and the file is as Name gives it. With no source map, the place is in the script itself.
func (s *Site) Locate(address string, line, column int) (file string, sourceLine, sourceColumn int) {
	address, _, _ = strings.Cut(address, "#")
	noted, ok := s.scripts.byURL.Load(address)
	if !ok {
		return s.Name(address), line, column
	}
	served := noted.(*script)
	column = served.shifts.Column(line, column)
	served.load.Do(func() { s.loadSourceMap(served, address) })
	if served.sourceMap != nil {
		if source, _, sourceLine, sourceColumn, ok := served.sourceMap.Source(line, max(column-1, 0)); ok && source != "" {
			return s.sourceName(served.base, source), sourceLine, sourceColumn + 1
		}
	}
	return s.Name(address), line, column
}

func (s *Site) sourceName(base *url.URL, source string) string {
	reference, err := parseURL(source)
	switch {
	case err != nil:
		return source
	case reference.Scheme == "webpack":
		return strings.TrimPrefix(strings.TrimPrefix(reference.Path, "/"), "./")
	case !reference.IsAbs() && s.serves(base):
		// A URL cannot climb above the root, where a built folder's sources often are.
		return strings.TrimPrefix(path.Join(path.Dir(fileName(base)), reference.Path), "/")
	default:
		return s.Name(base.ResolveReference(reference).String())
	}
}

func (s *Site) loadSourceMap(served *script, address string) {
	base, err := parseURL(address)
	if err == nil && served.mapURL != inlineMap {
		base, err = base.Parse(served.mapURL)
	}
	if err != nil || served.mapURL == "" {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), sourceMapTimeout)
	defer cancel()
	content := s.fetch(ctx, Request{Method: http.MethodGet, URL: base.String(), Kind: "Fetch"}, base).Body
	if served.mapURL == inlineMap {
		_, encoded, _ := bytes.Cut(sourceMapComment(content), []byte(";base64,"))
		content, _ = base64.StdEncoding.AppendDecode(nil, encoded)
	}
	// Published scripts often name a map that was not published with them.
	if parsed, err := sourcemap.Parse("", content); err == nil {
		served.sourceMap, served.base = parsed, base
	}
}
