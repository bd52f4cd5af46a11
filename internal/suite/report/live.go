package report

import (
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"sync"
	"time"

	"example.com/framestep/internal/suite/results"
	"example.com/framestep/internal/verdict"
	"golang.org/x/term"
)

const (
	eraseLine  = "\r\x1b[2K"
	wrapOff    = "\x1b[?7l"
	wrapOn     = "\x1b[?7h"
	redrawTime = 250 * time.Millisecond
)

// IsTerminal tells whether file is a terminal that takes escape sequences.
func IsTerminal(file *os.File) bool {
	return term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// TextFor gives colour to a terminal, unless NO_COLOR is set.
func TextFor(file *os.File) Text { return Text{Color: IsTerminal(file) && os.Getenv("NO_COLOR") == ""} }

// Live follows a run. It prints each result as soon as those before it are known, so that the order
// never varies, and keeps a line of progress up to date. Either writer may be io.Discard.
type Live struct {
	Text     Text
	Out      io.Writer
	Progress io.Writer
	// Unread is called when Out takes no more, as when its reader has gone.
	Unread func()

	mutex       sync.Mutex
	began       time.Time
	jobs, ended int
	failed      int
	running     map[int]string
	waiting     map[int]results.Result
	unprinted   []int  // the orders of the jobs that have started
	lastExcuse  string // the message of the last inconclusive result
	redraw      *time.Timer
}

// Planned starts the line of progress. It is gone when the last job has ended.
func (l *Live) Planned(jobs int) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.began, l.jobs, l.running, l.waiting = time.Now(), jobs, map[int]string{}, map[int]results.Result{}
	l.redraw = time.AfterFunc(redrawTime, func() {
		l.mutex.Lock()
		defer l.mutex.Unlock()
		l.draw()
	})
}

// Started notes that a job is running.
func (l *Live) Started(order int, name string) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.running[order], l.unprinted = name, append(l.unprinted, order)
	l.draw()
}

// Ended takes the result of a job.
func (l *Live) Ended(result results.Result) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	delete(l.running, result.Order)
	l.waiting[result.Order] = result
	if l.ended++; result.Verdict == verdict.Fail {
		l.failed++
	}
	fmt.Fprint(l.Progress, eraseLine)
	for len(l.unprinted) > 0 {
		next, hasEnded := l.waiting[l.unprinted[0]]
		if !hasEnded {
			break
		}
		delete(l.waiting, next.Order)
		l.unprinted = l.unprinted[1:]
		if _, err := io.WriteString(l.Out, l.describe(next)); err != nil {
			l.Unread()
		}
	}
	l.draw()
}

// describe does not repeat what is wrong with the machine for each test.
func (l *Live) describe(result results.Result) string {
	switch {
	case result.NotRun:
		return ""
	case result.Verdict != verdict.Inconclusive:
	case result.Message == l.lastExcuse:
		return l.Text.headline(result) + "\n"
	default:
		l.lastExcuse = result.Message
	}
	return l.Text.Result(result)
}

func (l *Live) draw() {
	if l.ended == l.jobs {
		return
	}
	line := fmt.Sprintf("[%d/%d] %.0f s", l.ended, l.jobs, time.Since(l.began).Seconds())
	if l.failed > 0 {
		line += fmt.Sprintf(", %d failed", l.failed)
	}
	if len(l.running) > 0 {
		line += "  " + oneLine(l.running[slices.Min(slices.Collect(maps.Keys(l.running)))])
	}
	fmt.Fprint(l.Progress, eraseLine+wrapOff+line+wrapOn)
	l.redraw.Reset(redrawTime)
}

// ShowReplays keeps a line of progress on a terminal, which is gone when all have ended.
func ShowReplays(terminal io.Writer, ended, all int) {
	fmt.Fprint(terminal, eraseLine)
	if ended < all {
		fmt.Fprintf(terminal, "[%d/%d] replaying the failed tests", ended, all)
	}
}
