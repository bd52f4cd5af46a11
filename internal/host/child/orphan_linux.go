package child

import (
	"os/exec"
	"syscall"
)

// Tether makes an isolated command die with framestep, even if it is hung and never sees its pipe close.
func Tether(command *exec.Cmd) { command.SysProcAttr.Pdeathsig = syscall.SIGKILL }
