package ebitenhost

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"

	"example.com/framestep/internal/goagent/gametime"
)

// readerDepth is how far into a decoder its file is looked for.
const readerDepth = 12

// EmitSound notes that the game has started a sound. Without a name, the place of the call is that.
func EmitSound(name string, gain float64) {
	if name == "" {
		name = caller()
	}
	Emit("sound", struct {
		Name string
		Gain float64
		At   *struct{}
	}{Name: name, Gain: gain})
}

func caller() string {
	var counters [16]uintptr
	frames := runtime.CallersFrames(counters[:runtime.Callers(1, counters[:])])
	for more := true; more; {
		var frame runtime.Frame
		if frame, more = frames.Next(); !strings.HasPrefix(frame.Function, enginePath) {
			return fmt.Sprintf("%s:%d", strings.TrimPrefix(frame.File, filepath.ToSlash(root)+"/"), frame.Line)
		}
	}
	return ""
}

// SoundName gives the name of the file that reader plays, by looking through the decoders to their source.
// It gives "" if there is none, as for samples that the game has made or has decoded ahead.
func SoundName(reader any) string {
	defer gametime.InGame(gametime.InGame(false))
	return search(reflect.ValueOf(reader), readerDepth, map[any]bool{})
}

func search(v reflect.Value, depth int, seen map[any]bool) string {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if v.Kind() == reflect.Pointer && !v.IsNil() && !seen[v.UnsafePointer()] {
		seen[v.UnsafePointer()] = true
		v = reflect.NewAt(v.Type().Elem(), v.UnsafePointer()) // lifts the ban on unexported fields
		switch source := v.Interface().(type) {
		case *bytes.Reader:
			return fileWith(source)
		case fs.File:
			if info, err := source.Stat(); err == nil {
				return info.Name()
			}
		}
		v = v.Elem()
	}
	for i := 0; v.Kind() == reflect.Struct && depth > 0 && i < v.NumField(); i++ {
		if name := search(v.Field(i), depth-1, seen); name != "" {
			return name
		}
	}
	return ""
}

// fingerprint is the length and a part of a file.
type fingerprint struct {
	size   int64
	middle [256]byte
}

func fingerprintOf(file io.ReaderAt, size int64) fingerprint {
	taken := fingerprint{size: size}
	_, _ = file.ReadAt(taken.middle[:], size/2) // a short file leaves zeros
	return taken
}

var soundFiles = sync.OnceValue(func() map[fingerprint]string {
	names, files := map[fingerprint]string{}, moduleFiles()
	for _, path := range slices.Concat(files[".wav"], files[".ogg"], files[".mp3"]) {
		if file, err := os.Open(path); err == nil {
			size, _ := file.Seek(0, io.SeekEnd) // an empty print matches no sound
			names[fingerprintOf(file, size)] = filepath.Base(path)
			_ = file.Close() // it was only read
		}
	}
	return names
})

// fileWith names the file of the game's module that has those bytes, as when they were embedded.
func fileWith(content *bytes.Reader) string {
	return soundFiles()[fingerprintOf(content, content.Size())]
}
