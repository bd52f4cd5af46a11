//go:build !linux

package child

import (
	"errors"
	"os/exec"
)

// Disconnect has no means on this system.
func Disconnect(*exec.Cmd) error { return errors.New("it takes the network namespaces of Linux") }

// StartAtFixedAddresses starts command as usual, since this system has no means to do otherwise.
func StartAtFixedAddresses(command *exec.Cmd) (isFixed bool, err error) {
	return false, Start(command)
}
