package ebitenhost

import (
	"fmt"
	"image"
	"reflect"
	"slices"
	"strings"

	"example.com/framestep/internal/goagent/mirror"
)

const enginePath = "github.com/hajimehoshi/ebiten/v2"

// A resource is no part of a game's state. It holds caches, addresses, handles or megabytes of a font.
var (
	resourcePackages = []string{
		enginePath + "/audio", enginePath + "/text", enginePath + "/internal", enginePath + "/exp", "github.com/ebitengine/oto", "github.com/hajimehoshi/oto",
		"golang.org/x/image/font", "github.com/golang/freetype", "github.com/go-text",
		"context", "database", "embed", "internal", "log", "net", "os", "reflect", "regexp",
	}
	resourceTypes = []string{
		"ebiten.Image", "ebiten.Shader", "ebiten.MonitorType", "time.Timer", "time.Ticker", "time.Location",
		"sync.Mutex", "sync.RWMutex", "sync.Once", "sync.WaitGroup", "sync.Cond", "sync.Pool", "sync.Map",
	}
)

func isResource(t reflect.Type) bool {
	if t.Kind() != reflect.Struct || strings.Contains(t.PkgPath(), "/internal/framestep/") {
		return false
	}
	isIn := func(top string) bool { return t.PkgPath() == top || strings.HasPrefix(t.PkgPath(), top+"/") }
	return slices.Contains(resourceTypes, t.String()) || slices.ContainsFunc(resourcePackages, isIn) && !strings.HasSuffix(t.Name(), "Options")
}

// isEngines tells whether a type is Ebitengine's, or from the standard library.
func isEngines(t reflect.Type) bool {
	top, _, _ := strings.Cut(t.PkgPath(), "/")
	return strings.HasPrefix(t.PkgPath(), enginePath) || slices.Contains([]string{"time", "image", "math", "sync", "bytes", "strings"}, top)
}

func describeResource(resource reflect.Value) string {
	switch resource := resource.Addr().Interface().(type) {
	case reflect.Type:
		return resource.String()
	case interface{ FramestepSize() image.Point }:
		if size := resource.FramestepSize(); size != (image.Point{}) {
			return fmt.Sprintf("[image %d×%d]", size.X, size.Y)
		}
	}
	return "[" + resource.Type().String() + "]"
}

func init() { mirror.Abbreviate(isResource, describeResource) }
