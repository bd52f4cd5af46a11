package main

import (
	"os"

	"example.com/framestep/skills"
)

type skillCommand struct{}

func (skillCommand) Run() error {
	_, err := os.Stdout.WriteString(skills.Framestep)
	return err
}
