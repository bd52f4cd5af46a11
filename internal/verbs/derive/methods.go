package main

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/framestep/internal/verbs"
)

// leadingTopics come first, in this order. The others follow by name.
var leadingTopics = []string{"time", "input", "state", "eval", "vocabulary", "events", "picture", "video"}

// reader turns the declarations of the root package into a table.
type reader struct {
	table    verbs.Table
	declared map[string]*ast.TypeSpec
	problems []error
	root     string
}

func readTable(root string) (verbs.Table, error) {
	paths, err := filepath.Glob(filepath.Join(root, "*.go"))
	if err != nil {
		return verbs.Table{}, err
	}
	r := reader{root: root, declared: map[string]*ast.TypeSpec{}}
	methods := map[string][]*ast.FuncDecl{}
	var topics []string
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
		if err != nil {
			return verbs.Table{}, err
		}
		topic, _, _ := strings.Cut(strings.TrimSuffix(filepath.Base(path), ".go"), "_")
		topics, methods[topic] = append(topics, topic), append(methods[topic], r.scan(file)...)
	}
	topics = slices.Compact(topics)
	rank := func(topic string) uint { return uint(slices.Index(leadingTopics, topic)) } // −1 wraps to the end
	slices.SortStableFunc(topics, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })

	r.define("Options")
	r.define("MatchOptions")
	for _, topic := range topics {
		for _, method := range methods[topic] {
			r.addVerb(method, topic)
		}
	}
	slices.SortFunc(r.table.Types, func(a, b verbs.Type) int { return strings.Compare(a.Name, b.Name) })
	return r.table, errors.Join(r.problems...)
}

// scan notes the types that a file declares, and gives its exported methods of Game.
func (r *reader) scan(file *ast.File) (methods []*ast.FuncDecl) {
	for _, declaration := range file.Decls {
		switch declaration := declaration.(type) {
		case *ast.FuncDecl:
			if declaration.Recv != nil && declaration.Name.IsExported() && types.ExprString(declaration.Recv.List[0].Type) == "*Game" {
				methods = append(methods, declaration)
			}
		case *ast.GenDecl:
			for _, spec := range declaration.Specs {
				if spec, ok := spec.(*ast.TypeSpec); ok {
					spec.Doc = cmp.Or(spec.Doc, declaration.Doc)
					r.declared[spec.Name.Name] = spec
				}
			}
		}
	}
	return methods
}

// scanInternal notes the types of a package in one of the groups under internal, one of which the root has an alias of the same name for.
func (r *reader) scanInternal(name string) {
	own := maps.Clone(r.declared)
	paths, _ := filepath.Glob(filepath.Join(r.root, "internal", "*", name, "*.go")) // the root has been a good pattern
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
		if r.problems = append(r.problems, err); err == nil {
			r.scan(file)
		}
	}
	maps.Copy(r.declared, own)
}

func (r *reader) addVerb(method *ast.FuncDecl, topic string) {
	goName := method.Name.Name
	verb := verbs.Verb{Name: strings.ToLower(goName[:1]) + goName[1:], Method: goName, Topic: topic, Kind: verbs.Call}
	defaults := map[string]string{}
	for _, directive := range directives(method.Doc) {
		switch directive.Name {
		case "go":
			return
		case "property", "namespace":
			verb.Kind = verbs.Kind(directive.Name)
		case "verb":
			verb.Name = directive.Args
		case "default":
			param, text, _ := strings.Cut(directive.Args, " ")
			defaults[param] = text
		default:
			r.problems = append(r.problems, fmt.Errorf("%s: framestep:%s is not a directive", goName, directive.Name))
		}
	}
	verb.Doc, verb.Result = prose(method.Doc, goName, verb.Name), r.result(method.Type)
	for _, param := range r.params(method.Type) {
		if text, ok := defaults[param.Name]; ok {
			param.Default, param.Optional = text, true
			delete(defaults, param.Name)
		}
		verb.Params = append(verb.Params, param)
	}
	if verb.Doc == "" || len(defaults) > 0 {
		r.problems = append(r.problems, fmt.Errorf("%s needs a doc comment, whose defaults name its parameters", goName))
	}
	r.table.Verbs = append(r.table.Verbs, verb)
}

func (r *reader) params(function *ast.FuncType) (params []verbs.Param) {
	for _, field := range function.Params.List {
		param := verbs.Param{}
		if variadic, ok := field.Type.(*ast.Ellipsis); ok {
			param.Type = r.typeOf(variadic.Elt)
			param.Optional, param.Rest = true, !strings.HasSuffix(param.Type, "Options")
		} else {
			param.Type = r.typeOf(field.Type)
		}
		for _, name := range field.Names {
			param.Name = name.Name
			params = append(params, param)
		}
	}
	return params
}

func (r *reader) result(function *ast.FuncType) string {
	if function.Results.NumFields() == 0 || types.ExprString(function.Results.List[0].Type) == "error" {
		return "void"
	}
	return r.typeOf(function.Results.List[0].Type)
}

func directives(doc *ast.CommentGroup) (found []ast.Directive) {
	for _, line := range cmp.Or(doc, &ast.CommentGroup{}).List {
		if directive, ok := ast.ParseDirective(line.Slash, line.Text); ok && directive.Tool == "framestep" {
			found = append(found, directive)
		}
	}
	return found
}

var docLink = regexp.MustCompile(`\[([A-Z][\w.]*)\]`)

// prose gives a doc comment as one paragraph, in which the thing has the name that scripts use.
func prose(doc *ast.CommentGroup, goName, name string) string {
	text := docLink.ReplaceAllString(strings.Join(strings.Fields(doc.Text()), " "), "$1")
	return regexp.MustCompile(`(^|[^.] )`+goName+`\b`).ReplaceAllString(text, "${1}"+name)
}
