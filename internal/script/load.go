package script

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"example.com/framestep/internal/system/textfile"
	"github.com/evanw/esbuild/pkg/api"
)

const largestFile = 32 << 20

var (
	loadersByExtension = map[string]api.Loader{
		".ts": api.LoaderTS, ".mts": api.LoaderTS, ".cts": api.LoaderTS, ".tsx": api.LoaderTSX,
		".js": api.LoaderJS, ".mjs": api.LoaderJS, ".cjs": api.LoaderJS, ".jsx": api.LoaderJSX,
		".json": api.LoaderJSON, ".txt": api.LoaderText,
	}
	// loadersByType is for import … with { type }.
	loadersByType = map[string]api.Loader{"json": api.LoaderJSON, "text": api.LoaderText}
)

// loadFile reads a play file, or text that one imports, however it was saved. Other files are left to esbuild.
func loadFile(args api.OnLoadArgs) (result api.OnLoadResult, err error) {
	name := filepath.Base(args.Path)
	switch info, err := os.Stat(args.Path); {
	case errors.Is(err, fs.ErrNotExist): // esbuild finds a file in any letter case
		return result, fmt.Errorf("%s is in another letter case on disk. Import it as it is spelt there", name)
	case err == nil && info.Size() > largestFile:
		return result, fmt.Errorf("%s is over %d MB, the most that a play file may be or import. Let the game load it", name, largestFile>>20)
	}
	loader, isText := loadersByExtension[strings.ToLower(filepath.Ext(name))]
	if asked := args.With["type"]; asked != "" {
		loader, isText = loadersByType[asked]
	}
	if !isText {
		return result, nil
	}
	text, err := textfile.Read(args.Path)
	if err != nil {
		return result, err
	}
	if loader == api.LoaderText { // as in a template literal, so that it does not matter how git has checked it out
		text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	}
	return api.OnLoadResult{Contents: new(string(text)), Loader: loader}, checkEncoding(name, text, loader)
}

// checkEncoding refuses text in an older encoding, whose accents would be lost, unless they are only in comments.
func checkEncoding(name string, text []byte, loader api.Loader) error {
	if utf8.Valid(text) {
		return nil
	}
	code := api.Transform(strings.ToValidUTF8(string(text), "\ufffd"), api.TransformOptions{
		Loader: loader, Charset: api.CharsetUTF8, MinifyWhitespace: true, LegalComments: api.LegalCommentsNone,
	}).Code
	if len(code) > 0 && !bytes.ContainsRune(code, utf8.RuneError) {
		return nil
	}
	line := 1 + bytes.Count(text[:bytes.IndexRune(text, utf8.RuneError)], []byte("\n"))
	return fmt.Errorf("line %d of %s is not UTF-8. Save the file as UTF-8", line, name)
}
