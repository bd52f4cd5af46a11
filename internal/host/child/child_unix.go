//go:build unix

package child

import (
	"os"
	"os/exec"
	"slices"
	"sync"
	"syscall"

	"example.com/framestep/internal/system/sweep"
)

// spares has, for each running command, the function that takes it off the sweeper's list.
var spares sync.Map

// Isolate gives command a process group of its own: a terminal's Ctrl-C then reaches framestep
// alone, and Kill reaches all that the command has started.
func Isolate(command *exec.Cmd) { command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

// Connect gives an isolated command its ends of two pipes, and names them as it will see them: "3,4".
func Connect(command *exec.Cmd, in, out *os.File) (string, error) {
	command.ExtraFiles = []*os.File{in, out}
	return "3,4", nil
}

// Start starts an isolated command, which then dies with framestep even if it is hung. [Wait] must follow.
func Start(command *exec.Cmd) error {
	if err := command.Start(); err != nil {
		return err
	}
	spares.Store(command, sweep.Group(command.Process.Pid))
	return nil
}

// Wait waits for a started command, and then ends whatever that has left running.
func Wait(command *exec.Cmd) error {
	err := command.Wait()
	Kill(command.Process)
	if spare, isListed := spares.LoadAndDelete(command); isListed {
		spare.(func())()
	}
	return err
}

// Kill ends a started process, with all that it has started.
func Kill(process *os.Process) {
	_ = syscall.Kill(-process.Pid, syscall.SIGKILL) // it fails only if they have all gone
}

// WasKilled tells a signal that someone sent from one that a crash raises.
func WasKilled(state *os.ProcessState) bool {
	status, _ := state.Sys().(syscall.WaitStatus)
	sent := []syscall.Signal{syscall.SIGKILL, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP}
	return status.Signaled() && slices.Contains(sent, status.Signal())
}
