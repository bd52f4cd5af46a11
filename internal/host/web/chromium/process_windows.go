package chromium

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// prepare gives the browser its ends of the pipes, as handles that it inherits.
func prepare(command *exec.Cmd, in, out *os.File) error {
	handles := []syscall.Handle{syscall.Handle(in.Fd()), syscall.Handle(out.Fd())}
	for _, handle := range handles {
		if err := syscall.SetHandleInformation(handle, syscall.HANDLE_FLAG_INHERIT, syscall.HANDLE_FLAG_INHERIT); err != nil {
			return err
		}
	}
	command.Args = append(command.Args, fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", handles[0], handles[1]))
	command.SysProcAttr = &syscall.SysProcAttr{AdditionalInheritedHandles: handles, CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
	return nil
}

// kill ends the browser, whose children end with it.
func kill(process *os.Process) {
	_ = process.Kill() // it fails only if it has gone
}
