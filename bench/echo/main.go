// Echo is the least that a program can do for another: it answers each line, a number, with that many bytes.
package main

import (
	"bufio"
	"os"
	"strconv"
)

func main() {
	var answer []byte
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		length, _ := strconv.Atoi(lines.Text())
		if length > len(answer) {
			answer = make([]byte, length)
		}
		if _, err := os.Stdout.Write(answer[:length]); err != nil {
			return
		}
	}
}
