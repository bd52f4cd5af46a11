package script

import (
	"cmp"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/file"
)

// Place is a line of a source file. The zero value is nowhere.
type Place struct {
	File string // absolute
	Line int
	Text string
}

// absolute turns a path that esbuild gave into one that the system takes.
func (m *Module) absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(startOf(path, m.dir()), path)
}

// startOf gives the folder to join path to. As for the system, ".." leads up from where a linked dir really is.
func startOf(path, dir string) string {
	if strings.Contains(path, "..") {
		if resolved, err := filepath.EvalSymlinks(dir); err == nil {
			return resolved
		}
	}
	return dir
}

// fileOf gives the file behind a source of the map, which is a URL.
func (m *Module) fileOf(source string) string {
	if path, err := url.PathUnescape(source); err == nil {
		source = path
	}
	return m.absolute(source)
}

// origin gives the source and the line behind a position in the bundle, or "".
func (m *Module) origin(at file.Position) (source string, line int) {
	source, _, line, _, _ = m.origins.Source(at.Line, at.Column-1)
	if source == "<stdin>" || strings.HasPrefix(source, "builtin:") {
		return "", 0
	}
	return source, line
}

func (m *Module) place(at file.Position) Place {
	source, line := m.origin(at)
	if source == "" {
		return Place{}
	}
	return Place{File: m.fileOf(source), Line: line, Text: strings.Trim(m.lineOf(source, line), " \t\r\ufeff")}
}

// lineOf gives a line of a source, counted from 1.
func (m *Module) lineOf(source string, line int) string {
	if lines := m.lines[source]; line >= 1 && line <= len(lines) {
		return lines[line-1]
	}
	return ""
}

// moduleOf gives the module whose code a frame runs, or nil.
func (r *realm) moduleOf(frame goja.StackFrame) *Module {
	return r.findModule(func(m *Module) bool { return m.name == frame.SrcName() })
}

// moduleWith gives the module that the text of a function is most likely from.
func (r *realm) moduleWith(function string) *Module {
	return cmp.Or(r.findModule(func(m *Module) bool { return strings.Contains(m.code, function) }), r.module)
}

func (r *realm) findModule(matches func(*Module) bool) *Module {
	if matches(r.module) {
		return r.module
	}
	for _, module := range slices.Backward(r.others) {
		if matches(module) {
			return module
		}
	}
	return nil
}

// places gives the lines of the user's files that are on a stack, innermost first, each once.
func (r *realm) places(stack []goja.StackFrame) []Place {
	const mostFrames = 50
	var places []Place
	for _, frame := range stack[:min(len(stack), mostFrames)] {
		if module := r.moduleOf(frame); module != nil {
			if place := module.place(frame.Position()); place.File != "" && !slices.Contains(places, place) {
				places = append(places, place)
			}
		}
	}
	return places
}

// dirNaming gives the folder of the file that names a path: the first one that has it as
// a string, among the callers and then all the sources. A computed path starts from the innermost caller.
func (m *Module) dirNaming(path string, stack []goja.StackFrame) string {
	var callers []string
	for _, frame := range stack {
		if source, _ := m.origin(frame.Position()); source != "" && frame.SrcName() == m.name {
			callers = append(callers, source)
		}
	}
	for _, source := range slices.Concat(callers, m.sources) {
		text := m.origins.SourceContent(source)
		if slices.ContainsFunc([]string{`"`, "'", "`"}, func(mark string) bool { return strings.Contains(text, mark+path+mark) }) {
			return startOf(path, filepath.Dir(m.fileOf(source)))
		}
	}
	if len(callers) > 0 {
		return startOf(path, filepath.Dir(m.fileOf(callers[0])))
	}
	return startOf(path, m.dir())
}
