package main

import (
	"embed"
	"fmt"
	"os"
	"slices"
	"strings"

	"example.com/framestep/internal/verbs"
	"github.com/alecthomas/kong"
)

//go:embed completions
var completionScripts embed.FS

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (c completionCommand) Run() error {
	script, err := completionScripts.ReadFile("completions/" + c.Shell)
	if err == nil {
		_, err = os.Stdout.Write(script)
	}
	return err
}

// completeCommand is what those scripts call. Where it prints nothing, the shell offers files.
type completeCommand struct {
	Words []string `arg:"" sep:"none" help:"The words after the program's name. The last one is being typed."`
}

func (c completeCommand) Run(parsed *kong.Context) error {
	last := len(c.Words) - 1
	for _, word := range candidates(parsed.Model.Node, c.Words[:last], c.Words[last]) {
		if strings.HasPrefix(word, c.Words[last]) {
			if _, err := fmt.Println(word); err != nil {
				return err
			}
		}
	}
	return nil
}

func candidates(command *kong.Node, before []string, typed string) (words []string) {
	if len(before) > 0 {
		i := slices.IndexFunc(command.Children, func(child *kong.Node) bool { return child.Name == before[0] })
		if i < 0 {
			return nil
		}
		command = command.Children[i]
	}
	for _, flag := range slices.Concat(command.AllFlags(true)...) {
		if len(before) > 0 && before[len(before)-1] == "--"+flag.Name && !flag.IsBool() {
			return strings.FieldsFunc(flag.Enum, isComma)
		}
		words = append(words, "--"+flag.Name)
	}
	if strings.HasPrefix(typed, "-") {
		return words
	}
	words = nil
	for _, child := range command.Children {
		if !child.Hidden {
			words = append(words, child.Name)
		}
	}
	for _, argument := range command.Positional {
		words = append(words, strings.FieldsFunc(argument.Enum, isComma)...)
	}
	if command.Name == "help" {
		words = verbs.Builtin().Names()
	}
	return words
}

func isComma(letter rune) bool { return letter == ',' }
