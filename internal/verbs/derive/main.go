// Derive writes the files that are derived from the methods of framestep.Game. Its argument is the
// root of the module.
//
// Every exported method is a verb, whose topic is the name of its file, up to any underscore.
// A doc comment may end in:
//
//	//framestep:property        the verb is read, as in game.tick
//	//framestep:namespace       its first parameter is written as a name, as in game.debug.NAME(…)
//	//framestep:default n 1     the parameter n may be left out, and then has this JSON value
//	//framestep:verb click      it is another form of that verb, told apart by its first argument
//	//framestep:go              it is not a verb
//
// A type with an UnmarshalJSON method needs an entry in ownForms.
package main

import (
	"log"
	"os"
	"path/filepath"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

func main() {
	root := os.Args[1]
	files, err := derive(root)
	if err != nil {
		log.Fatal(err)
	}
	for path, text := range files {
		path = filepath.Join(root, path)
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			log.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// derive gives the text of each derived file, by its path in the module.
func derive(root string) (map[string]string, error) {
	table, err := readTable(root)
	if err != nil {
		return nil, err
	}
	encoded, err := json.Marshal(table, jsontext.WithIndent("  "))
	return map[string]string{
		"internal/verbs/table.json": string(encoded) + "\n",
		"framestep.d.ts":            table.Declarations(),
		"docs/reference.md":         table.Reference(),
	}, err
}
