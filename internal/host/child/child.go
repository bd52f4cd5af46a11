// Package child runs processes so that they end with all that they start, and never outlive framestep.
package child

import (
	"bytes"
	"os/exec"
)

// CombinedOutput is the method of that name for an isolated command. Its context, if it has one, ends all that it has started.
func CombinedOutput(command *exec.Cmd) ([]byte, error) {
	var printed bytes.Buffer
	command.Stdout, command.Stderr = &printed, &printed
	if command.Cancel != nil {
		command.Cancel = func() error {
			Kill(command.Process)
			return nil
		}
	}
	if err := Start(command); err != nil {
		return nil, err
	}
	err := Wait(command)
	return printed.Bytes(), err
}
