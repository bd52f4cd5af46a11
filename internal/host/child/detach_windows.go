package child

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// Detach is for a command that must outlive framestep. It gives it a hidden console of its own, which
// those that it starts share.
func Detach(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW | windows.CREATE_NEW_PROCESS_GROUP}
}
