// Package web runs a page in Chromium as a host.
package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/host/web/chromium"
	"example.com/framestep/internal/host/web/site"
)

// Options are those that only a page has. Paths are absolute.
type Options struct {
	State, Expose string
	Storage       map[string]string
	GPU           bool
	Touchscreen   bool
	Root          string
	Routes        map[string]string
	Network       []string // a mode of site.Network, or hosts
	Hide          []string
	Reads         func(path string)
}

// Pool holds what the pages of one run share. It is safe for concurrent use.
type Pool struct {
	browsers chromium.Pool
	cache    *site.Cache
	spares   spares
}

// NewPool makes an empty pool.
func NewPool() *Pool { return &Pool{cache: site.NewCache()} }

// Close ends every browser.
func (p *Pool) Close() error { return p.browsers.Close() }

// Open loads target, which is an absolute path or a URL, in a browser context of its own.
func (p *Pool) Open(ctx context.Context, target string, config host.Config, options Options) (host.Host, error) {
	network := site.Network{Hosts: options.Network}
	if len(options.Network) == 1 && slices.Contains([]string{"libraries", "all", "none"}, options.Network[0]) {
		network = site.Network{Mode: options.Network[0]}
	}
	served, err := site.Open(target, site.Options{
		Root: options.Root, Routes: options.Routes, Hide: options.Hide, Network: network, Cache: p.cache, Reads: options.Reads,
	})
	if err != nil {
		return nil, err
	}
	config.Width, config.Height, config.DPR = cmp.Or(config.Width, 1280), cmp.Or(config.Height, 720), cmp.Or(config.DPR, 1)
	config.Timezone, config.Locale = cmp.Or(config.Timezone, "UTC"), cmp.Or(config.Locale, "en-US")

	go agentCode() //nolint:errcheck // built while the browser starts; its error comes with its use
	browser, err := p.browsers.Get(ctx, chromium.Settings{Headed: config.Headed, GPU: options.GPU, DPR: config.DPR})
	if err != nil {
		return nil, err
	}
	opened := newPage(browser, served, config, options)
	if err := opened.start(ctx, &p.spares); err != nil {
		return nil, errors.Join(err, opened.Close())
	}
	return opened, nil
}

// Probe starts a browser and gives its version and path.
func Probe(ctx context.Context) (string, error) {
	browser, err := chromium.Launch(ctx, chromium.Settings{DPR: 1})
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%s at %s", browser.Product, browser.Path), browser.Close()
}
