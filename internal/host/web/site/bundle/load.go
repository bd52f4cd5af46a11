package bundle

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"example.com/framestep/internal/host/web/site/folder"
	"example.com/framestep/internal/host/web/site/rewrite"
	"example.com/framestep/internal/system/textfile"
)

// PackagePrefix starts the path at which an asset of a package above the root is served.
const PackagePrefix = "/@package/"

const (
	urlSuffix = "?own-url"
	// ownURL is as long as "import.meta.url", so that no column moves.
	ownURL = "__framestepHere"
)

var (
	metaURL   = regexp.MustCompile(`(import\.meta\.url)\b`)
	assetType = regexp.MustCompile(`^(image|audio|video|font|model)/|^text/(plain|vtt)$|^application/(pdf|manifest|vnd)`)
)

// queryKind gives what Vite makes of a file that is imported with query, or "" if it is an ordinary import.
func queryKind(query string) string {
	words := strings.FieldsFunc(query, func(letter rune) bool { return letter == '?' || letter == '&' })
	for _, kind := range []string{"raw", "url", "worker", "sharedworker", "init", "inline", "no-inline"} {
		if slices.Contains(words, kind) {
			return kind
		}
	}
	return ""
}

func (b *builder) load(args api.OnLoadArgs) (api.OnLoadResult, error) {
	b.stamps.add(args.Path)
	b.stamps.addProject(filepath.Dir(args.Path))
	mediaType := folder.MediaType(args.Path)
	kind := queryKind(args.Suffix)
	switch {
	case args.Suffix == urlSuffix:
		// Many packages read import.meta.url and never fetch by it, so one that has no URL is no error.
		address, _ := b.address(args.Path)
		return module("export default %s;", quote(b.Origin+address)), nil
	case kind == "raw" || kind == "inline" && mediaType == "text/css":
		content, err := textfile.Read(args.Path)
		return api.OnLoadResult{Contents: new(string(content)), Loader: api.LoaderText}, err
	case kind == "inline":
		content, err := os.ReadFile(args.Path)
		return module("export default %s;", quote("data:"+mediaType+";base64,"+base64.StdEncoding.EncodeToString(content))), err
	case kind == "" && strings.EqualFold(filepath.Ext(args.Path), ".json") && !isDependency(args.Path):
		content, err := textfile.Read(args.Path)
		return api.OnLoadResult{Contents: new(string(content)), Loader: api.LoaderJSON}, err
	case kind != "" || assetType.MatchString(mediaType):
		address, err := b.address(args.Path)
		return assetModule(kind, quote(address)), err
	default:
		return b.loadCode(args)
	}
}

func assetModule(kind, address string) api.OnLoadResult {
	const worker = `export default function (options) { return new %s(%s, { type: "module", ...options }); }`
	switch kind {
	case "worker":
		return module(worker, "Worker", address)
	case "sharedworker":
		return module(worker, "SharedWorker", address)
	case "init":
		return module(`export default async (imports) => (await WebAssembly.instantiateStreaming(fetch(%s), imports)).instance;`, address)
	default:
		return module("export default %s;", address)
	}
}

func module(format string, args ...any) api.OnLoadResult {
	return api.OnLoadResult{Contents: new(fmt.Sprintf(format, args...)), Loader: api.LoaderJS}
}

// loadCode gives a module its own import.meta.url, against which it finds its assets and workers, and expands
// import.meta.glob. Imports are added at its end, where they move no line and still run first.
func (b *builder) loadCode(args api.OnLoadArgs) (api.OnLoadResult, error) {
	source, loader, err := b.readCode(args)
	if err != nil || loader == api.LoaderNone {
		return api.OnLoadResult{}, err
	}
	directory := filepath.Dir(args.Path)
	edits, imports, err := b.expandGlobs(source, loader, args.Path)
	if err != nil {
		return api.OnLoadResult{}, err
	}
	uses := rewrite.Expressions(source, metaURL, loader)
	for _, use := range uses {
		edits = append(edits, rewrite.Edit{Start: use[2], End: use[3], Text: ownURL})
	}
	if len(uses) > 0 {
		imports += fmt.Sprintf("\nimport %s from %s;", ownURL, quote("./"+filepath.Base(args.Path)+urlSuffix))
	}
	source, _ = rewrite.Apply(source, edits)
	return api.OnLoadResult{Contents: new(string(source) + imports), ResolveDir: directory, Loader: loader}, nil
}

// address gives the URL path at which the file at path is served.
func (b *builder) address(path string) (string, error) {
	name, inside := b.Files.Name(path)
	if inside {
		return (&url.URL{Path: "/" + strings.TrimPrefix(name, b.Home.Join("public/"))}).EscapedPath(), nil
	}
	// A folder that holds the root is the project around the page, not a package that it uses.
	for directory := filepath.Dir(path); !holds(directory, b.Files.Path()); directory = filepath.Dir(directory) {
		var manifest struct{ Name, Version string }
		content, _ := textfile.Read(filepath.Join(directory, "package.json"))
		if json.Unmarshal(content, &manifest) != nil || manifest.Name == "" {
			continue
		}
		label := strings.ReplaceAll(manifest.Name, "/", "+") + "@" + manifest.Version
		b.mutex.Lock()
		b.packages[label] = directory
		b.mutex.Unlock()
		return (&url.URL{Path: PackagePrefix + label + filepath.ToSlash(path[len(directory):])}).EscapedPath(), nil
	}
	return "", b.Files.AboveRoot(path)
}

func holds(directory, path string) bool {
	return directory == filepath.Dir(directory) || strings.HasPrefix(path, directory+string(filepath.Separator))
}
