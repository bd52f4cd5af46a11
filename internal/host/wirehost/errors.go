package wirehost

import (
	"bytes"
	"fmt"
)

// RefusalError is an agent's own word on why a request has failed.
type RefusalError string

func (e RefusalError) Error() string { return string(e) }

// BreachError is something that an agent did against the protocol.
type BreachError struct{ deed string }

func (e BreachError) Error() string { return "the game's agent " + e.deed }

// Breach words a [BreachError].
func Breach(format string, args ...any) error { return BreachError{fmt.Sprintf(format, args...)} }

// Excerpt quotes the start of a line, for an error.
func Excerpt(line []byte) string {
	const shown = 120
	if len(line) > shown {
		return fmt.Sprintf("%#q…", line[:shown])
	}
	return fmt.Sprintf("%#q", bytes.TrimSpace(line))
}
