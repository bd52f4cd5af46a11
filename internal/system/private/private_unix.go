//go:build unix

package private

import (
	"fmt"
	"os"
	"syscall"
)

// Folder sees to it that folder exists, and that only this user can enter it.
func Folder(folder string) error {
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

// sparePath does not follow TMPDIR, which may be long, and may differ between two shells.
func sparePath(name string) string { return fmt.Sprint("/tmp/framestep.", name, ".", os.Getuid()) }
