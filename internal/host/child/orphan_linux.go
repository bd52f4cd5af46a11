package child

import (
	"os/exec"
	"syscall"
)

// Tether makes an isolated command die with framestep, even if it is hung and never sees its pipe close.
func Tether(command *exec.Cmd) { command.SysProcAttr.Pdeathsig = syscall.SIGKILL }

// TetherGently is [Tether] for a command that does not hang, and has something to clear away as it ends.
func TetherGently(command *exec.Cmd) { command.SysProcAttr.Pdeathsig = syscall.SIGTERM }
