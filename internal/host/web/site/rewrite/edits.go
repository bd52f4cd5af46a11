// Package rewrite edits pages and scripts so that what they load lands on game time.
//
// No edit moves a line, so a stack trace still names the line that the author wrote.
package rewrite

import (
	"bytes"
	"cmp"
	"slices"
	"unicode/utf16"
)

// Edit replaces the bytes from Start up to End. Text holds no line break.
type Edit struct {
	Start, End int
	Text       string
}

// Shift says that the text from a column on was moved to the right. Lines and columns count from 1, and
// columns are UTF-16 units of the edited text, as in a stack trace.
type Shift struct {
	Line, Column, By int
}

// Shifts are the shifts of one text, in order.
type Shifts []Shift

// Column gives the column of the source that a column of the edited text came from.
func (shifts Shifts) Column(line, column int) int {
	original := column
	for _, shift := range shifts {
		if shift.Line == line && shift.Column <= column {
			original -= min(shift.By, column-shift.Column)
		}
	}
	return original
}

// Apply gives source with edits made. They must not overlap. The line breaks of a replaced range are kept,
// after its new text. With no edits it gives source itself.
func Apply(source []byte, edits []Edit) ([]byte, Shifts) {
	if len(edits) == 0 {
		return source, nil
	}
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Compare(a.Start, b.Start) })

	edited := make([]byte, 0, len(source)+64*len(edits))
	line, column := 1, 1
	write := func(text []byte) {
		edited = append(edited, text...)
		if last := bytes.LastIndexByte(text, '\n'); last >= 0 {
			line, column = line+bytes.Count(text, newline), 1
			text = text[last+1:]
		}
		column += width(text)
	}
	var shifts Shifts
	position := 0
	for _, edit := range edits {
		write(source[position:edit.Start])
		old := source[edit.Start:edit.End]
		if by := width([]byte(edit.Text)) - width(old); by > 0 {
			shifts = append(shifts, Shift{line, column, by})
		}
		write([]byte(edit.Text))
		write(bytes.Repeat(newline, bytes.Count(old, newline)))
		position = edit.End
	}
	return append(edited, source[position:]...), shifts
}

var newline = []byte("\n")

func width(text []byte) int {
	units := 0
	for _, character := range string(text) {
		units += utf16.RuneLen(character)
	}
	return units
}
