// Package html writes the report that opens in a browser, from disk and with no network.
//
// The page is the TypeScript in page/. It loads its data as scripts, which is all that a page on disk
// may load: the list of tests at once, and the details of a test when it is shown.
package html

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"example.com/framestep/internal/suite/results"
	"example.com/framestep/internal/system/embedded"
	"github.com/evanw/esbuild/pkg/api"
	"github.com/go-json-experiment/json"
)

//go:embed page
var pageFiles embed.FS

// Config says where a report goes, and what it may do to fill its timelines.
type Config struct {
	Out             string // the output folder
	Replays         int    // the most failed tests to replay
	Jobs            int    // how many are replayed at once
	Offline, Headed bool
	// Progress is told how many of the replays have ended. It is called from one goroutine at a time.
	Progress func(ended, all int)
}

// site is a report that is being written.
type site struct {
	Config
	set results.Set
	dir string
}

// Write replaces the report in the output folder, and gives the path of its page. The report has
// copies of the media, so its folder can be moved. If Write fails, the last report stays as it was.
func Write(ctx context.Context, set results.Set, config Config) (string, error) {
	dir, err := replace(config.Out, func(draft string) error {
		s := site{Config: config, set: set, dir: draft}
		if err := s.writePage(); err != nil {
			return err
		}
		timelines, err := s.writeTimelines(ctx)
		if err != nil {
			return err
		}
		starts, err := s.writeDetails(timelines)
		return cmp.Or(err, s.writeData("index", indexOf(set, starts)), ctx.Err())
	})
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, pageName), nil
}

func (s site) writePage() error {
	built := api.Build(api.BuildOptions{
		EntryPoints: []string{"main"}, Bundle: true, Format: api.FormatIIFE, Target: api.ES2023, TsconfigRaw: "{}",
		Plugins: []api.Plugin{embedded.Plugin(pageFiles, "page")},
	})
	if len(built.Errors) > 0 {
		return fmt.Errorf("the report's page does not build: %s", api.FormatMessages(built.Errors, api.FormatMessagesOptions{}))
	}
	var styles []byte
	sheets, _ := pageFiles.ReadDir("page/styles") // embedded files can always be read
	for _, sheet := range sheets {
		text, _ := pageFiles.ReadFile("page/styles/" + sheet.Name())
		styles = append(styles, text...)
	}
	page, _ := pageFiles.ReadFile("page/" + pageName)
	return cmp.Or(s.write(pageName, page), s.write("report.css", styles), s.write("report.js", built.OutputFiles[0].Contents))
}

// writeData writes a script that hands data to the page under a name. The data is a string in it, so
// that nothing in it is code.
func (s site) writeData(name string, data any) error {
	text, err := json.Marshal(data, results.AnyText, json.Deterministic(true))
	if err != nil {
		return err
	}
	arguments, err := json.Marshal([]string{name, strings.ToValidUTF8(string(text), "\ufffd")})
	if err != nil {
		return err
	}
	return s.write("data/"+name+".js", fmt.Appendf(nil, "framestepData(%s);\n", arguments))
}

func (s site) write(name string, content []byte) error {
	path := filepath.Join(s.dir, name)
	return cmp.Or(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, content, 0o644))
}
