//go:build unix

package session

import (
	"fmt"
	"os"
	"syscall"
)

// spareFolder does not follow TMPDIR, which may be long, and may differ between two shells.
func spareFolder() string { return fmt.Sprint("/tmp/framestep.sessions.", os.Getuid()) }

// makePrivate sees to it that folder exists, and that only this user can enter it.
func makePrivate(folder string) error {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	info, err := os.Lstat(folder)
	if err != nil {
		return err
	}
	if !info.IsDir() || int(info.Sys().(*syscall.Stat_t).Uid) != os.Getuid() {
		return fmt.Errorf("%s is a link, or belongs to another user. Remove it", folder)
	}
	return os.Chmod(folder, 0o700) // it also fails where nothing can be written
}

// detached keeps a process from the signals of this one's terminal.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
