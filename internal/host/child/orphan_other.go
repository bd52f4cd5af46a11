//go:build !linux

package child

import "os/exec"

// TetherGently has no means on this system.
func TetherGently(*exec.Cmd) {}
