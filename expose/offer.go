//go:build !framestep_overlay

package expose

func offer(_, _, _ string, _ any) {}
