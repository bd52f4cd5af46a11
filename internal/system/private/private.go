// Package private closes a folder to other users.
package private
