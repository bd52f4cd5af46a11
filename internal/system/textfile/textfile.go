// Package textfile reads text as editors and shells save it.
package textfile

import (
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode drops a byte order mark, and turns UTF-16 that has one into UTF-8. Other bytes stay as they are.
func Decode(saved []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), saved) // what is malformed is replaced
	return text
}

// Read gives the decoded content of a file.
func Read(path string) ([]byte, error) {
	saved, err := os.ReadFile(path)
	return Decode(saved), err
}

// NewReader decodes a stream.
func NewReader(saved io.Reader) io.Reader {
	return transform.NewReader(saved, unicode.BOMOverride(transform.Nop))
}
