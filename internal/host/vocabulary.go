package host

// Vocabulary is the value of the reading Names: what a game offers by name, in its own order.
type Vocabulary struct {
	Verbs     []Word `json:"verbs"`
	Scenarios []Word `json:"scenarios"`
	Checks    []Word `json:"checks"`
	// Help is a page of the game's own about them.
	Help string `json:"help,omitzero"`
}

// Word is a verb, a scenario or a check.
type Word struct {
	Name   string `json:"name"`
	Params string `json:"params"` // as between the parentheses of a TypeScript signature
	Help   string `json:"help"`
}

// Outcome is the value of a Check.
type Outcome struct {
	Passed bool   `json:"passed"`
	Reason string `json:"reason"`
}
