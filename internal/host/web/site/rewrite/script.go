package rewrite

import (
	"fmt"
	"regexp"
	"strconv"

	"github.com/evanw/esbuild/pkg/api"
)

// The arrow function keeps the import in its own file, against which a relative specifier is resolved.
const trackedImport = "__framestepImport((s,o)=>import(s,o))"

var (
	importCall = regexp.MustCompile(`(import)(?:\s|/\*(?s:.*?)\*/|//[^\n]*\n)*\(`)
	confirmed  = regexp.MustCompile(`__framestepReal(\d+)_`)
)

// Imports gives the edits that send each dynamic import in a script through the page agent.
func Imports(source []byte) []Edit {
	var edits []Edit
	for _, match := range Expressions(source, importCall, api.LoaderJS) {
		edits = append(edits, Edit{match[2], match[3], trackedImport})
	}
	return edits
}

// Expressions gives those matches of pattern whose first group starts an expression: it is not in a string, a
// comment or a longer word, nor the name of a property. Each is a list of offsets, as FindSubmatchIndex gives
// it. A source that does not parse has none.
func Expressions(source []byte, pattern *regexp.Regexp, loader api.Loader) [][]int {
	candidates := pattern.FindAllSubmatchIndex(source, -1)
	if len(candidates) == 0 {
		return nil
	}
	// Each candidate becomes a global of its own, and esbuild replaces a global only where it is read.
	renames := make([]Edit, len(candidates))
	defines := map[string]string{}
	for index, match := range candidates {
		name := fmt.Sprintf("__framestepMaybe%d_", index)
		renames[index] = Edit{match[2], match[3], name}
		defines[name] = fmt.Sprintf("__framestepReal%d_", index)
	}
	renamed, _ := Apply(source, renames)
	result := api.Transform(string(renamed), api.TransformOptions{
		Loader: loader, Define: defines, MinifyWhitespace: true, LogLevel: api.LogLevelSilent,
	})

	isReal := map[string]bool{}
	for _, match := range confirmed.FindAllSubmatch(result.Code, -1) {
		isReal[string(match[1])] = true
	}
	var matches [][]int
	for index, match := range candidates {
		if isReal[strconv.Itoa(index)] {
			matches = append(matches, match)
		}
	}
	return matches
}
