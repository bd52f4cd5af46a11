package script

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"example.com/framestep/internal/game/controls"
	"example.com/framestep/internal/host"
	"example.com/framestep/internal/verbs"
	"github.com/dop251/goja"
)

var (
	nameArgument = regexp.MustCompile(`\b(scenario|toPass|help|hold|release|tap)\(["']([\w.-]*)$`)
	dottedPath   = regexp.MustCompile(`(?:^|[^\w$.])((?:[\w$]+(?:\[\d+\])*\.)*)([\w$]*)$`)
)

// Complete gives the ways to end the word that text ends in, and how many bytes of it text has.
// It calls no function of the user's, and no verb that changes a game.
func (p *Prompt) Complete(ctx context.Context, text string) (words []string, typed int) {
	var start string
	_ = p.guarded(ctx, func() error { // a word that cannot be looked up has no endings
		_, err := p.realm.await(p.realm.vm.ToValue(func() { words, start = p.candidates(text) }))
		return err
	})
	words = slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(word, start) })
	slices.Sort(words)
	return slices.Compact(words), len(start)
}

func (p *Prompt) candidates(text string) (words []string, start string) {
	if match := nameArgument.FindStringSubmatch(text); match != nil {
		return p.namesFor(match[1]), match[2]
	}
	match := dottedPath.FindStringSubmatch(text)
	if match == nil {
		return nil, ""
	}
	if own, isOwn := strings.CutPrefix(match[1], "game.debug."); isOwn {
		return p.namesFor("debug"), own + match[2]
	}
	object := p.realm.vm.GlobalObject()
	for _, key := range strings.FieldsFunc(match[1], func(c rune) bool { return strings.ContainsRune(".[]", c) }) {
		if object, _ = object.Get(key).(*goja.Object); object == nil {
			return nil, ""
		}
	}
	if p.realm.games[object] {
		return verbs.Builtin().Names(), match[2]
	}
	return slices.DeleteFunc(object.GetOwnPropertyNames(), func(key string) bool { return identifier.FindString(key) != key }), match[2]
}

// namesFor lists what a verb takes as its first argument.
func (p *Prompt) namesFor(verb string) (names []string) {
	var own host.Vocabulary
	if p.current != nil {
		own, _ = p.current.Vocabulary() // a game that is gone has no words
	}
	words := map[string][]host.Word{"debug": own.Verbs, "scenario": own.Scenarios, "toPass": own.Checks}[verb]
	switch verb {
	case "help":
		names, words = verbs.Builtin().Names(), slices.Concat(own.Verbs, own.Scenarios, own.Checks)
	case "hold", "release", "tap":
		names = controls.Codes()
	}
	for _, word := range words {
		names = append(names, word.Name)
	}
	return names
}
