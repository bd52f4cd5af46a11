package verbs

import (
	"fmt"
	"strings"
)

const referenceHead = `<!-- Code generated from the methods of framestep.Game. DO NOT EDIT. -->

# Reference

The verbs of a game, the types that they take and give, and the test API. ` + "`framestep help WORD`" + ` prints
the same, and ` + "`framestep types`" + ` prints it as a ` + "`.d.ts`" + ` file. In Go each verb is a method of ` + "`framestep.Game`" + `.
The options of ` + "`open`" + ` are under [Options](#options).

| topic | verbs |
|---|---|
`

// Reference gives the reference page, in Markdown.
func (t Table) Reference() string {
	var page strings.Builder
	page.WriteString(referenceHead)
	for _, verbs := range t.topics() {
		fmt.Fprintf(&page, "| [%s](#verbs-%[1]s) | `%s` |\n", verbs[0].Topic, strings.Join(Table{Verbs: verbs}.Names(), "`, `"))
	}
	for _, verbs := range t.topics() {
		fmt.Fprintf(&page, "\n## Verbs: %s\n", verbs[0].Topic)
		for _, verb := range verbs {
			fmt.Fprintf(&page, "\n### `%s`\n\n```ts\n%s\n```\n\n%s\n", verb.Usage(), verb.Declaration(), wrap(verb.description()))
		}
	}
	page.WriteString("\n## Types\n")
	for _, named := range t.Types {
		fmt.Fprintf(&page, "\n### %s\n\n%s\n\n", named.Name, wrap(named.Doc))
		if named.Alias != "" {
			fmt.Fprintf(&page, "```ts\ntype %s = %s\n```\n", named.Name, named.Alias)
			continue
		}
		page.WriteString("| field | type | meaning |\n|---|---|---|\n")
		for _, field := range named.Fields {
			fmt.Fprintf(&page, "| `%s` | `%s` | %s |\n", field.label(), inCell(field.Type), inCell(field.Doc))
		}
	}
	fmt.Fprintf(&page, "\n## The test API\n\n```ts\n%s\n```\n", strings.Join(blocksOf(testAPI), "\n\n"))
	return page.String()
}

func inCell(text string) string { return strings.ReplaceAll(text, "|", `\|`) }
