package child

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// Isolate keeps a terminal's Ctrl-C from command.
func Isolate(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// Connect gives an isolated command its ends of two pipes, and names the handles that it inherits: "IN,OUT".
func Connect(command *exec.Cmd, in, out *os.File) (string, error) {
	handles := []syscall.Handle{syscall.Handle(in.Fd()), syscall.Handle(out.Fd())}
	for _, handle := range handles {
		if err := syscall.SetHandleInformation(handle, syscall.HANDLE_FLAG_INHERIT, syscall.HANDLE_FLAG_INHERIT); err != nil {
			return "", err
		}
	}
	command.SysProcAttr.AdditionalInheritedHandles = handles
	return fmt.Sprintf("%d,%d", handles[0], handles[1]), nil
}

// Kill ends an isolated process, which must see to its own children.
func Kill(process *os.Process) {
	_ = process.Kill() // it fails only if it has gone
}

// WasKilled is false, because Windows shows a kill as an ordinary exit.
func WasKilled(*os.ProcessState) bool { return false }
