package user

import "os"

// Current has the home folder that the game was given, and not the one in the system's list of users.
func Current() (*User, error) {
	current, err := realCurrent()
	if err == nil {
		current.HomeDir = os.Getenv("HOME")
	}
	return current, err
}
