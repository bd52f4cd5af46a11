package golang

import (
	"context"
	"os/exec"
	"path/filepath"
	"strings"

	"example.com/framestep/internal/host/child"
)

// localFiles prints the files of each package that is not from the module cache.
const localFiles = `{{with .Module}}{{if or .Main (and .Replace (not .Replace.Version))}}{{.GoMod}}
{{$.Dir}}
{{range $.GoFiles}}{{$.Dir}}/{{.}}
{{end}}{{range $.CgoFiles}}{{$.Dir}}/{{.}}
{{end}}{{range $.EmbedFiles}}{{$.Dir}}/{{.}}
{{end}}{{end}}{{end}}`

// Sources lists the user's own files and folders that the package in folder is built from, as far as the
// go command can tell without the network.
func Sources(ctx context.Context, folder string) (paths []string) {
	command := exec.CommandContext(ctx, "go", "list", "-e", "-deps", "-tags", tag, "-mod", moduleMode(folder), "-buildvcs=false", "-f", localFiles, ".")
	command.Dir, command.Env = folder, append(command.Environ(), "GOPROXY=off")
	child.Isolate(command)
	printed, _ := child.CombinedOutput(command) // the build reports what is wrong
	for line := range strings.Lines(string(printed)) {
		if path := strings.TrimRight(line, "\r\n"); filepath.IsAbs(path) {
			paths = append(paths, filepath.Clean(path))
		}
	}
	return paths
}
