// Package verdict says whose fault an error is.
package verdict

import (
	"context"
	"errors"
	"fmt"
)

// Verdict is the outcome of a test.
type Verdict string

// The three verdicts.
const (
	Pass         Verdict = "pass"
	Fail         Verdict = "fail"         // the game's or the test's fault
	Inconclusive Verdict = "inconclusive" // framestep's or the machine's fault
)

// The causes that a caller may want to tell apart, with errors.Is.
var (
	// ErrInconclusive marks an error that says nothing about the game.
	ErrInconclusive = errors.New("inconclusive")
	// ErrRetry marks an inconclusive error after which running the test again should give a verdict.
	ErrRetry = fmt.Errorf("%w, and worth another try", ErrInconclusive)
	// ErrCrowded marks an error that a game in another test may have caused, by using up the memory.
	ErrCrowded = errors.New("perhaps another game's doing")
	// ErrNoGame marks a target that holds no game. It fails a test, and is wrong usage of a command that takes a target.
	ErrNoGame = errors.New("no game")
	// ErrUsage marks a mistake on the command line.
	ErrUsage = errors.New("wrong usage")
)

// Of gives the verdict that err leads to.
func Of(err error) Verdict {
	switch {
	case err == nil:
		return Pass
	case errors.Is(err, ErrInconclusive):
		return Inconclusive
	default:
		return Fail
	}
}

// Mark returns err with its message unchanged, such that errors.Is finds cause in it.
func Mark(cause, err error) error {
	return marked{err, cause}
}

// Inconclusivef is fmt.Errorf for an error that is framestep's or the machine's fault.
func Inconclusivef(format string, args ...any) error {
	return Mark(ErrInconclusive, fmt.Errorf(format, args...))
}

// Usagef is fmt.Errorf for a mistake on the command line.
func Usagef(format string, args ...any) error {
	return Mark(ErrUsage, fmt.Errorf(format, args...))
}

// Interrupted is the error of work that was cut short because ctx has ended.
func Interrupted(ctx context.Context) error {
	return Inconclusivef("interrupted: %w", context.Cause(ctx))
}

type marked struct {
	error
	cause error
}

func (m marked) Unwrap() []error { return []error{m.error, m.cause} }
