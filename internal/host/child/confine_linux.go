package child

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

// Disconnect gives an isolated command a network namespace with no device, so that it reaches no
// address at all. Where the system forbids that, the command fails to start.
func Disconnect(command *exec.Cmd) error {
	attributes := command.SysProcAttr
	attributes.Cloneflags |= syscall.CLONE_NEWNET
	if user, group := os.Geteuid(), os.Getegid(); user != 0 {
		attributes.Cloneflags |= syscall.CLONE_NEWUSER
		attributes.UidMappings = []syscall.SysProcIDMap{{ContainerID: user, HostID: user, Size: 1}}
		attributes.GidMappings = []syscall.SysProcIDMap{{ContainerID: group, HostID: group, Size: 1}}
	}
	return nil
}

// StartAtFixedAddresses starts command without address randomization, and tells whether the system allowed that.
func StartAtFixedAddresses(command *exec.Cmd) (isFixed bool, err error) {
	const query, noRandomize = 0xffffffff, 0x0040000
	// A personality belongs to a thread, and passes to the processes that it starts.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	usual, _, _ := syscall.RawSyscall(syscall.SYS_PERSONALITY, query, 0, 0)
	_, _, refusal := syscall.RawSyscall(syscall.SYS_PERSONALITY, usual|noRandomize, 0, 0)
	err = Start(command)
	_, _, _ = syscall.RawSyscall(syscall.SYS_PERSONALITY, usual, 0, 0)
	return refusal == 0, err
}
