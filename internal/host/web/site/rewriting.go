package site

import (
	"bytes"
	_ "embed"
	"mime"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/evanw/esbuild/pkg/api"

	"example.com/framestep/internal/host/web/site/rewrite"
	"example.com/framestep/internal/system/textfile"
)

//go:embed hotreload.js
var hotReloadSource string

// hotReloadTag is hotreload.js as a script on one line.
var hotReloadTag = sync.OnceValue(func() string {
	code := api.Transform(hotReloadSource, api.TransformOptions{MinifyWhitespace: true}).Code
	return "<script>" + string(bytes.TrimSpace(code)) + "</script>"
})

// rewrite edits a page or a script that the browser is about to run. One that the game fetches as data
// stays as it is.
func (s *Site) rewrite(request Request, target *url.URL, response Response) Response {
	if response.Status != http.StatusOK || request.Method == http.MethodHead || isData(request) {
		return response
	}
	mediaType, parameters, _ := mime.ParseMediaType(response.Header.Get("Content-Type"))
	var shifts rewrite.Shifts
	switch {
	case mediaType == "text/html" && request.Kind != "Script":
		response.Body = withoutUTF16(response.Body)
		page := rewrite.Parse(response.Body)
		// Scripts and style sheets take the page's encoding. A byte order mark overrides this header.
		if parameters["charset"] == "" && !page.HasCharset && utf8.Valid(response.Body) {
			response.Header.Set("Content-Type", "text/html; charset=utf-8")
		}
		edits, err := s.pageEdits(page, target)
		if err != nil {
			return fatal(err)
		}
		response.Body, shifts = page.Render(edits...)
		s.scripts.note(request.URL, shifts, "")
	case request.Kind == "Script" || strings.HasSuffix(mediaType, "script"):
		response.Body = withoutUTF16(response.Body)
		mapURL := sourceMapURL(response)
		response.Body, shifts = rewrite.Apply(response.Body, s.cache.importEdits(response.Body))
		s.scripts.note(request.URL, shifts, mapURL)
	default:
		return response
	}
	response.Header.Del("Content-Security-Policy")
	response.Header.Del("Content-Security-Policy-Report-Only")
	response.Header.Del("Integrity-Policy")
	response.Header.Set("Content-Length", strconv.Itoa(len(response.Body)))
	return response
}

// withoutUTF16 gives a file that can be edited as bytes. It keeps a byte order mark, which overrides every other word on its encoding.
func withoutUTF16(file []byte) []byte {
	if !bytes.HasPrefix(file, []byte("\xff\xfe")) && !bytes.HasPrefix(file, []byte("\xfe\xff")) {
		return file
	}
	return append([]byte("\ufeff"), textfile.Decode(file)...)
}

func (s *Site) pageEdits(page *rewrite.Page, target *url.URL) ([]rewrite.Edit, error) {
	if s.serves(target) {
		return s.project.prepare(page, target)
	}
	if s.project != nil {
		return nil, nil
	}
	return []rewrite.Edit{{Start: page.Start, End: page.Start, Text: hotReloadTag()}}, nil
}

// isData reports whether the browser hands the response to the game or to a decoder, and does not run it.
func isData(request Request) bool {
	switch request.Kind {
	case "Document", "Script", "Other", "": // a worker's script is of the kind Other
		return false
	}
	return true
}
