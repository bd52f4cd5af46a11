package record

import (
	"fmt"
	"strings"

	"example.com/framestep/internal/game/journal"
)

const (
	leastPathMoves = 4
	pathWidth      = 100
)

// followers are the functions that a file defines for its paths, by the method that they call.
var followers = map[string]struct{ name, source string }{
	"Move": {"follow", `
// Each point of a path is [x, y, ticks to stay there].
function follow(game%s, path%s) {
  for (const [x, y, ticks] of path) {
    game.move(x, y);
    game.step(ticks);
  }
}
`},
	"MoveBy": {"steer", `
// Each point of a path is [dx, dy, ticks to wait after it].
function steer(game%s, path%s) {
  for (const [dx, dy, ticks] of path) {
    game.moveBy(dx, dy);
    game.step(ticks);
  }
}
`},
}

// listing is the text of some calls. The paths of the mouse go below the test, where they are out of the way.
type listing struct {
	statements []string
	paths      []string
	follows    map[string]bool
}

func list(calls journal.Journal) (listing, error) {
	l := listing{follows: map[string]bool{}}
	for len(calls) > 0 {
		if points := pathAt(calls); len(points) >= leastPathMoves {
			l.addPath(calls[0].Method, points)
			calls = calls[2*len(points):]
			continue
		}
		statements, err := calls[:1].Statements()
		if err != nil {
			return l, err
		}
		l.statements, calls = append(l.statements, statements...), calls[1:]
	}
	return l, nil
}

// pathAt gives the moves of one kind with which calls begin, each with the step after it.
func pathAt(calls journal.Journal) (points []string) {
	method := calls[0].Method
	_, isMove := followers[method]
	for ; isMove && len(calls) > 1 && calls[0].Method == method && len(calls[0].Args) == 2 && calls[1].IsStep() && !calls[1].Failed; calls = calls[2:] {
		points = append(points, fmt.Sprintf("[%v, %v, %v],", calls[0].Args[0], calls[0].Args[1], calls[1].Ticks()))
	}
	return points
}

func (l *listing) addPath(method string, points []string) {
	name := fmt.Sprint("path", len(l.paths)+1)
	var text strings.Builder
	line := " "
	for _, point := range points {
		if len(line)+len(point) >= pathWidth {
			text.WriteString(line + "\n")
			line = " "
		}
		line += " " + point
	}
	l.paths = append(l.paths, fmt.Sprintf("\nconst %s = [\n%s%s\n];\n", name, text.String(), line))
	l.statements = append(l.statements, fmt.Sprintf("%s(game, %s);", followers[method].name, name))
	l.follows[method] = true
}

func (l listing) file(test, openArgs string, isTyped bool) string {
	parts, types := []string{journal.PlayFile(test, openArgs, l.statements)}, []any{"", ""}
	if isTyped {
		types = []any{": ReturnType<typeof open>", ": number[][]"}
	}
	for _, method := range []string{"Move", "MoveBy"} {
		if l.follows[method] {
			parts = append(parts, fmt.Sprintf(followers[method].source, types...))
		}
	}
	return strings.Join(append(parts, l.paths...), "")
}
