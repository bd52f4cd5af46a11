package ebitengine

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
)

// addGlobals offers the variables of the main package, which are the state of a game whose struct is empty.
func (b *Build) addGlobals() error {
	source := fmt.Appendf(nil, "package main\n\nimport framestepEngine %q\n\nfunc init() {\n", Path)
	for _, name := range slices.Concat(b.Main.GoFiles, b.Main.CgoFiles) {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(b.Main.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return nil // the compiler says it better
		}
		for _, variable := range variablesOf(file) {
			source = fmt.Appendf(source, "\tframestepEngine.FramestepOffer(\"global\", %q, \"\", &%[1]s)\n", variable)
		}
	}
	source = append(source, "\t_ = framestepEngine.FramestepOffer\n}\n"...)
	return b.files.Add(filepath.Join(b.Main.Dir, "zz_framestep_globals.go"), source)
}

func variablesOf(file *ast.File) (names []string) {
	for _, declaration := range file.Decls {
		group, ok := declaration.(*ast.GenDecl)
		if !ok || group.Tok != token.VAR {
			continue
		}
		for _, spec := range group.Specs {
			for _, name := range spec.(*ast.ValueSpec).Names {
				if name.Name != "_" {
					names = append(names, name.Name)
				}
			}
		}
	}
	return names
}
