package bundle

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"example.com/framestep/internal/system/textfile"
)

var (
	envLine     = regexp.MustCompile(`(?m)^[ \t]*(?:export[ \t]+)?([\w.]+)[ \t]*=[ \t]*(?:"([^"]*)"|'([^']*)'|([^#\r\n]*))`)
	envVariable = regexp.MustCompile(`\\\$|\$\{\w+\}|\$\w+`)
)

// environment gives import.meta.env as Vite's dev server has it, as JSON. Only variables that start with VITE_
// reach the page, and those of the process come before those of the files.
func (b *builder) environment() string {
	variables := map[string]string{}
	for _, name := range []string{".env", ".env.local", ".env.development", ".env.development.local"} {
		path := filepath.Join(b.Files.Path(), b.Home.Join(name))
		b.stamps.add(path)
		content, _ := textfile.Read(path) // each of them is optional
		for _, line := range envLine.FindAllStringSubmatch(string(content), -1) {
			value := cmp.Or(strings.ReplaceAll(line[2], `\n`, "\n"), line[3], strings.TrimSpace(line[4]))
			variables[line[1]] = envVariable.ReplaceAllStringFunc(value, func(reference string) string {
				if reference == `\$` {
					return "$"
				}
				return variables[strings.Trim(reference, "${}")]
			})
		}
	}
	for _, setting := range os.Environ() {
		name, value, _ := strings.Cut(setting, "=")
		variables[name] = value
	}

	environment := map[string]any{"MODE": "development", "DEV": true, "PROD": false, "SSR": false, "BASE_URL": "/"}
	for name, value := range variables {
		if strings.HasPrefix(name, "VITE_") {
			environment[name] = value
		}
	}
	encoded, _ := json.Marshal(environment) // strings and booleans always encode
	return string(encoded)
}
