package verbs

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/framestep/internal/host"
)

// ownWord is a verb, a scenario or a check of one game.
type ownWord struct {
	host.Word
	usage string // how it is called
}

func ownWords(vocabulary host.Vocabulary) (words []ownWord) {
	for _, verb := range vocabulary.Verbs {
		words = append(words, ownWord{verb, fmt.Sprintf("game.debug.%s(%s)", verb.Name, shownParams(verb))})
	}
	for _, scenario := range vocabulary.Scenarios {
		words = append(words, ownWord{scenario, fmt.Sprintf("game.scenario(%q)", scenario.Name)})
	}
	for _, check := range vocabulary.Checks {
		arguments := strings.TrimSuffix(fmt.Sprintf("%q, %s", check.Name, shownParams(check)), ", ")
		words = append(words, ownWord{check, "expect(game).toPass(" + arguments + ")"})
	}
	return words
}

var untyped = regexp.MustCompile(`: any\b(\[\])?`)

func shownParams(word host.Word) string { return untyped.ReplaceAllString(word.Params, "") }

var optionalParam = regexp.MustCompile(`^\s*(\.\.\.|[\w$]+\?|$)`)

// NeedsArgument tells whether word cannot be called without one.
func NeedsArgument(word host.Word) bool { return !optionalParam.MatchString(word.Params) }

// HelpWith is like Help for a game that is open, and so has its own words as well.
func (t Table) HelpWith(vocabulary host.Vocabulary, word string) (string, error) {
	own := ownWords(vocabulary)
	if word == "" {
		text := "The verbs of every game:\n\n" + overview(t.topics())
		if listing := strings.TrimSpace(listOwn(own) + "\n\n" + vocabulary.Help); listing != "" {
			text += "\nThis game's own:\n\n" + listing + "\n"
		}
		return text + "\nhelp(WORD) explains one, or open and its options, expect or attach.\n", nil
	}
	name := strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(word, "game."), "debug."), "()")
	builtin, unknown := t.Help(word)
	text := strings.TrimSpace(explainOwn(own, vocabulary.Help, name) + "\n\n" + builtin)
	if unknown == nil || text != "" {
		return text + "\n", nil
	}
	names := t.Names()
	for _, known := range own {
		names = append(names, known.Name)
	}
	return "", fmt.Errorf("there is no help on %q. %s", word, Hint(name, names))
}

var firstSentence = regexp.MustCompile(`(?s)(\. |\n).*`)

func listOwn(words []ownWord) string {
	lines := make([]string, len(words))
	for i, word := range words {
		summary := strings.TrimSuffix(firstSentence.ReplaceAllString(word.Help, ""), ".")
		lines[i] = strings.TrimSpace(word.usage + "  " + summary)
	}
	return strings.Join(lines, "\n")
}

// explainOwn gives the words of that name in full, else a list of those that mention it, and then the
// lines of the game's own page that do.
func explainOwn(words []ownWord, page, name string) string {
	mentions := func(text string) bool { return strings.Contains(strings.ToLower(text), strings.ToLower(name)) }
	var lines []string
	for _, word := range words {
		if strings.EqualFold(word.Name, name) {
			lines = append(lines, strings.TrimSpace(word.usage+"\n"+indent(wrap(word.Help), "  ")))
		}
	}
	if lines == nil {
		lines = append(lines, listOwn(slices.DeleteFunc(slices.Clone(words), func(word ownWord) bool {
			return !mentions(word.Name) && !mentions(word.Help)
		})))
	}
	for line := range strings.SplitSeq(page, "\n") {
		if mentions(line) {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}
