package ebitenhost

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
)

// mostFiles bounds the search of a game's module.
const mostFiles = 50_000

// moduleFiles lists the files of the game's module, by their extension.
var moduleFiles = sync.OnceValue(func() map[string][]string {
	files, count := map[string][]string{}, 0
	// What cannot be read is not found.
	_ = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch count++; {
		case err != nil || count > mostFiles:
			return fs.SkipDir
		case !entry.IsDir():
			extension := strings.ToLower(filepath.Ext(path))
			files[extension] = append(files[extension], path)
		case count > 1 && (entry.Name()[0] == '.' || entry.Name() == "vendor" || entry.Name() == "node_modules"):
			return fs.SkipDir
		}
		return nil
	})
	return files
})

// isInModule takes a path as a stack has it.
func isInModule(path string) bool { return strings.HasPrefix(path, filepath.ToSlash(root)+"/") }

// sourcesOf gives the files of the package in which the game's own methods are written.
func sourcesOf(game any) fs.FS {
	for method := range reflect.TypeOf(game).Methods() {
		if file, _ := runtime.FuncForPC(method.Func.Pointer()).FileLine(method.Func.Pointer()); isInModule(file) {
			return flat{os.DirFS(filepath.Dir(file))}
		}
	}
	return nil
}

// flat leaves out the folders in a folder.
type flat struct{ fs.FS }

func (f flat) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(f.FS, name)
	return slices.DeleteFunc(entries, fs.DirEntry.IsDir), err
}

var mention = regexp.MustCompile(`\.Key([A-Z0-9]\w*)|\.(Wheel|Touch)(?:Position)?\(`)

type listened struct{ Words, Devices []string }

// findControls gives what the game's source mentions, so that it has the keys of later scenes too. A
// library may listen to more.
var findControls = sync.OnceValue(func() listened {
	words, devices := map[string]bool{}, map[string]bool{}
	for _, path := range moduleFiles()[".go"] {
		source, _ := os.ReadFile(path) // a file that has gone mentions nothing
		for _, match := range mention.FindAllStringSubmatch(string(source), -1) {
			if key, device := match[1], match[2]; key != "" {
				words[key] = true
			} else {
				devices[strings.ToLower(device)] = true
			}
		}
	}
	return listened{slices.Sorted(maps.Keys(words)), slices.Sorted(maps.Keys(devices))}
})
