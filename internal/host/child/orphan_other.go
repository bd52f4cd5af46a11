//go:build !linux

package child

import "os/exec"

// Tether has no means on this system: a command must end when it sees its pipe close.
func Tether(*exec.Cmd) {}

// TetherGently has no means on this system either.
func TetherGently(*exec.Cmd) {}
