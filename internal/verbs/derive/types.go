package main

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"example.com/framestep/internal/verbs"
)

// builtinTypes are the Go types that the binding converts by rules of their own.
var builtinTypes = map[string]string{
	"bool": "boolean", "string": "string", "any": "any", "Value": "any",
	"int": "number", "int64": "number", "uint8": "number", "float64": "number",
}

// ownForms are the named types that scripts write in another form than their Go one.
var ownForms = map[string]string{
	"Code":    "string | ((...args: any[]) => unknown)",
	"Network": `"libraries" | "all" | "none" | string[]`,
	"Region":  "string | Rect",
}

// typeOf writes a Go type in TypeScript, and adds the named types in it to the table.
func (r *reader) typeOf(expression ast.Expr) string {
	switch expression := expression.(type) {
	case *ast.Ident:
		if builtin, ok := builtinTypes[expression.Name]; ok {
			return builtin
		}
		if r.define(expression.Name) {
			return expression.Name
		}
	case *ast.StarExpr:
		return r.typeOf(expression.X) + " | null"
	case *ast.MapType:
		return "Record<string, " + r.typeOf(expression.Value) + ">"
	case *ast.ArrayType:
		item := r.typeOf(expression.Elt)
		if length, ok := expression.Len.(*ast.BasicLit); ok {
			count, _ := strconv.Atoi(length.Value)
			return "[" + strings.Join(slices.Repeat([]string{item}, count), ", ") + "]"
		}
		if strings.Contains(item, " ") {
			return "Array<" + item + ">"
		}
		return item + "[]"
	case *ast.FuncType:
		var params []string
		for _, param := range r.params(expression) {
			params = append(params, param.Name+": "+param.Type)
		}
		return "(" + strings.Join(params, ", ") + ") => unknown"
	}
	r.problems = append(r.problems, fmt.Errorf("%s has no form in scripts: use a type of the root package, "+
		"or mark the method framestep:go", types.ExprString(expression)))
	return "never"
}

// define adds a type of the root package to the table, and tells whether there is one of that name.
func (r *reader) define(name string) bool {
	spec := r.declared[name]
	if spec == nil || slices.ContainsFunc(r.table.Types, func(t verbs.Type) bool { return t.Name == name }) {
		return spec != nil
	}
	if original, isAlias := spec.Type.(*ast.SelectorExpr); isAlias {
		delete(r.declared, name)
		r.scanInternal(types.ExprString(original.X))
		return r.define(original.Sel.Name)
	}
	named := verbs.Type{Name: name, Doc: prose(spec.Doc, name, name)}
	index := len(r.table.Types)
	r.table.Types = append(r.table.Types, named) // it may contain itself

	structure, isStruct := spec.Type.(*ast.StructType)
	switch {
	case ownForms[name] != "":
		named.Alias = ownForms[name]
		for _, mentioned := range verbs.TypeNames(named.Alias) {
			r.define(mentioned)
		}
	case isStruct:
		named.Fields = r.fields(structure)
	default:
		named.Alias = r.typeOf(spec.Type)
	}
	r.table.Types[index] = named
	return true
}

func (r *reader) fields(structure *ast.StructType) (fields []verbs.Field) {
	for _, field := range structure.Fields.List {
		var tag string
		if field.Tag != nil {
			tag = reflect.StructTag(strings.Trim(field.Tag.Value, "`")).Get("json")
		}
		name, option, _ := strings.Cut(tag, ",")
		doc := cmp.Or(field.Doc, field.Comment)
		switch {
		case name == "-" || len(field.Names) > 0 && !field.Names[0].IsExported():
		case option == "inline":
			fields = append(fields, verbs.Field{Name: "[field: string]", Type: "any", Doc: prose(doc, field.Names[0].Name, "This")})
		case name == "" || len(field.Names) != 1:
			r.problems = append(r.problems, fmt.Errorf("the field %v %s needs a name and a json tag", field.Names, types.ExprString(field.Type)))
		default:
			described := verbs.Field{Name: name, Type: r.typeOf(field.Type), Doc: prose(doc, field.Names[0].Name, name)}
			if described.Optional = option == "omitzero"; described.Optional {
				described.Type = strings.TrimSuffix(described.Type, " | null")
			}
			fields = append(fields, described)
		}
	}
	return fields
}
