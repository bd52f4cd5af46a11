package web

import (
	"fmt"

	"example.com/framestep/internal/host/web/cdp"
)

// agentURL is the agent's name in stack traces.
const agentURL = "framestep-agent"

// keptGlobals are taken before the game runs, because a game may have a Map, a Node or a parent of its own.
const keptGlobals = "Array, ArrayBuffer, Blob, CSS, Document, Element, Error, Event, Function, Image, JSON, Map, Math, Node, " +
	"Number, Object, Path2D, Promise, Proxy, Range, Reflect, Response, Set, String, Symbol, URL, WeakMap, WeakSet, " +
	"crypto, getComputedStyle, navigation, navigator, parent, performance"

// agentConfig is Config of page/core/world.ts.
type agentConfig struct {
	Stream      string            `json:"stream"`
	Seed        int64             `json:"seed"`
	Hz          float64           `json:"hz"`
	IsRateOpen  bool              `json:"isRateOpen"`
	Deltas      []float64         `json:"deltas"`
	Epoch       int64             `json:"epoch"`
	Tick        int               `json:"tick"`
	Draw        string            `json:"draw"`
	StopOnError bool              `json:"stopOnError"`
	Headed      bool              `json:"headed"`
	State       string            `json:"state"`
	Expose      string            `json:"expose"`
	Storage     map[string]string `json:"storage"`
}

// agentScript gives the script that installs the agent in a realm.
func agentScript(config agentConfig) (string, error) {
	code, err := agentCode()
	if err != nil {
		return "", err
	}
	text, err := cdp.Marshal(config)
	// By that name the agent tells its own classes and listeners from the game's.
	const form = "(({%s}, PAGE_CONFIG) => (function framestepAgent() {'use strict';%s})())(globalThis, %s);\n//# sourceURL=%s"
	return fmt.Sprintf(form, keptGlobals, code, text, agentURL), err
}
