// Package skills holds the pages that teach a coding agent to use framestep.
package skills

import _ "embed"

// Framestep is framestep/SKILL.md.
//
//go:embed framestep/SKILL.md
var Framestep string
