package mailbox

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"example.com/framestep/internal/verdict"
	"example.com/framestep/internal/wire"
)

const longestCommand = 64 << 20

// reminder is for how long a command may go without a word before it is sent again.
var reminder = 100 * time.Millisecond

// envelope is a line of commands.jsonl.
type envelope struct {
	Session string `json:"session"`
	ID      int    `json:"id"`
	Boot    string `json:"boot"`
	From    int    `json:"from,omitzero"` // the tick that a step counts from, or that a start begins at
	Hold    bool   `json:"hold,omitzero"`
	Reset   *bool  `json:"reset,omitzero"`
	wire.Request
}

// postmark is what a line of results.jsonl says of its own delivery.
type postmark struct {
	More         bool   `json:"more"`
	Queued       bool   `json:"queued"`
	Error        string `json:"error"`
	Inconclusive bool   `json:"inconclusive"`
	Picture      struct {
		File string `json:"file"`
	} `json:"picture"`
}

// link carries the commands of one attachment. The agent runs each id at most once and repeats its answer
// for each copy, so a command is simply sent until it is answered.
type link struct {
	dir     string
	agent   announcement
	lease   *lease
	results resultReader
	lastID  int
}

func newLink(dir string, agent announcement) (*link, error) {
	held, err := newLease(dir)
	return &link{dir: dir, agent: agent, lease: held, results: resultReader{path: filepath.Join(dir, resultsFile)}}, err
}

func (l *link) address(command envelope) envelope {
	l.lastID++
	command.Session, command.ID, command.Boot = l.lease.session, l.lastID, l.agent.Boot
	return command
}

// post appends a command, unless it is waiting in the file already.
func (l *link) post(command envelope) error {
	line, err := wire.Marshal(command)
	if err != nil {
		return err
	}
	if len(line) > longestCommand {
		return fmt.Errorf("a command to a live game takes at most %d MB, and this one has %d", longestCommand>>20, len(line)>>20)
	}
	line = append([]byte{'\n'}, line...) // whoever wrote last may have left a line open
	path := filepath.Join(l.dir, commandsFile)
	if waiting, _ := os.ReadFile(path); bytes.Contains(waiting, line) { // most often there is no file
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err == nil {
		_, err = file.Write(line)
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		return verdict.Inconclusivef("cannot write to the mailbox: %w", err)
	}
	return nil
}

// ask gives the line that answers command. It fails once the game has ended, or been silent for timeout.
func (l *link) ask(ctx context.Context, command envelope, timeout time.Duration) (line []byte, mark postmark, err error) {
	const briskPoll, briskFor, slowPoll = 250 * time.Microsecond, 50 * time.Millisecond, 2 * time.Millisecond
	command = l.address(command)
	prefix := fmt.Appendf(nil, `{"session":%q,"id":%d,`, command.Session, command.ID)
	l.results.skip()
	if err := l.post(command); err != nil {
		return nil, mark, err
	}
	var silence time.Duration
	isQueued, hasEnded, sent := false, false, time.Now()
	for posted, looked := sent, sent; ctx.Err() == nil; {
		for line := range bytes.Lines(l.results.lines()) {
			var mark postmark
			if !bytes.HasPrefix(line, prefix) || wire.Unmarshal(line, &mark) != nil {
				continue
			}
			if !mark.More {
				return line, mark, nil
			}
			command.Request = wire.Request{} // the agent has it, so its id will do from now on
			if isQueued = mark.Queued; !isQueued {
				silence = 0
			}
		}
		// Time in which this process did not run is not the game's silence.
		now := time.Now()
		silence, looked = silence+min(now.Sub(looked), 100*time.Millisecond), now
		switch {
		case hasEnded:
			return nil, mark, errEnded
		case silence > timeout:
			return nil, mark, l.errSilent(timeout, isQueued)
		case now.Sub(posted) > reminder:
			if posted, hasEnded = now, !l.agent.process().isRunning(); hasEnded {
				continue // its answer may have come first
			}
			if err := l.post(command); err != nil {
				return nil, mark, err
			}
		}
		if now.Sub(sent) < briskFor {
			time.Sleep(briskPoll)
		} else {
			time.Sleep(slowPoll)
		}
	}
	return nil, mark, verdict.Interrupted(ctx)
}

var (
	errEnded    = verdict.Inconclusivef("the game has ended: it was quit or killed, or it crashed. Whether the last command ran is unknown")
	errNoAnswer = errors.New("has not answered")
)

func (l *link) errSilent(timeout time.Duration, isQueued bool) error {
	if isQueued {
		return verdict.Inconclusivef("a command that something else wrote to %s has held the game for %v. Wait for it to end", commandsFile, timeout)
	}
	return verdict.Inconclusivef("the game (process %d) %w for %v: it is frozen or paused, or no longer calls its agent. "+
		"Whether the last command ran is unknown. If one frame can take that long, raise answerTimeout. "+
		"framestep down --quit ends a game that framestep has launched", l.agent.PID, errNoAnswer, timeout)
}

// takePicture reads the file that an answer names, and removes it.
func (l *link) takePicture(name string, size int) ([]byte, error) {
	path := filepath.Join(l.dir, filepath.Base(name))
	defer os.Remove(path)
	if info, err := os.Stat(path); err != nil || info.Size() != int64(size) {
		return nil, verdict.Inconclusivef("the picture %s was deleted or changed before it could be read", path)
	}
	return os.ReadFile(path)
}
