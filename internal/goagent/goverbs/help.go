package goverbs

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"strings"

	"example.com/framestep/internal/host"
)

// declaration is what the source says of a method or a function field.
type declaration struct {
	doc        string
	parameters []string
}

// Vocabulary gives the reading host.Names.
func (t *Table) Vocabulary() (host.Vocabulary, error) {
	declared, err := readDeclarations(t.Sources)
	words := func(list []function) (words []host.Word) {
		for _, f := range list {
			source := declared[f.declaration]
			words = append(words, host.Word{Name: f.name, Params: f.params(source.parameters), Help: f.help + source.doc})
		}
		return words
	}
	return host.Vocabulary{Verbs: words(t.verbs), Scenarios: words(t.scenarios), Checks: words(t.checks)}, err
}

func (t *Table) signature(f function) string {
	declared, _ := readDeclarations(t.Sources) // without them, the parameters are numbered
	return f.name + "(" + f.params(declared[f.declaration].parameters) + ")"
}

// readDeclarations gives those of sources under the names "Type.Member".
func readDeclarations(sources fs.FS) (map[string]declaration, error) {
	declared := map[string]declaration{}
	if sources == nil {
		return declared, nil
	}
	err := fs.WalkDir(sources, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") {
			return err
		}
		text, err := fs.ReadFile(sources, path)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, text, parser.ParseComments|parser.SkipObjectResolution)
		if err == nil {
			collect(file, declared)
		}
		return err
	})
	return declared, err
}

func collect(file *ast.File, declared map[string]declaration) {
	add := func(owner, member string, doc *ast.CommentGroup, signature *ast.FuncType) {
		// A doc comment starts with the name, which help has already shown.
		found := declaration{doc: strings.TrimPrefix(strings.Join(strings.Fields(doc.Text()), " "), member+" ")}
		for _, parameter := range signature.Params.List {
			for _, name := range parameter.Names {
				found.parameters = append(found.parameters, name.Name)
			}
		}
		declared[owner+"."+member] = found
	}
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if node.Recv != nil {
				add(firstName(node.Recv.List[0].Type), node.Name.Name, node.Doc, node.Type)
			}
		case *ast.TypeSpec:
			structure, isStruct := node.Type.(*ast.StructType)
			if !isStruct {
				continue
			}
			for _, field := range structure.Fields.List {
				if signature, isFunction := field.Type.(*ast.FuncType); isFunction {
					add(node.Name.Name, field.Names[0].Name, field.Doc, signature)
				}
			}
		}
	}
}

// firstName gives T for *T.
func firstName(expression ast.Expr) string {
	for node := range ast.Preorder(expression) {
		if name, ok := node.(*ast.Ident); ok {
			return name.Name
		}
	}
	return ""
}
