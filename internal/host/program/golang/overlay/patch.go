package overlay

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// addedPrefix starts the name of each file that a Patch adds, so that it is the last to be initialized.
const addedPrefix = "zz_framestep_"

// ErrMismatch means that a package is not what its Patch was written for.
var ErrMismatch = errors.New("the source is not as expected")

// Patch changes one package. The lines of the package's own files keep their numbers.
type Patch struct {
	// Files are added to the package.
	//
	// A function or method X in them takes the place of the package's own, which is renamed realX.
	// A type XExtra in them is embedded in the package's struct X.
	Files []File
	// Edits are pairs of old and new text. Each must occur in the package.
	Edits [][2]string
}

// File is Go source.
type File struct {
	Name string
	Text []byte
}

// Apply adds what patch makes of the package in folder.
func (o *Overlay) Apply(folder string, patch Patch) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	var names, stamps []string
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) == ".go" && !strings.HasSuffix(entry.Name(), "_test.go") {
			names, stamps = append(names, entry.Name()), append(stamps, fmt.Sprint(info.Size(), info.ModTime().UnixNano()))
		}
	}
	const format = "1" // changes with the way in which a patch is applied
	return o.Remember([]any{format, folder, names, stamps, patch}, func(part *Overlay) error { return part.apply(folder, names, patch) })
}

func (o *Overlay) apply(folder string, names []string, patch Patch) error {
	p := patcher{declared: map[string]bool{}, edits: patch.Edits, made: map[string]bool{}}
	for _, file := range patch.Files {
		added, err := parse(file.Name, file.Text)
		if err != nil {
			return err
		}
		p.learn(added)
	}
	for _, name := range names {
		path := filepath.Join(folder, name)
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if changed, err := p.change(path, text); err != nil {
			return err
		} else if !bytes.Equal(changed, text) {
			if err := o.Put(path, changed); err != nil {
				return err
			}
		}
	}
	for _, edit := range patch.Edits {
		if !p.made[edit[0]] {
			return fmt.Errorf("%w: %s has no %q", ErrMismatch, folder, edit[0])
		}
	}
	for _, file := range patch.Files {
		if err := o.Add(filepath.Join(folder, addedPrefix+file.Name), file.Text); err != nil {
			return err
		}
	}
	return nil
}

// source is a parsed file, and the changes to make in it.
type source struct {
	text    []byte
	tree    *ast.File
	changes []change
}

type change struct {
	from, to token.Pos
	text     string
}

func parse(name string, text []byte) (source, error) {
	tree, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
	return source{text: text, tree: tree}, err
}

func (s *source) replace(from, to token.Pos, text string) {
	s.changes = append(s.changes, change{from - s.tree.FileStart, to - s.tree.FileStart, text})
}

// changed takes the changes in the order of their positions.
func (s *source) changed() []byte {
	text := slices.Clone(s.text)
	for _, change := range slices.Backward(s.changes) {
		text = slices.Replace(text, int(change.from), int(change.to), []byte(change.text)...)
	}
	return text
}

type patcher struct {
	declared map[string]bool // the functions and types of the added files
	hints    []string        // a file with none of these declares none of them
	edits    [][2]string
	made     map[string]bool
}

func nameOf(function *ast.FuncDecl) string {
	if function.Recv != nil {
		for node := range ast.Preorder(function.Recv.List[0].Type) {
			if owner, ok := node.(*ast.Ident); ok {
				return owner.Name + "." + function.Name.Name
			}
		}
	}
	return function.Name.Name
}

func (p *patcher) learn(added source) {
	for node := range ast.Preorder(added.tree) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if name := node.Name.Name; name != "init" {
				p.declared[nameOf(node)], p.hints = true, append(p.hints, "func "+name+"(", ") "+name+"(")
			}
		case *ast.TypeSpec:
			if name, isExtra := strings.CutSuffix(node.Name.Name, "Extra"); isExtra {
				p.declared[node.Name.Name], p.hints = true, append(p.hints, "type "+name+" struct")
			}
		}
	}
}

func (p *patcher) change(path string, text []byte) ([]byte, error) {
	for _, edit := range p.edits {
		if bytes.Contains(text, []byte(edit[0])) {
			text, p.made[edit[0]] = bytes.ReplaceAll(text, []byte(edit[0]), []byte(edit[1])), true
		}
	}
	if !slices.ContainsFunc(p.hints, func(hint string) bool { return bytes.Contains(text, []byte(hint)) }) {
		return text, nil
	}
	own, err := parse(path, text)
	if err != nil || own.tree.Name.Name == "main" { // such a file is a generator
		return text, err
	}
	for node := range ast.Preorder(own.tree) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if name := node.Name.Name; p.declared[nameOf(node)] {
				own.replace(node.Name.Pos(), node.Name.End(), "real"+strings.ToUpper(name[:1])+name[1:])
			}
		case *ast.TypeSpec:
			if structure, ok := node.Type.(*ast.StructType); ok && p.declared[node.Name.Name+"Extra"] {
				own.replace(structure.Fields.Closing, structure.Fields.Closing, node.Name.Name+"Extra")
			}
		}
	}
	return own.changed(), nil
}
