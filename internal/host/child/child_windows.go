package child

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// jobs has, for each running process, the job object that holds it and all that it starts.
var jobs = struct {
	sync.Mutex
	of map[*os.Process]windows.Handle
}{of: map[*os.Process]windows.Handle{}}

var resumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")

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

// Start starts an isolated command, which then dies with framestep even if it is hung. [Wait] must follow.
func Start(command *exec.Cmd) error {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return err
	}
	command.SysProcAttr.CreationFlags |= windows.CREATE_SUSPENDED // so that it starts nothing before it is in the job
	if err := command.Start(); err != nil {
		return errors.Join(err, windows.CloseHandle(job))
	}
	jobs.Lock()
	jobs.of[command.Process] = job
	jobs.Unlock()
	if err := employ(job, command.Process); err != nil {
		_, _ = command.Process.Kill(), Wait(command) // it has not run
		return err
	}
	return nil
}

// employ puts a suspended process into a job that ends when its handle closes, and lets it run.
func employ(job windows.Handle, process *os.Process) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		return err
	}
	unavailable := process.WithHandle(func(handle uintptr) {
		if err = windows.AssignProcessToJobObject(job, windows.Handle(handle)); err != nil {
			return
		}
		if status, _, _ := resumeProcess.Call(handle); status != 0 {
			err = windows.NTStatus(status)
		}
	})
	return errors.Join(unavailable, err)
}

// Wait waits for a started command, and then ends whatever that has left running.
func Wait(command *exec.Cmd) error {
	err := command.Wait()
	jobs.Lock()
	defer jobs.Unlock()
	_ = windows.CloseHandle(jobs.of[command.Process]) // it is open, since Start succeeded
	delete(jobs.of, command.Process)
	return err
}

// Kill ends a started process, with all that it has started.
func Kill(process *os.Process) {
	jobs.Lock()
	defer jobs.Unlock()
	_, _ = windows.TerminateJobObject(jobs.of[process], 1), process.Kill() // they fail only if it has gone
}

// WasKilled is false, because Windows shows a kill as an ordinary exit.
func WasKilled(*os.ProcessState) bool { return false }
