package web

import "example.com/framestep/internal/host/web/cdp"

// frameLoads tells the agent, when it asks, that no frame inside the page is loading.
type frameLoads struct {
	top       string
	loading   map[string]bool
	questions int // that have not been answered
}

func (f *frameLoads) note(tab cdp.Session, frame string, isLoading bool) {
	if f.loading == nil {
		f.loading = map[string]bool{}
	}
	if f.loading[frame] = true; !isLoading || frame == f.top {
		delete(f.loading, frame)
	}
	f.answer(tab)
}

func (f *frameLoads) ask(tab cdp.Session) {
	f.questions++
	f.answer(tab)
}

func (f *frameLoads) answer(tab cdp.Session) {
	for ; f.questions > 0 && len(f.loading) == 0; f.questions-- {
		go tab.Send("Runtime.evaluate", cdp.Params{"expression": "__framestep.framesRest()"})
	}
}
