//go:build unix

package chromium

import (
	"os"
	"os/exec"
	"syscall"
)

// prepare gives the browser its ends of the pipes, and a process group of its own: a terminal's
// Ctrl-C then reaches framestep alone, and kill reaches all that a wrapper script has started.
func prepare(command *exec.Cmd, in, out *os.File) error {
	command.ExtraFiles = []*os.File{in, out}
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return nil
}

func kill(process *os.Process) {
	_ = syscall.Kill(-process.Pid, syscall.SIGKILL) // it fails only if they have all gone
}
