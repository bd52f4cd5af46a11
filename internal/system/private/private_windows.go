package private

import (
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// Folder sees to it that folder exists, and that only this user can open what is in it. To connect
// to a socket takes the right to write to its file.
func Folder(folder string) error {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return err
	}
	descriptor, err := windows.SecurityDescriptorFromString("D:P(A;OICI;FA;;;" + user.User.Sid.String() + ")")
	if err != nil {
		return err
	}
	list, _, err := descriptor.DACL()
	if err != nil {
		return err
	}
	const parts = windows.DACL_SECURITY_INFORMATION | windows.PROTECTED_DACL_SECURITY_INFORMATION
	return windows.SetNamedSecurityInfo(folder, windows.SE_FILE_OBJECT, parts, nil, nil, list, nil)
}

func sparePath(name string) string { return filepath.Join(os.TempDir(), "framestep."+name) }
