package site

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/zeebo/xxh3"

	"example.com/framestep/internal/host/web/site/bundle"
	"example.com/framestep/internal/host/web/site/memo"
	"example.com/framestep/internal/host/web/site/network"
	"example.com/framestep/internal/host/web/site/rewrite"
)

const (
	editBudget   = 1 << 20
	bundleBudget = 24 << 20
)

// Cache holds the work that the games of one run share. It is bounded, never gives what an edit has made
// stale, and is safe for concurrent use.
type Cache struct {
	client  *network.Client
	edits   *memo.Table[scriptEdits]
	bundles *memo.Table[*bundle.Bundle]
}

// NewCache gives an empty cache. Libraries from CDNs are kept on disk, in the user's cache folder.
func NewCache() *Cache {
	store := ""
	if directory, err := os.UserCacheDir(); err == nil {
		store = filepath.Join(directory, "framestep", "libraries")
	}
	return &Cache{
		client:  network.NewClient(store),
		edits:   memo.New[scriptEdits](editBudget),
		bundles: memo.New[*bundle.Bundle](bundleBudget),
	}
}

func (c *Cache) bundle(entry bundle.Entry, hide []string) (*bundle.Bundle, error) {
	key := fmt.Sprintf("%q", []any{entry.Files.Path(), hide, entry.Home, entry.Name, entry.Scripts, entry.Mapped})
	return c.bundles.Get(key, func() (*bundle.Bundle, error) { return bundle.Build(entry) })
}

// scriptEdits are kept under a hash of their script, so they never go stale.
type scriptEdits []rewrite.Edit

func (e scriptEdits) Size() int { return 32 * len(e) }
func (scriptEdits) Fresh() bool { return true }

func (c *Cache) importEdits(source []byte) []rewrite.Edit {
	hash := xxh3.Hash128(source).Bytes()
	edits, _ := c.edits.Get(string(hash[:]), func() (scriptEdits, error) { return rewrite.Imports(source), nil })
	return edits
}
