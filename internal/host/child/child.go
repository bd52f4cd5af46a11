// Package child starts processes in such a way that they can be ended with all that they start.
package child
