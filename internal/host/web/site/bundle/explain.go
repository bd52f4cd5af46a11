package bundle

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

const (
	mostShown    = 3
	longestQuote = 200
	devServer    = `A project that needs plugins, aliases or a framework is opened by its dev server's URL, ` +
		`such as open("http://localhost:5173"), or by its built folder, such as open("./dist").`
)

var unresolvedBare = regexp.MustCompile(`^Could not resolve "[^./]`)

// explain turns esbuild's errors into one that gives each place, its line of source, and the next step.
func (b *builder) explain(messages []api.Message) error {
	var text strings.Builder
	text.WriteString("cannot bundle " + b.Name + ":")
	configurations, _ := fs.Glob(os.DirFS(b.Files.Path()), b.Home.Join("vite.config.*")) // it fails only on a malformed pattern
	needsInstall, needsMore := false, len(configurations) > 0
	for _, message := range messages[:min(len(messages), mostShown)] {
		text.WriteString("\n")
		place := message.Location
		if place != nil {
			file, _, _ := strings.Cut(place.File, inlineSuffix)
			fmt.Fprintf(&text, "%s:%d:%d: ", file, place.Line, place.Column+1)
		}
		text.WriteString(message.Text)
		if place != nil && len(place.LineText) <= longestQuote {
			text.WriteString("\n    " + strings.TrimSpace(place.LineText))
		}
		needsInstall = needsInstall || unresolvedBare.MatchString(message.Text)
		needsMore = needsMore || needsInstall || strings.HasPrefix(message.Text, "No loader")
	}
	if len(messages) > mostShown {
		fmt.Fprintf(&text, "\nand %d more errors", len(messages)-mostShown)
	}
	if needsInstall {
		text.WriteString("\nIf that is a package, run npm install in " + filepath.Join(b.Files.Path(), string(b.Home)) + ".")
	}
	if needsMore {
		text.WriteString("\n" + devServer)
	}
	return errors.New(text.String())
}
