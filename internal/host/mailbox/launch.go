package mailbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"example.com/framestep/internal/host/child"
	"example.com/framestep/internal/system/shell"
	"example.com/framestep/internal/verdict"
)

const (
	launchPoll = 20 * time.Millisecond
	mostLog    = 8 << 20
)

// Command starts a game. It may exit before the game does, as a store's launcher would.
type Command struct {
	Args []string // the program first
	Dir  string
	Env  map[string]string
}

func (c Command) String() string {
	words := make([]string, len(c.Args))
	for i, arg := range c.Args {
		words[i] = shell.Quote(arg)
	}
	return strings.Join(words, " ")
}

// findAgent gives the agent of a game that runs the right build, launching it if need be, and says whether it did.
func (p *Pool) findAgent(ctx context.Context, dir string, options Options) (agent announcement, isNew bool, err error) {
	last, canLaunch := recordOf(dir), len(options.Launch.Args) > 0
	agent, isRunning := runningAgent(dir)
	for !isRunning && last.isStarting() && ctx.Err() == nil {
		time.Sleep(launchPoll)
		agent, isRunning = runningAgent(dir)
	}
	if !isRunning && !canLaunch {
		return agent, false, errNotRunning(dir)
	}
	if isRunning {
		if !last.covers(agent) {
			last = record{}
		}
		reason, err := checkBuild(options.Build, agent, last, dir)
		switch {
		case err != nil || reason == "":
			return agent, false, err
		case last.Mailbox == "":
			return agent, false, errOldBuild(agent, reason, "framestep did not launch this game, so it will not end it. Quit the game, and run this again")
		case !canLaunch:
			return agent, false, errOldBuild(agent, reason, "Give the option launch, so that framestep can start it again")
		}
	}
	err = p.launchOnce(ctx, dir, options, func() (err error) {
		if isRunning {
			if err := agent.process().end(ctx); err != nil {
				return verdict.Inconclusivef("the game runs an older build: %w", err)
			}
		}
		agent, err = launch(ctx, dir, options)
		return err
	})
	return agent, true, err
}

// checkBuild says how the build at path is ahead of the one that agent runs, or gives "".
func checkBuild(path string, agent announcement, launched record, dir string) (string, error) {
	if path == "" {
		return "", nil
	}
	if launched.Build != path {
		launched.Stamp = ""
	}
	files, err := readBuild(path, dir)
	return files.whyNewer(agent, launched.Stamp), err
}

func errOldBuild(agent announcement, reason, advice string) error {
	return verdict.Inconclusivef("the game (process %d) runs an older build, %s: %s. %s", agent.PID, agent.Build, reason, advice)
}

// launch starts the game, and waits until its agent has announced itself.
func launch(ctx context.Context, dir string, options Options) (agent announcement, err error) {
	started := record{Mailbox: dir, Launcher: sighting{At: time.Now()}, Deadline: time.Now().Add(options.LaunchTimeout)}
	command, err := start(dir, options.Launch)
	if err != nil {
		return agent, verdict.Inconclusivef("cannot launch the game with %s: %w", options.Launch, err)
	}
	exited := make(chan error, 1)
	go func() { exited <- command.Wait() }()
	started.Launcher.PID = int32(command.Process.Pid)
	started.Launcher.Birth = birthOf(started.Launcher.PID)
	if err = started.save(); err == nil {
		agent, err = awaitAgent(ctx, dir, exited, options.LaunchTimeout)
	}
	if err != nil {
		child.Kill(command.Process)
		started.forget()
		return agent, verdict.Inconclusivef("the launch failed: %s %w%s", options.Launch, err, lastOutput(dir))
	}
	started.Game = agent.process()
	var files build
	if options.Build != "" {
		files, err = readBuild(options.Build, dir)
		started.Build, started.Stamp = options.Build, files.stamp
	}
	if err = errors.Join(err, started.save()); err != nil {
		return agent, err
	}
	if reason := files.whyNewer(agent, files.stamp); reason != "" {
		return agent, errOldBuild(agent, reason, "It has just been launched, so launch does not compile the mod, or the game keeps a compiled copy. "+
			"Build the mod in the launch command, and clear that copy or raise the mod's version")
	}
	return agent, nil
}

func start(dir string, launch Command) (*exec.Cmd, error) {
	path := filepath.Join(dir, launchLog)
	_ = os.Remove(path) // a process that still writes to the old one must not write to the new one
	log, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	program := launch.Args[0]
	if filepath.Base(program) != program && !filepath.IsAbs(program) {
		program = filepath.Join(launch.Dir, program)
	}
	command := exec.Command(program, launch.Args[1:]...)
	command.Dir, command.Stdout, command.Stderr = launch.Dir, log, log
	command.Env = append(command.Environ(), "FRAMESTEP_MAILBOX="+dir)
	for name, value := range launch.Env {
		command.Env = append(command.Env, name+"="+value)
	}
	child.Detach(command)
	return command, command.Start()
}

// awaitAgent gives an error that goes on from the name of the command.
func awaitAgent(ctx context.Context, dir string, exited <-chan error, timeout time.Duration) (announcement, error) {
	deadline, fate := time.After(timeout), "is still running"
	for {
		var failure error
		select {
		case <-time.After(launchPoll):
		case <-ctx.Done():
			failure = errors.New("was interrupted")
		case <-deadline:
			failure = fmt.Errorf("%s, and no agent has announced itself in %s within %v. "+
				"Check that the mod is loaded and names that folder, or raise launchTimeout", fate, dir, timeout)
		case err := <-exited:
			if fate = "has exited"; err != nil {
				failure = fmt.Errorf("ended (%w) before the game's agent had started", err)
			}
		}
		if agent, isRunning := runningAgent(dir); isRunning {
			return agent, nil
		} else if failure != nil {
			return agent, failure
		}
	}
}

// lastOutput words the end of what a launched game has printed, for the end of an error.
func lastOutput(dir string) string {
	const mostLines, mostBytes = 30, 8 << 10
	log, err := os.Open(filepath.Join(dir, launchLog))
	if err != nil {
		return ""
	}
	defer log.Close()
	_, _ = log.Seek(-mostBytes, io.SeekEnd) // a shorter file is read from its start
	tail, _ := io.ReadAll(io.LimitReader(log, mostBytes))
	text := strings.TrimSpace(strings.ReplaceAll(strings.ToValidUTF8(string(tail), "\uFFFD"), "\r\n", "\n"))
	if text == "" {
		return "\nIt printed nothing"
	}
	lines := strings.Split(text, "\n")
	return "\nIts last output, from " + log.Name() + ":\n  " + strings.Join(lines[max(len(lines)-mostLines, 0):], "\n  ")
}

// trimLog keeps the output of a game that runs for days from growing without end.
func trimLog(dir string) {
	path := filepath.Join(dir, launchLog)
	if info, err := os.Stat(path); err == nil && info.Size() > mostLog {
		_ = os.Truncate(path, 0) // it is tried again at the next attachment
	}
}
