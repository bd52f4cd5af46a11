package child

import (
	"os/exec"
	"syscall"
)

// TetherGently stands in for [Start] and [Wait] where a command does not hang, and has something to clear away: it is
// asked to end when framestep does.
func TetherGently(command *exec.Cmd) { command.SysProcAttr.Pdeathsig = syscall.SIGTERM }
