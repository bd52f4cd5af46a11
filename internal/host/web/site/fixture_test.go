package site

import (
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// tree holds the content of files by name. Content that starts with "-> " makes a link.
type tree map[string]string

func (files tree) write(t *testing.T) string {
	t.Helper()
	directory, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	files.writeTo(t, directory)
	return directory
}

func (files tree) writeTo(t *testing.T, directory string) {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(directory, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			must(t, os.Symlink(strings.ReplaceAll(target, "$TOP", directory), path))
		} else {
			must(t, os.WriteFile(path, []byte(content), 0o644))
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, target string, options Options) *Site {
	t.Helper()
	s, err := Open(target, options)
	must(t, err)
	return s
}

// get asks for address, which is taken from the served folder if it starts with a slash.
func get(t *testing.T, s *Site, kind, address string) Response {
	if strings.HasPrefix(address, "/") {
		address = Origin + address
	}
	return s.Answer(t.Context(), Request{Method: http.MethodGet, URL: address, Kind: kind})
}

var moduleTag = regexp.MustCompile(`<script type="module" src="([^"]*` + bundleQuery + `)"`)

// loadPage gives the page's bundle and its URL, or "" if the page has none.
func loadPage(t *testing.T, s *Site) (code, address string, fatal error) {
	page := get(t, s, "Document", s.URL())
	match := moduleTag.FindSubmatch(page.Body)
	if match == nil {
		return "", "", page.Fatal
	}
	return string(get(t, s, "Script", string(match[1])).Body), string(match[1]), nil
}

func wantParts(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("want %q in:\n%s", part, got)
		}
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want one with %q", parts)
	}
	wantParts(t, err.Error(), parts...)
}
