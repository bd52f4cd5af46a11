package verbs

import (
	"math/big"
	"regexp"
	"slices"
	"strings"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/value"
	"github.com/evanw/esbuild/pkg/api"
)

const (
	mostTypeDepth    = 8
	mostAlternatives = 4 // for the items of a list
	// mostRevisited is how many values are described again in containers that are shared. Past it, those are any.
	mostRevisited = 20_000
)

// DeclarationsFor is like Declarations for one game, whose verbs, scenarios and state get their types.
func (t Table) DeclarationsFor(vocabulary host.Vocabulary, state any) string {
	t.Verbs = slices.Clone(t.Verbs)
	for i := range t.Verbs {
		verb := &t.Verbs[i]
		verb.Params = slices.Clone(verb.Params)
		for j, param := range verb.Params {
			verb.Params[j].Type = strings.Replace(param.Type, "state: any", "state: State", 1)
		}
		switch verb.Name {
		case "state":
			verb.Result = "State"
		case "debug":
			verb.Kind, verb.Result = Property, "Debug"
		case "scenario":
			verb.Params[0].Type = namesType(vocabulary.Scenarios)
		}
	}
	t.Types = append(slices.Clip(t.Types),
		Type{Name: "State", Doc: "The state of this game, in the shape that it had when these types were written.", Alias: (&typer{seen: map[any]bool{}}).typeOf(state, nil)},
		Type{Name: "Debug", Doc: "The verbs of this game.", Alias: groupType(vocabulary.Verbs)},
		Type{Name: "integer", Doc: "A whole number.", Alias: "number"},
	)
	return t.Declarations()
}

func namesType(words []host.Word) string {
	names := []string{"never"}
	for _, word := range words {
		names = append(names, value.Literal(word.Name))
	}
	return strings.Join(names[min(1, len(words)):], " | ")
}

func objectType(members []string) string {
	return "{\n" + indent(strings.Join(members, "\n"), "  ") + "\n}"
}

// groupType gives the type of the object that holds verbs with dotted names.
func groupType(words []host.Word) string {
	var names, members []string
	byName := map[string][]host.Word{}
	for _, word := range words {
		name, rest, _ := strings.Cut(word.Name, ".")
		if byName[name] == nil {
			names = append(names, name)
		}
		word.Name = rest
		byName[name] = append(byName[name], word)
	}
	for _, name := range names {
		var doc string
		var forms []string
		inner := slices.DeleteFunc(byName[name], func(word host.Word) bool {
			if word.Name == "" {
				doc, forms = comment(word.Help), append(forms, "(("+safeParams(word.Params)+") => any)")
			}
			return word.Name == ""
		})
		if len(inner) > 0 {
			forms = append(forms, groupType(inner))
		}
		members = append(members, doc+value.FormatKey(name)+": "+strings.Join(forms, " & ")+";")
	}
	return objectType(members)
}

var leavesParams = regexp.MustCompile(`[()/;\n\r\\]`)

// safeParams gives params if that text from a game is a list of parameters and no more.
func safeParams(params string) string {
	parsed := api.Transform("type T = ("+params+") => any", api.TransformOptions{Loader: api.LoaderTS})
	if len(parsed.Errors) > 0 || leavesParams.MatchString(params) {
		return "...args: any[]"
	}
	return params
}

// typer describes one state.
type typer struct {
	seen      map[any]bool
	revisited int
}

// admits counts a visit to data, and refuses a further one to a container once there have been too many.
func (t *typer) admits(data any) bool {
	items := value.Items(data)
	if len(items) == 0 {
		return true
	}
	if !t.seen[data] {
		t.seen[data] = true
		return true
	}
	t.revisited += len(items)
	return t.revisited <= mostRevisited
}

// typeOf describes data, which is inside the given containers. What has no one shape is any.
func (t *typer) typeOf(data any, inside []any) string {
	if len(inside) == mostTypeDepth || slices.Contains(inside, data) || !t.admits(data) {
		return "any"
	}
	inside = append(slices.Clip(inside), data)
	switch data := data.(type) {
	case bool:
		return "boolean"
	case float64:
		return "number"
	case string:
		return "string"
	case *big.Int:
		return "bigint"
	case *value.Array:
		return "Array<" + t.itemType(data.Items, inside) + ">"
	case *value.Set:
		return "Set<" + t.itemType(data.Items, inside) + ">"
	case *value.Map:
		return "Map<" + t.itemType(data.Keys, inside) + ", " + t.itemType(data.Values, inside) + ">"
	case *value.Object:
		var members []string
		for i, key := range data.Keys {
			members = append(members, value.FormatKey(key)+": "+t.typeOf(data.Values[i], inside)+";")
		}
		if members != nil {
			return objectType(members)
		}
	}
	return "any"
}

func (t *typer) itemType(items []any, inside []any) string {
	var types []string
	for _, item := range items {
		if found := t.typeOf(item, inside); !slices.Contains(types, found) {
			types = append(types, found)
		}
		if len(types) > mostAlternatives {
			return "any"
		}
	}
	if len(types) == 0 || slices.Contains(types, "any") {
		return "any"
	}
	return strings.Join(types, " | ")
}
