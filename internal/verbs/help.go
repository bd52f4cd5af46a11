package verbs

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"
)

const helpHead = `A play file (*.play.ts or *.play.js) steps a game and asserts on it:

  import { test, expect, open } from "framestep";

  test("the ship moves", () => {
    const game = open("./game");
    game.hold("ArrowRight");
    game.step(10);
    expect(game.state.ship.x).toBeGreaterThan(0);
  });

The verbs of a game:

`

const helpFoot = `
"framestep help WORD" explains a verb, a topic, a type, an option, or one of open, test, expect and attach.
"framestep --help" lists the commands.
`

// Help explains a verb, a topic, a type, an option or a part of the test API, in any letter case.
// For "" it lists the verbs, and for any other word those whose description has it.
func (t Table) Help(word string) (string, error) {
	if word == "" {
		return helpHead + overview(t.topics()) + helpFoot, nil
	}
	word = strings.TrimSuffix(strings.TrimPrefix(word, "game."), "()")
	sections := slices.Concat(t.helpOnVerbs(word), t.helpOnTestAPI(word), t.helpOnTopic(word))
	if len(sections) == 0 {
		sections = append(t.helpOnTypes(word), t.search(word)...)
	} else if !strings.EqualFold(word, "options") { // an option of open may have the name of a verb
		options := Table{Types: slices.DeleteFunc(slices.Clone(t.Types), func(named Type) bool { return named.Name != "Options" })}
		for _, option := range options.helpOnTypes(word) {
			sections = append(sections, "open(target, options) takes:"+strings.TrimPrefix(option, "Options"))
		}
	}
	if len(sections) > 0 {
		return strings.TrimSpace(strings.Join(sections, "\n\n")) + "\n", nil
	}
	return "", fmt.Errorf("there is no help on %q. %s", word, Hint(word, append(t.Names(), "open", "test", "expect", "attach")))
}

func overview(topics [][]Verb) string {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, verbs := range topics {
		topic := verbs[0].Topic
		for _, verb := range verbs {
			fmt.Fprintf(columns, "%s\t%s\t%s\n", topic, verb.Usage(), verb.summary())
			topic = ""
		}
	}
	_ = columns.Flush() // a strings.Builder does not fail
	return text.String()
}

var firstClause = regexp.MustCompile(`^\w+ (?:is )?(.*?)(?:[.:;] |, (?:and|so|which|by|with|in|after) |\.$)`)

// summary is the start of the description, without the verb's own name.
func (v Verb) summary() string {
	if match := firstClause.FindStringSubmatch(v.Doc); match != nil {
		return match[1]
	}
	return v.Doc
}

func (t Table) helpOnVerbs(word string) []string {
	var sections, mentioned []string
	for _, verb := range t.Verbs {
		if strings.EqualFold(verb.Name, word) {
			sections = append(sections, "game."+verb.Declaration()+"\n"+indent(wrap(verb.description()), "  "))
			mentioned = append(mentioned, TypeNames(verb.Declaration())...)
		}
	}
	return append(sections, t.explainTypes(mentioned)...)
}

func (t Table) helpOnTopic(word string) (sections []string) {
	for _, verbs := range t.topics() {
		if strings.EqualFold(verbs[0].Topic, word) && len(verbs) > 1 {
			sections = append(sections, overview([][]Verb{verbs}))
		}
	}
	return sections
}

// description is the doc comment with the defaults that its directives give.
func (v Verb) description() string {
	sentences := []string{v.Doc}
	for _, param := range v.Params {
		if param.Default != "" && param.Default != `""` {
			sentences = append(sentences, fmt.Sprintf("The default of %s is %s.", param.Name, param.Default))
		}
	}
	return strings.Join(sentences, " ")
}

// helpOnTestAPI gives the blocks that declare word, and the types that those name.
func (t Table) helpOnTestAPI(word string) []string {
	if !strings.Contains(strings.ToLower(testAPI), strings.ToLower(word)) {
		return nil
	}
	blocks := blocksOf(testAPI)
	first := slices.IndexFunc(blocks, regexp.MustCompile(`(?im)^(export \w+ |  )`+regexp.QuoteMeta(word)+`\b[^\n]*[({:]`).MatchString)
	if first < 0 {
		return nil
	}
	sections := blocks[first : first+1 : first+1]
	mentioned := TypeNames(blocks[first])
	for _, block := range blocks {
		if block != blocks[first] && slices.ContainsFunc(mentioned, func(name string) bool {
			return strings.Contains(block, "export interface "+name+" ") || strings.Contains(block, "export interface "+name+"<")
		}) {
			sections = append(sections, block)
		}
	}
	return append(sections, t.explainTypes(mentioned)...)
}

// helpOnTypes explains a type, or the fields of that name.
func (t Table) helpOnTypes(word string) []string {
	var sections []string
	for _, named := range t.Types {
		if !strings.EqualFold(named.Name, word) {
			named.Fields = slices.DeleteFunc(slices.Clone(named.Fields), func(f Field) bool { return !strings.EqualFold(f.Name, word) })
			if len(named.Fields) == 0 {
				continue
			}
		}
		sections = append(sections, named.explanation())
	}
	return sections
}

func (t Table) search(word string) []string {
	var found Table
	for _, verb := range t.Verbs {
		if strings.Contains(strings.ToLower(verb.Doc), strings.ToLower(word)) || verb.Name == guesses[word] {
			found.Verbs = append(found.Verbs, verb)
		}
	}
	if len(found.Verbs) == 0 {
		return nil
	}
	return []string{overview(found.topics())}
}

func (t Table) explainTypes(names []string) []string {
	var sections []string
	for _, named := range t.Types {
		if slices.Contains(names, named.Name) {
			sections = append(sections, named.explanation())
		}
	}
	return sections
}

func (t Type) explanation() string {
	if t.Alias != "" {
		return t.Name + " = " + t.Alias + "\n" + indent(wrap(t.Doc), "  ")
	}
	lines := []string{t.Name}
	for _, field := range t.Fields {
		lines = append(lines, "  "+field.label()+": "+field.Type)
		if field.Doc != "" {
			lines = append(lines, indent(wrap(field.Doc), "      "))
		}
	}
	return strings.Join(lines, "\n")
}
