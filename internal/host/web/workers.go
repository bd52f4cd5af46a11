package web

import (
	"sync"

	"example.com/framestep/internal/host/web/cdp"
	"github.com/go-json-experiment/json/jsontext"
)

// workers installs the agent in each dedicated worker before its script runs.
type workers struct {
	mu       sync.Mutex
	sessions map[string]cdp.Session
}

// attachWorkers makes the workers that session starts wait for the agent.
func attachWorkers(session cdp.Session) *cdp.Call {
	return session.Send("Target.setAutoAttach", cdp.Params{
		"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true,
		"filter": []cdp.Params{{"type": "worker"}, {"type": "worklet"}}, // a worklet waits too, attached or not
	})
}

func (w *workers) handle(conn *cdp.Conn, method string, params jsontext.Value) {
	var target struct {
		Session string `json:"sessionId"`
		Info    struct {
			Type string `json:"type"`
		} `json:"targetInfo"`
	}
	if cdp.Unmarshal(params, &target) != nil || target.Session == "" {
		return
	}
	worker := cdp.Session{Conn: conn, ID: target.Session}
	w.mu.Lock()
	defer w.mu.Unlock()
	switch method {
	case "Target.attachedToTarget":
		if target.Info.Type == "worklet" {
			go worker.Send("Runtime.runIfWaitingForDebugger", nil)
			return
		}
		if w.sessions == nil {
			w.sessions = map[string]cdp.Session{}
		}
		w.sessions[worker.ID] = worker
		worker.Handle(func(method string, params jsontext.Value) {
			if method == "Debugger.paused" {
				go installAgent(worker)
			} else {
				w.handle(conn, method, params)
			}
		})
		go startWorker(worker)
	case "Target.detachedFromTarget":
		worker.Forget()
		delete(w.sessions, worker.ID)
	}
}

// startWorker lets a worker run up to its first statement. Before that, it lacks most of its globals.
func startWorker(worker cdp.Session) {
	attachWorkers(worker)
	worker.Send("Debugger.enable", nil)
	worker.Send("Debugger.setInstrumentationBreakpoint", cdp.Params{"instrumentation": "beforeScriptExecution"})
	worker.Send("Runtime.runIfWaitingForDebugger", nil)
}

func installAgent(worker cdp.Session) {
	source, _ := agentScript(agentConfig{}) // it has been built for the page; a worker's config is in its name
	worker.Send("Runtime.evaluate", cdp.Params{"expression": source, "disableBreaks": true})
	worker.Send("Debugger.disable", nil)
}

func (w *workers) forget() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, worker := range w.sessions {
		worker.Forget()
	}
}
