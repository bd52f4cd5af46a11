package script

import (
	"embed"
	"sync"
	"time"

	"example.com/framestep/internal/suggest"
	"example.com/framestep/internal/system/embedded"
	"github.com/dop251/goja"
	"github.com/evanw/esbuild/pkg/api"
)

//go:embed api/*.ts
var apiSources embed.FS

// apiProgram evaluates to a function that takes the natives and gives the exports of api/index.ts.
var apiProgram = sync.OnceValue(func() *goja.Program {
	built := api.Build(api.BuildOptions{
		EntryPoints: []string{"./index"},
		Bundle:      true,
		Format:      api.FormatIIFE,
		GlobalName:  "exports",
		Banner:      map[string]string{"js": "(function (native) {"},
		Footer:      map[string]string{"js": "return exports; })"},
		Plugins:     []api.Plugin{embedded.Plugin(apiSources, "api")},
	})
	if len(built.Errors) > 0 {
		panic("the test API does not build: " + built.Errors[0].Text)
	}
	return goja.MustCompile("framestep", string(built.OutputFiles[0].Contents), true)
})

// Prepare compiles the test API, which is otherwise done when it is first needed.
func Prepare() { apiProgram() }

// natives is the object that api/native.d.ts declares.
func (r *realm) natives() map[string]any {
	began := time.Now()
	return map[string]any{
		"open":      r.open,
		"attach":    r.attach,
		"matchShot": r.matchShot,
		"check":     r.runCheck,
		"fits":      r.fits,
		"log":       r.session.logs.add,
		"hint":      suggest.Hint,
		"now":       func() float64 { return float64(time.Since(began)) / float64(time.Millisecond) },
		"isGame": func(call goja.FunctionCall) goja.Value {
			object, _ := call.Argument(0).(*goja.Object)
			return r.vm.ToValue(r.games[object])
		},
		"expected": func(thrown goja.Value, byText bool) { r.session.excuse(r.causeOf(thrown), byText) },
		"failed":   func(thrown goja.Value) { r.session.fail(r.failureOf(thrown)) },
	}
}

func (r *realm) attach(name, extension string, data goja.Value) string {
	content, isBytes := data.Export().([]byte)
	if !isBytes {
		content = []byte(data.String())
	}
	saved, err := r.session.attach(name, extension, content)
	r.check(err)
	return saved
}
