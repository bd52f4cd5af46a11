package mailbox

import (
	"context"
	"errors"
	"os/exec"
	"strings"
)

// ProbeMono looks for Mono and its compiler. The host needs neither, but the example and the agent's tests run on them.
func ProbeMono(ctx context.Context) (string, error) {
	command := exec.CommandContext(ctx, "mono", "--version=number")
	version, err := command.Output()
	if _, noCompiler := exec.LookPath("mcs"); err != nil || noCompiler != nil {
		return "", errors.New("mono and mcs are not both on PATH. Install them: apt install mono-devel, dnf install mono-devel, or brew install mono")
	}
	return "Mono " + strings.TrimSpace(string(version)) + " at " + command.Path, nil
}
