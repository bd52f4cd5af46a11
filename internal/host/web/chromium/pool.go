package chromium

import (
	"context"
	"errors"
	"sync"

	"example.com/framestep/internal/verdict"
)

// Pool keeps one browser for each kind of Settings, and replaces one that has gone. The zero value
// is empty. It is safe for concurrent use.
type Pool struct {
	mu       sync.Mutex
	browsers map[Settings]*Browser
	closed   bool
}

// Get gives a running browser.
func (p *Pool) Get(ctx context.Context, settings Settings) (*Browser, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return nil, verdict.Inconclusivef("the pool is closed")
	}
	if browser := p.browsers[settings]; browser != nil {
		if !browser.IsGone() {
			return browser, nil
		}
		_ = browser.Close() // Close of the pool would have no one to tell either
		delete(p.browsers, settings)
	}
	browser, err := Launch(ctx, settings)
	if err != nil {
		return nil, err
	}
	if p.browsers == nil {
		p.browsers = map[Settings]*Browser{}
	}
	p.browsers[settings] = browser
	return browser, nil
}

// Close ends every browser.
func (p *Pool) Close() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	var errs []error
	for _, browser := range p.browsers {
		errs = append(errs, browser.Close())
	}
	p.browsers, p.closed = nil, true
	return errors.Join(errs...)
}
