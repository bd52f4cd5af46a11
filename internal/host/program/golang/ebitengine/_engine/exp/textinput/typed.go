package textinput

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

// typedText takes the place of the system's input method, and commits each tick's characters at once.
type typedText struct{ nextTick int64 }

var theTypedText typedText

func (t *textInput) backend() textInputBackend { return &theTypedText }

func (t *typedText) markIMEDiscardNeeded() {}

func (t *typedText) Start(image.Rectangle, string, string) (<-chan textInputState, func()) {
	text := string(ebiten.AppendInputChars(nil))
	if text == "" || ebiten.Tick() < t.nextTick {
		return nil, nil
	}
	t.nextTick = ebiten.Tick() + 1
	events := &theTextInput.events
	states, _ := events.start()
	events.send(textInputState{Text: text, CommitKind: commitRegular, ReplacementStartInBytes: noReplacement, ReplacementEndInBytes: noReplacement})
	events.end()
	return states, func() {}
}
