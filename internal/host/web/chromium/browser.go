// Package chromium keeps browser processes running.
package chromium

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"example.com/framestep/internal/host/child"
	"example.com/framestep/internal/host/web/cdp"
	"example.com/framestep/internal/system/sweep"
	"example.com/framestep/internal/verdict"
)

const (
	// Patience is how long a browser may take over something that is no work, before it counts as hung.
	Patience = 20 * time.Second
	// exitPatience is how long killed processes may take to go.
	exitPatience = 3 * time.Second
	outputTail   = 1500
)

// Browser is one running browser.
type Browser struct {
	cdp.Session
	Path      string
	Product   string // its name and version
	UserAgent string

	command       *exec.Cmd
	removeProfile func() error
	output        tail
	hung          atomic.Bool
	close         func() error
	tenants       tenants
	memory        memoryKills
	drawer        atomic.Int32 // the first process to draw for the pages, once it is known
}

// Launch starts a browser.
func Launch(ctx context.Context, settings Settings) (*Browser, error) {
	path, err := Find(settings.Headed)
	if err != nil {
		return nil, err
	}
	b := &Browser{Path: path, memory: memoryKills{untold: map[int32]bool{}}}
	b.close = sync.OnceValue(b.stop)
	var profile string
	if profile, b.removeProfile, err = sweep.TempDir(); err != nil {
		return nil, verdict.Inconclusivef("there is no folder for the browser's profile: %w", err)
	}
	if err := b.start(settings, profile); err != nil {
		return nil, errors.Join(verdict.Inconclusivef("cannot start the browser %s: %w", path, err), b.removeProfile())
	}
	var version struct {
		Product   string `json:"product"`
		UserAgent string `json:"userAgent"`
	}
	b.serveTenants()
	if err := b.Ask(ctx, "Browser.getVersion", nil, &version); err != nil {
		closing := b.Close()
		if ctx.Err() == nil {
			err = verdict.Inconclusivef("the browser %s did not start. Mend what it complains of, or set %s to another one. It printed:\n%s",
				path, pathVariable, b.output.String())
		}
		return nil, errors.Join(err, closing)
	}
	if settings.GPU {
		// Where the GPU is unusable its process starts again in software, and a page would lose its device.
		// This answers once that is over. If it fails, so does the first page, with a better reason.
		_ = b.Ask(ctx, "SystemInfo.getInfo", nil, nil)
	}
	go b.limitMemory()
	b.Product, b.UserAgent = version.Product, strings.Replace(version.UserAgent, "HeadlessChrome", "Chrome", 1)
	return b, nil
}

func (b *Browser) start(settings Settings, profile string) error {
	theirIn, ourOut, err := os.Pipe()
	if err != nil {
		return err
	}
	defer theirIn.Close()
	ourIn, theirOut, err := os.Pipe()
	if err != nil {
		return errors.Join(err, ourOut.Close())
	}
	defer theirOut.Close()
	b.Conn = cdp.Connect(ourIn, ourOut)

	b.command = exec.Command(b.Path, settings.flags(profile)...) //nolint:gosec,noctx // the user's browser, which Close ends
	// All that it writes goes into the profile, and so is removed with it.
	// The path of the socket that it makes in TMPDIR has room for only 107 bytes, so that is relative.
	b.command.Dir = profile
	b.command.Env = append(b.command.Environ(), "TMPDIR=.", "BREAKPAD_DUMP_LOCATION="+profile)
	b.command.Stderr = &b.output
	b.command.WaitDelay = exitPatience
	child.Isolate(b.command)
	pipes, err := child.Connect(b.command, theirIn, theirOut)
	if err != nil {
		return err
	}
	if runtime.GOOS == "windows" {
		b.command.Args = append(b.command.Args, "--remote-debugging-io-pipes="+pipes)
	}
	return child.Start(b.command)
}

// Ask sends a command that is no work for the browser, and waits. If no answer comes, the browser is
// taken to have hung, and is ended.
func (b *Browser) Ask(ctx context.Context, method string, params cdp.Params, result any) error {
	return b.Await(ctx, b.Send(method, params), result)
}

// Await is Ask for a command that has been sent.
func (b *Browser) Await(ctx context.Context, call *cdp.Call, result any) error {
	patient, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	err := call.Wait(patient, result)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		return b.GiveUp()
	}
	return b.Explain(ctx, err)
}

// GiveUp ends a browser that has hung, and gives the error for the games in it.
func (b *Browser) GiveUp() error {
	b.hung.Store(true)
	child.Kill(b.command.Process)
	return errHung
}

var errHung = verdict.Mark(verdict.ErrRetry, errors.New("the browser stopped answering, and was ended. Run the test again"))

// Explain turns the error of a command into one for the user. None is the game's fault.
func (b *Browser) Explain(ctx context.Context, err error) error {
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return verdict.Interrupted(ctx)
	case b.hung.Load():
		return errHung
	case errors.Is(err, cdp.ErrClosed):
		return verdict.Mark(verdict.ErrCrowded,
			verdict.Inconclusivef("the browser was killed or crashed. Run the test again; if it keeps happening, try framestep doctor"))
	}
	return verdict.Mark(verdict.ErrInconclusive, err)
}

// IsGone tells whether the browser can take no more pages.
func (b *Browser) IsGone() bool {
	select {
	case <-b.Conn.Closed():
		return true
	default:
		return b.hung.Load()
	}
}

// Close ends the browser with all its processes, and removes its profile.
func (b *Browser) Close() error { return b.close() }

func (b *Browser) stop() error {
	child.Kill(b.command.Process)
	_ = child.Wait(b.command) // it reports the kill; it also waits for the children, which hold the same stderr
	if err := b.removeProfile(); err != nil {
		return fmt.Errorf("cannot remove the browser's profile: %w", err)
	}
	return nil
}

// tail keeps the end of what is written to it.
type tail struct{ text []byte }

func (t *tail) Write(text []byte) (int, error) {
	t.text = append(t.text, text...)
	t.text = t.text[max(0, len(t.text)-outputTail):]
	return len(text), nil
}

func (t *tail) String() string { return strings.TrimSpace(string(t.text)) }
