// Package web runs a page in Chromium as a host.
package web

import (
	"context"
	"errors"

	"example.com/framestep/internal/host"
)

// Options are those that only a page has. Paths are absolute.
type Options struct {
	State, Expose string
	Storage       map[string]string
	GPU           bool
	Root          string
	Routes        map[string]string
	Network       []string
	Hide          []string
}

// Pool keeps browsers running.
type Pool struct{}

// NewPool makes an empty pool.
func NewPool() *Pool { return &Pool{} }

// Open loads target.
func (p *Pool) Open(context.Context, string, host.Config, Options) (host.Host, error) {
	return nil, errors.ErrUnsupported
}

// Close ends every browser.
func (p *Pool) Close() error { return nil }

// Probe starts a browser and gives its version and path.
func Probe(context.Context) (string, error) { return "", errors.ErrUnsupported }
