package html

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"example.com/framestep/internal/suite/results"
)

// longestPreview is how many bytes of a text file the page shows.
const longestPreview = 16 << 10

// kinds has the files that the page shows as they are, by extension.
var kinds = map[string]string{
	".png": "picture", ".jpg": "picture", ".jpeg": "picture", ".gif": "picture", ".webp": "picture", ".webm": "video", ".mp4": "video",
}

// file is one of a test's media.
type file struct {
	Name string `json:"name"` // in the test's media folder
	// Kind is "picture", "video", "text", "other" or "missing".
	Kind  string `json:"kind"`
	URL   string `json:"url,omitzero"`
	Bytes int64  `json:"bytes"`
	Text  string `json:"text,omitzero"` // its start
	IsCut bool   `json:"isCut,omitzero"`
}

// copyMedia gives the copies numbers for names, and extensions under which no browser runs them.
func (s site) copyMedia(test int, paths []string) (files []file, err error) {
	for i, from := range paths {
		copied, extension := inspect(from)
		if copied.Kind != "missing" {
			copied.URL = fmt.Sprintf("media/%d-%d%s", test, i, extension)
			if err := results.Copy(from, filepath.Join(s.dir, copied.URL)); err != nil {
				return nil, err
			}
		}
		files = append(files, copied)
	}
	return files, nil
}

// inspect takes a file for missing unless it is a plain one in the folder of a run.
func inspect(from string) (found file, extension string) {
	below := results.Below(from)
	parts := strings.SplitN(below, "/", 3) // the folders of the play file and of the test, and the name
	found = file{Name: parts[len(parts)-1], Kind: "missing"}
	if below == "" {
		return file{Name: path.Base(from), Kind: "missing"}, ""
	}
	opened, err := os.OpenInRoot(strings.TrimSuffix(from, below), below)
	if err != nil {
		return found, ""
	}
	defer opened.Close()
	info, err := os.Lstat(from)
	if err != nil || !info.Mode().IsRegular() {
		return found, ""
	}
	found.Bytes, extension = info.Size(), strings.ToLower(path.Ext(from))
	if found.Kind = kinds[extension]; found.Kind != "" {
		return found, extension
	}
	start, _ := io.ReadAll(io.LimitReader(opened, longestPreview)) // copying it names the trouble
	text := bytes.ToValidUTF8(start, nil)
	if len(start)-len(text) >= utf8.UTFMax || bytes.IndexByte(text, 0) >= 0 {
		found.Kind = "other"
		return found, ".bin"
	}
	found.Kind, found.Text, found.IsCut = "text", string(text), found.Bytes > longestPreview
	return found, ".txt"
}
