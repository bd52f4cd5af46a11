//go:build unix

package child

import (
	"os/exec"
	"syscall"
)

// Detach is for a command that must outlive framestep. It keeps it from the signals of this terminal.
func Detach(command *exec.Cmd) { command.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }
