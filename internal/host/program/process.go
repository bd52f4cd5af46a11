package program

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"sync/atomic"
	"syscall"
	"time"

	"example.com/framestep/internal/host/child"
	"example.com/framestep/internal/host/limits"
	"example.com/framestep/internal/verdict"
	"example.com/framestep/internal/wire"
	system "github.com/shirou/gopsutil/v4/process"
)

// exitPatience is how long a program has to end by itself once a pipe has closed.
const exitPatience = 2 * time.Second

// Why framestep ends a process. The game's host adds the tick.
var (
	errClosed  = errors.New("the game is closed")
	errHung    = errors.New("hung")
	errStalled = errors.New("stalled")
)

// process is a running program with its pipes.
type process struct {
	command      *exec.Cmd
	requests     io.WriteCloser
	answers      io.ReadCloser
	output       *output
	exited       chan struct{}
	displayEnded <-chan struct{}

	// life ends when framestep ends the process, with the reason as its cause.
	life context.Context
	end  context.CancelCauseFunc

	cpuLimit  atomic.Pointer[float64] // of one tick, if it is not the usual one
	isWorking atomic.Bool             // a request is unanswered
	progress  atomic.Int64            // grows with each request and each tick
	isSending atomic.Bool             // bytes have been read since the last look at progress
}

// Read reads the answers.
func (p *process) Read(buffer []byte) (int, error) {
	defer p.isSending.Store(true)
	return p.answers.Read(buffer)
}

// hasLostDisplay is for a process that has exited. The news of its display's end may come a moment later.
func (p *process) hasLostDisplay() bool {
	if p.displayEnded == nil {
		return false
	}
	select {
	case <-p.displayEnded:
		return true
	case <-time.After(limits.Interval):
		return false
	}
}

func startProcess(pool context.Context, command Command, around surroundings) (*process, error) {
	p := &process{command: exec.Command(command.Path, command.Args...), exited: make(chan struct{}), displayEnded: around.displayEnded}
	p.command.Dir = command.Dir
	p.command.Env = append(p.command.Environ(), around.env...)
	child.Isolate(p.command)
	start := p.startPiped
	if command.Spool {
		start = p.startSpooled
	}
	if err := start(command); err != nil {
		p.closeFiles()
		return nil, verdict.Inconclusivef("could not start the game: %w", err)
	}
	p.life, p.end = context.WithCancelCause(pool)
	go func() {
		_ = child.Wait(p.command) // ProcessState says how it ended
		around.remove()
		close(p.exited)
	}()
	return p, nil
}

func (p *process) startPiped(command Command) (err error) {
	var in, out *os.File
	if in, p.requests, err = os.Pipe(); err != nil {
		return err
	}
	defer in.Close()
	if p.answers, out, err = os.Pipe(); err != nil {
		return err
	}
	defer out.Close()
	if p.output, err = newOutput(); err != nil {
		return err
	}
	p.command.Stdout, p.command.Stderr = p.output.writer, p.output.writer
	pipes, err := child.Connect(p.command, in, out)
	if err != nil {
		return err
	}
	p.command.Env = append(p.command.Env, wire.Variable+"="+pipes)
	return launch(p.command, command)
}

// launch starts an isolated process within the bounds that command sets.
func launch(process *exec.Cmd, command Command) (err error) {
	const cannot = "--offline cannot cut a program off on this system: %w. Leave --offline out"
	if command.Offline {
		if err := child.Disconnect(process); err != nil {
			return fmt.Errorf(cannot, err)
		}
	}
	if command.FixedAddresses {
		_, err = child.StartAtFixedAddresses(process)
	} else {
		err = child.Start(process)
	}
	if command.Offline && (errors.Is(err, syscall.EPERM) || errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EINVAL)) {
		return fmt.Errorf(cannot, fmt.Errorf("it allows this user no network namespace (%w)", errors.Unwrap(err)))
	}
	return err
}

// guard holds the process to the limits until it has gone.
func (p *process) guard() {
	checks := time.NewTicker(limits.Interval)
	defer checks.Stop()
	var meter limits.Meter
	var seen int64
	for {
		select {
		case <-p.exited:
			return
		case <-p.life.Done():
			child.Kill(p.command.Process)
			<-p.exited
			_ = p.answers.Close() // a program that has left the process group may still hold the other end
			return
		case now := <-checks.C:
			if progress := p.progress.Load(); progress != seen || !p.isWorking.Load() {
				meter, seen = limits.Meter{}, progress
				p.isSending.Store(false)
			}
			if limit := p.cpuLimit.Load(); limit != nil {
				meter.Limit = *limit
			}
			if err := p.check(&meter, now); err != nil {
				p.end(err)
			}
		}
	}
}

func (p *process) check(meter *limits.Meter, now time.Time) error {
	measured := system.Process{Pid: int32(p.command.Process.Pid)}
	if memory, err := measured.MemoryInfo(); err == nil && memory.RSS > limits.Memory {
		return limits.PassedMemory()
	}
	if p.output.size() > mostOutput {
		return fmt.Errorf("the game has printed over %d MB. Print less", mostOutput>>20)
	}
	if times, err := measured.Times(); err == nil && meter.IsHung(times.User+times.System) {
		return errHung
	}
	// One that waits for framestep to read a long answer is idle, but not stalled.
	if !meter.IsStalled(now) || p.isSending.Swap(false) {
		return nil
	}
	switch states := threadStates(&measured); {
	case slices.Contains(states, system.Stop):
		return verdict.Inconclusivef("the game's process was stopped from outside. Run the test again")
	case slices.Contains(states, system.Running), slices.Contains(states, system.Blocked):
		return nil // the machine is short of CPU or of disk
	}
	return errStalled
}

// threadStates gives what the system will say of a process and of its threads.
func threadStates(measured *system.Process) []string {
	states, _ := measured.Status()
	threads, _ := measured.Threads()
	for id := range threads {
		more, _ := (&system.Process{Pid: id}).Status()
		states = append(states, more...)
	}
	return states
}

// finish gives the process a moment to end by itself, and otherwise ends it for that reason.
func (p *process) finish(reason error) {
	select {
	case <-p.exited:
	case <-time.After(exitPatience):
		p.end(reason)
		<-p.exited
	}
}

func (p *process) close() {
	_ = p.requests.Close() // tells the agent to end
	p.finish(errClosed)
	p.end(errClosed)
	p.closeFiles()
}

func (p *process) closeFiles() {
	if p.output != nil {
		p.output.close()
	}
	for _, file := range []io.Closer{p.requests, p.answers} {
		if file != nil {
			_ = file.Close() // it may be closed already
		}
	}
}
