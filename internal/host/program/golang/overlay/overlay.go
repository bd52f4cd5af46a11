// Package overlay assembles the files that the go command sees in place of those on disk.
package overlay

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"

	"example.com/framestep/internal/system/atomicfile"
)

// Overlay is a set of replaced or added files. Their contents are kept in a store, by their hashes.
type Overlay struct {
	store   string
	Replace map[string]string // as the flag -overlay of the go command takes it
}

// New makes an empty overlay. Any number of processes may share the folder store.
func New(store string) *Overlay { return &Overlay{store, map[string]string{}} }

// Put makes the go command find content at path.
func (o *Overlay) Put(path string, content []byte) (err error) {
	o.Replace[path], err = o.Keep(content, filepath.Ext(path))
	return err
}

// Add is like Put for a Go file that is not on disk. It may use the language of today in an old module.
func (o *Overlay) Add(path string, source []byte) error {
	const buildLine, today = "//go:build ", "go1.26"
	if rest, isConstrained := bytes.CutPrefix(source, []byte(buildLine)); isConstrained {
		constraint, rest, _ := bytes.Cut(rest, []byte("\n"))
		return o.Put(path, fmt.Appendf(nil, "%s%s && (%s)\n%s", buildLine, today, bytes.TrimSpace(constraint), rest))
	}
	return o.Put(path, fmt.Appendf(nil, "%s%s\n\n%s", buildLine, today, source))
}

// Keep gives the path of a file in the store that has content.
func (o *Overlay) Keep(content []byte, extension string) (string, error) {
	kept := filepath.Join(o.store, fmt.Sprintf("%.16x%s", sha256.Sum256(content), extension))
	if _, err := os.Stat(kept); err == nil {
		return kept, nil
	}
	return kept, atomicfile.Write(kept, content)
}

// Save gives the file for the flag -overlay.
func (o *Overlay) Save() (string, error) {
	text, _ := json.Marshal(o) // strings always have a JSON form
	return o.Keep(text, ".json")
}

// Remember adds the files that fill puts into an overlay. They must follow from inputs, since fill
// is called only if the store has not seen those before.
func (o *Overlay) Remember(inputs any, fill func(*Overlay) error) error {
	part := New(o.store)
	memo := filepath.Join(o.store, fmt.Sprintf("%.16x.memo", sha256.Sum256(fmt.Appendf(nil, "%q", inputs))))
	if text, err := os.ReadFile(memo); err != nil || json.Unmarshal(text, part) != nil || !part.isStored() {
		if err := fill(part); err != nil {
			return err
		}
		text, _ = json.Marshal(part) // strings always have a JSON form
		if err := atomicfile.Write(memo, text); err != nil {
			return err
		}
	}
	maps.Copy(o.Replace, part.Replace)
	return nil
}

func (o *Overlay) isStored() bool {
	for _, kept := range o.Replace {
		if _, err := os.Stat(kept); err != nil {
			return false
		}
	}
	return true
}
