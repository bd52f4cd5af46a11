package script

import (
	"bytes"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/evanw/esbuild/pkg/api"
)

// TypedFile is the name of the file that code typed at a prompt seems to be in.
const TypedFile = "<code>"

// snippet is the code of one call at a prompt. Its program gives a function for each statement, in
// which what the statement declares is assigned to globals. A function gives __next to go on.
type snippet struct {
	*Module
	statements []statement
	imports    []string // as written
}

type statement struct {
	source       string
	asVar        string // source in a form that may declare its names again
	declares     []string
	isExpression bool
	isHoisted    bool
	isVar        bool // its variables are undefined until they are set
}

// snippetStart lets code await and return.
const snippetStart = "(async function () {"

// objectAtEnd finds where an object may start that the language would take for a block.
var objectAtEnd = regexp.MustCompile(`(?:^|;)\s*\{`)

var endsTooSoon = regexp.MustCompile(`end of file|to terminate multi-line comment`)

// IsUnfinished tells whether code is a start that further lines could complete.
func IsUnfinished(code string) bool {
	if strings.HasPrefix(strings.TrimSpace(code), "{") && strings.Count(code, "{") > strings.Count(code, "}") {
		return true // it may be an object, which the language takes for a block
	}
	problems := api.Transform(code, api.TransformOptions{Loader: api.LoaderTS}).Errors
	return len(problems) > 0 && (endsTooSoon.MatchString(problems[0].Text) || strings.Count(code, "`")%2 == 1)
}

// compileSnippet takes TypeScript whose paths start from dir. A mistake in it gives a *Failure.
func compileSnippet(name, code, dir string) (*snippet, error) {
	code = strings.TrimPrefix(code, "\ufeff")
	if trimmed := strings.TrimRight(code, "; \t\r\n"); strings.HasSuffix(trimmed, "}") {
		const mostTries = 8
		for _, at := range objectAtEnd.FindAllStringIndex(trimmed, mostTries) {
			if s, err := compileAsIs(name, trimmed[:at[1]-1]+"("+trimmed[at[1]-1:]+")", dir); err == nil {
				s.lines[TypedFile] = strings.Split(code, "\n")
				return s, nil
			}
		}
	}
	if strings.IndexAny(strings.TrimSpace(code), `"'`) == 0 { // the language would take a string for a directive
		if s, err := compileAsIs(name, "0;"+code, dir); err == nil {
			s.lines[TypedFile] = strings.Split(code, "\n")
			return s, nil
		}
	}
	return compileAsIs(name, code, dir)
}

func compileAsIs(name, code, dir string) (*snippet, error) {
	s := &snippet{Module: &Module{Path: filepath.Join(dir, TypedFile), name: name}}
	built := api.Transform(code, api.TransformOptions{
		Loader: api.LoaderTS, Sourcefile: TypedFile, Supported: unsupported, Charset: api.CharsetUTF8, LegalComments: api.LegalCommentsNone,
		Sourcemap: api.SourceMapExternal, TsconfigRaw: `{"compilerOptions": {"verbatimModuleSyntax": true}}`,
		Banner: snippetStart,
	})
	if len(built.Errors) > 0 {
		failure := s.buildFailure(built.Errors[0])
		failure.Message = "SyntaxError: " + failure.Message
		return nil, failure
	}
	if bytes.Contains(built.Map, []byte(`"mappings": ""`)) || strings.Trim(string(built.Code[len(snippetStart):]), "; \n") == "" { // it has only comments and types
		return s, nil
	}
	if err := s.readMap(built.Map); err != nil {
		return nil, err
	}
	plain := s.rewriteImports(string(built.Code))
	tree, err := s.parse(plain + "})")
	if err != nil {
		return nil, err
	}
	s.split(plain, tree.Body[0].(*ast.ExpressionStatement).Expression.(*ast.FunctionLiteral).Body.List)
	return s, s.compile()
}

// split writes the program. Each statement keeps its lines and columns, so that the map still holds:
// esbuild starts each on a line of its own, and what must go before it ends the line above.
func (s *snippet) split(plain string, nodes []ast.Statement) {
	starts := make([]int, len(nodes), len(nodes)+1)
	for i, node := range nodes {
		starts[i] = lineStart(plain, int(node.Idx0())-1)
	}
	starts = append(starts, len(plain))
	var program strings.Builder
	program.WriteString(`(function (__next, __imported) { "use strict"; return [`)
	for i, node := range nodes {
		source := strings.TrimSuffix(plain[starts[i]:starts[i+1]], "\n")
		described, opening, body := describeStatement(node, source)
		s.statements = append(s.statements, described)
		program.WriteString("async () => {" + opening + "\n" + body + "; return __next; },")
	}
	s.code = program.String() + "]; })"
}

// lineStart gives the start of the last line, up to offset, that is not indented.
func lineStart(code string, offset int) int {
	for {
		offset = strings.LastIndexByte(code[:offset], '\n')
		if code[offset+1] != ' ' {
			return offset + 1
		}
	}
}

// describeStatement also gives the code that runs the statement, in two parts.
func describeStatement(node ast.Statement, source string) (described statement, opening, body string) {
	described = statement{source: source}
	bare := strings.TrimSuffix(source, ";")
	var bindings []*ast.Binding
	switch node := node.(type) {
	case *ast.ExpressionStatement:
		assignment, isAssignment := node.Expression.(*ast.AssignExpression)
		if isAssignment && assignment.Operator == token.ASSIGN {
			described.declares, described.asVar = namesIn(assignment.Left), "var "+source
		}
		described.isExpression = true
		return described, "return (", bare + ")"
	case *ast.FunctionDeclaration:
		described.declares, described.isHoisted = namesIn(node.Function.Name), true
	case *ast.ClassDeclaration:
		described.declares = namesIn(node.Class.Name)
	case *ast.LexicalDeclaration:
		bindings = node.List
	case *ast.VariableStatement:
		bindings, described.isVar = node.List, true
	default:
		return described, "", source
	}
	if bindings == nil {
		described.asVar = "var " + described.declares[0] + " = " + source + ";"
		return described, described.declares[0] + " =", source
	}
	for _, binding := range bindings {
		names := namesIn(binding.Target)
		if described.declares = append(described.declares, names...); binding.Initializer == nil {
			opening += names[0] + " = undefined; "
		}
	}
	keyword, rest, _ := strings.Cut(bare, " ")
	described.asVar = "var " + rest + ";"
	return described, opening + "(", strings.Repeat(" ", len(keyword)+1) + rest + ")"
}

// namesIn lists the variables that are bound by the target of a declaration or of an assignment.
func namesIn(target ast.Expression) (names []string) {
	switch target := target.(type) {
	case *ast.Identifier:
		return []string{target.Name.String()}
	case *ast.AssignExpression:
		return namesIn(target.Left)
	case *ast.PropertyShort:
		return namesIn(&target.Name)
	case *ast.PropertyKeyed:
		return namesIn(target.Value)
	case *ast.ArrayPattern:
		for _, element := range target.Elements {
			names = append(names, namesIn(element)...)
		}
		return append(names, namesIn(target.Rest)...)
	case *ast.ObjectPattern:
		for _, property := range target.Properties {
			names = append(names, namesIn(property)...)
		}
		return append(names, namesIn(target.Rest)...)
	}
	return nil
}

// importStatement matches what esbuild prints. Its groups are the default name, the name for all of
// the module, the list of names, and the path.
var importStatement = regexp.MustCompile(`(?m)^import (?:([^\s,{*"]+),? )?(?:\* as (\S+) )?(\{[^}]*\} )?(?:from )?"(.*?)"(?: with \{.*\})?;$`)

// rewriteImports spares what looks like an import in the text of a template.
func (s *snippet) rewriteImports(code string) string {
	var rewritten strings.Builder
	done := 0
	for _, at := range importStatement.FindAllStringIndex(code, -1) {
		if strings.Count(code[:at[0]], "`")%2 == 0 || strings.Count(code[at[1]:], "`")%2 == 0 {
			rewritten.WriteString(code[done:at[0]] + s.rewriteImport(code[at[0]:at[1]]))
			done = at[1]
		}
	}
	return rewritten.String() + code[done:]
}

// rewriteImport turns an import into a declaration with as many lines.
func (s *snippet) rewriteImport(source string) string {
	match := importStatement.FindStringSubmatch(source)
	s.imports = append(s.imports, match[4])
	module := `__imported["` + match[4] + `"]`
	var bindings []string
	if match[1] != "" {
		bindings = append(bindings, match[1]+" = "+module+".default")
	}
	if all := match[2] + strings.ReplaceAll(match[3], " as ", ": "); all != "" {
		bindings = append(bindings, all+" = "+module)
	}
	if len(bindings) == 0 {
		return ";"
	}
	return "const " + strings.Join(bindings, ", ") + ";"
}
