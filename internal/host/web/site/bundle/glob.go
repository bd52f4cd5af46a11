package bundle

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"example.com/framestep/internal/host/web/site/rewrite"
)

// Vite takes only literals as the arguments of import.meta.glob, so they can be read with no parser.
var (
	globCall   = regexp.MustCompile(`(import\.meta\.glob)\s*(?:<[^;]*?>)?\(\s*(` + literal + `|\[(?:` + literal + `|[\s,])*\])([^()]*)\)`)
	globString = regexp.MustCompile(literal)
	globOption = regexp.MustCompile(`(\w+)["']?\s*:\s*(` + literal + `|\w+)`)
	globSyntax = strings.NewReplacer(`\*\*/`, `(.*/)?`, `\*\*`, `.*`, `\*`, `[^/]*`, `\?`, `[^/]`, `\[`, `[`, `\]`, `]`)
	globChoice = regexp.MustCompile(`\\\{([^{}]*)\\\}`)
)

const literal = "(?:\"[^\"]*\"|'[^']*'|`[^`]*`)"

// expandGlobs gives the edits that turn each import.meta.glob in the module at path into an object, and the
// import statements that those objects need.
func (b *builder) expandGlobs(source []byte, loader api.Loader, path string) (edits []rewrite.Edit, imports string, err error) {
	var statements strings.Builder
	for call, match := range rewrite.Expressions(source, globCall, loader) {
		options := map[string]string{}
		for _, option := range globOption.FindAllStringSubmatch(string(source[match[6]:match[7]]), -1) {
			options[option[1]] = unquote(option[2])
		}
		query := strings.TrimSuffix("?"+strings.TrimPrefix(options["query"]+options["as"], "?"), "?")
		member := ""
		if options["import"] != "" {
			member = "[" + quote(options["import"]) + "]"
		} else if options["as"] != "" {
			member = ".default"
		}
		specifiers, err := b.glob(globString.FindAllString(string(source[match[4]:match[5]]), -1), path)
		if err != nil {
			return nil, "", err
		}

		var fields []string
		for index, specifier := range specifiers {
			value := fmt.Sprintf("() => import(%s).then((module) => module%s)", quote(specifier+query), member)
			if options["eager"] == "true" {
				name := fmt.Sprintf("__framestepGlob%d_%d", call, index)
				fmt.Fprintf(&statements, "\nimport * as %s from %s;", name, quote(specifier+query))
				value = name + member
			}
			fields = append(fields, quote(specifier)+": "+value)
		}
		edits = append(edits, rewrite.Edit{Start: match[0], End: match[1], Text: "Object({" + strings.Join(fields, ", ") + "})"})
	}
	return edits, statements.String(), nil
}

// glob gives the sorted specifiers of the served files that the quoted patterns match, other than importer.
func (b *builder) glob(patterns []string, importer string) ([]string, error) {
	var specifiers []string
	var excluded []*regexp.Regexp
	for _, quoted := range patterns {
		pattern, negated := strings.CutPrefix(unquote(quoted), "!")
		matcher, err := compileGlob(pattern)
		if err != nil || !negated && !pathLike.MatchString(pattern) {
			return nil, fmt.Errorf(`import.meta.glob(%s): write a pattern that starts with "./", "../" or "/", such as "./levels/*.json"`, quoted)
		}
		if negated {
			excluded = append(excluded, matcher)
			continue
		}
		fixed := pattern[:strings.IndexAny(pattern+"*", "*?[{")]
		fixed = fixed[:strings.LastIndex(fixed, "/")+1]
		top := b.join(filepath.Dir(importer), fixed)
		if _, inside := b.Files.Name(top); !inside {
			return nil, b.Files.AboveRoot(filepath.Join(top, pattern[len(fixed):]))
		}
		for _, name := range b.filesBelow(top) {
			if matcher.MatchString(fixed+name) && filepath.Join(top, name) != importer {
				specifiers = append(specifiers, fixed+name)
			}
		}
	}
	specifiers = slices.DeleteFunc(specifiers, func(specifier string) bool {
		return slices.ContainsFunc(excluded, func(matcher *regexp.Regexp) bool { return matcher.MatchString(specifier) })
	})
	slices.Sort(specifiers)
	return slices.Compact(specifiers), nil
}

// filesBelow lists the served files below top, and makes the bundle stale once that list changes.
func (b *builder) filesBelow(top string) (names []string) {
	b.stamps.add(top)
	_ = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error { // what cannot be listed matches nothing
		served := err == nil && entry.Name() != "node_modules" && b.Files.Check(path) == nil
		switch {
		case served && entry.IsDir():
			b.stamps.add(path)
		case served:
			names = append(names, filepath.ToSlash(path[len(top)+1:]))
		case err == nil && entry.IsDir():
			return filepath.SkipDir
		}
		return nil
	})
	return names
}

func compileGlob(pattern string) (*regexp.Regexp, error) {
	expression := globChoice.ReplaceAllStringFunc(globSyntax.Replace(regexp.QuoteMeta(pattern)), func(choice string) string {
		return "(" + strings.ReplaceAll(globChoice.FindStringSubmatch(choice)[1], ",", "|") + ")"
	})
	return regexp.Compile("^" + expression + "$")
}

func unquote(text string) string { return strings.Trim(text, "\"'`") }
