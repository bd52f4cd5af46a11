//go:build unix

package child

import (
	"os"
	"os/exec"
	"slices"
	"syscall"
)

// Isolate gives command a process group of its own: a terminal's Ctrl-C then reaches framestep
// alone, and Kill reaches all that the command has started.
func Isolate(command *exec.Cmd) { command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

// Connect gives an isolated command its ends of two pipes, and names them as it will see them: "3,4".
func Connect(command *exec.Cmd, in, out *os.File) (string, error) {
	command.ExtraFiles = []*os.File{in, out}
	return "3,4", nil
}

// Kill ends an isolated process.
func Kill(process *os.Process) {
	_ = syscall.Kill(-process.Pid, syscall.SIGKILL) // it fails only if they have all gone
}

// WasKilled tells a signal that someone sent from one that a crash raises.
func WasKilled(state *os.ProcessState) bool {
	status, _ := state.Sys().(syscall.WaitStatus)
	sent := []syscall.Signal{syscall.SIGKILL, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP}
	return status.Signaled() && slices.Contains(sent, status.Signal())
}
