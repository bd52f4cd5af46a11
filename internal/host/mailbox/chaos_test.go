package mailbox

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/framestep/internal/host"
)

var (
	chaosSeed     = flag.Uint64("chaos.seed", 1, "chooses the faults of TestChaos")
	chaosCommands = flag.Int("chaos.commands", 10_000, "how many commands TestChaos sends")
)

// runnerVariable makes the test binary a runner for that mailbox, so that there is a process to kill.
const runnerVariable = "FRAMESTEP_TEST_RUNNER"

// runAsRunner marks each number that it reads, and prints whether that has worked.
func runAsRunner(dir string) {
	pool := NewPool()
	defer pool.Close()
	var live host.Host
	for numbers := bufio.NewScanner(os.Stdin); numbers.Scan(); {
		var err error
		if live == nil {
			live, err = pool.Open(context.Background(), dir, host.Config{}, Options{AnswerTimeout: time.Minute})
		}
		if err == nil {
			if _, err = live.Do(context.Background(), call("mark", strconv.Quote(numbers.Text()))); err != nil {
				_, live = live.Close(), nil
			}
		}
		fmt.Println(err == nil)
	}
}

// chaos sends numbered commands, and notes what their senders were told.
type chaos struct {
	*fixture
	random    *rand.Rand
	sent      int
	confirmed []int
	tally     map[string]int
}

// TestChaos kills either side, and tears, cuts, rewrites and deletes the files, while runners and shells send
// commands. Each must get an answer or an error, run if it got an answer, and run at most once and in order.
func TestChaos(t *testing.T) {
	c := chaos{fixture: running(t), random: rand.New(rand.NewPCG(*chaosSeed, 0)), tally: map[string]int{}}
	for c.sent < *chaosCommands {
		if c.random.IntN(10) > 0 {
			c.shellBurst()
			continue
		}
		for isKilled := true; isKilled; { // a shell would be refused until the dead one's lease has run out
			isKilled = c.runnerLife()
		}
	}

	ran, last := map[int]bool{}, 0
	for _, entry := range c.ledger() {
		if number, err := strconv.Atoi(entry); err == nil {
			if number <= last {
				t.Fatalf("command %d ran after command %d", number, last)
			}
			ran[number], last = true, number
		}
	}
	for _, number := range c.confirmed {
		if !ran[number] {
			t.Errorf("command %d has an answer, and has not run", number)
		}
	}
	if len(c.confirmed) < c.sent*3/4 {
		t.Errorf("only %d of %d commands have an answer", len(c.confirmed), c.sent)
	}
	t.Logf("seed %d: %d sent, %d ran, %d answered; %v", *chaosSeed, c.sent, len(ran), len(c.confirmed), c.tally)
}

func (c *chaos) dawdle() { time.Sleep(time.Duration(c.random.IntN(2000)) * time.Microsecond) }

func (c *chaos) restartGame() {
	c.tally["games killed"]++
	c.kill()
	c.start()
}

// runnerLife sends commands through a runner until that is killed or done.
func (c *chaos) runnerLife() (isKilled bool) {
	runner := exec.CommandContext(c.Context(), os.Args[0])
	runner.Env = append(os.Environ(), runnerVariable+"="+c.dir)
	numbers, err := runner.StdinPipe()
	c.must(err)
	printed, err := runner.StdoutPipe()
	c.must(err)
	c.must(runner.Start())
	defer func() { _, _ = numbers.Close(), runner.Wait() }() // it may have been killed
	outcomes := bufio.NewScanner(printed)
	for range 100 {
		c.sent++
		fmt.Fprintln(numbers, c.sent)
		c.tally["sent by runners"]++
		switch fault := c.random.IntN(250); {
		case fault < 2:
			c.dawdle()
			c.tally["runners killed"]++
			c.must(runner.Process.Kill())
			return true
		case fault < 3:
			c.dawdle()
			c.restartGame()
		case fault < 30:
			c.dawdle()
			c.tamper()
		}
		if !outcomes.Scan() {
			c.Fatalf("command %d got neither an answer nor an error", c.sent)
		}
		if outcomes.Text() == "true" {
			c.confirmed = append(c.confirmed, c.sent)
		}
	}
	return false
}

func (c *chaos) tamper() {
	c.tally["files spoilt"]++
	name := []string{commandsFile, resultsFile}[c.random.IntN(2)]
	text := c.read(name)
	cut := c.random.IntN(min(len(text), 200) + 1)
	switch c.random.IntN(5) {
	case 0:
		_ = os.Remove(c.path(name)) // it may not be there
	case 1:
		_ = os.Truncate(c.path(name), int64(len(text)-cut))
	case 2:
		c.write(name, os.O_TRUNC, strings.Repeat(" ", len(text)))
	case 3:
		c.write(name, os.O_TRUNC, text)
	default:
		c.write(name, os.O_APPEND, text[:cut])
	}
}

// shellBurst writes commands in pieces that end anywhere, and waits until each is accounted for.
func (c *chaos) shellBurst() {
	c.send("\n" + `{"id":"fence` + strconv.Itoa(c.sent) + `","ops":[]}` + "\n")
	c.await("the last faults to be over", func() bool { return strings.Contains(c.read(lastResultFile), `"fence`+strconv.Itoa(c.sent)+`"`) })
	_, _ = os.Remove(c.path(resultsFile)), os.Remove(c.path(oldResultsFile)) // the old one may not be there

	first, text, torn := c.sent+1, "", map[int]bool{}
	for range 1 + c.random.IntN(80) {
		c.sent++
		command := mark(strconv.Itoa(c.sent))
		if c.random.IntN(100) == 0 { // its writer dies
			c.tally["lines abandoned"]++
			command, torn[c.sent] = command[:1+c.random.IntN(len(command)-3)]+"\n", true
		}
		text += command
	}
	fault, at := c.random.IntN(20), c.random.IntN(len(text))
	for written := 0; written < len(text); c.tally["writes"]++ {
		end := min(written+1+c.random.IntN(1500), len(text))
		c.send(text[written:end])
		if fault == 0 && text[end-1] != '\n' {
			torn[first+strings.Count(text[:end], "\n")] = true
		}
		if c.dawdle(); fault == 0 && written <= at && at < end {
			c.restartGame()
		}
		written = end
	}
	c.await(fmt.Sprint("an answer or an error for each of the commands from ", first), func() bool { return c.account(first, torn) })
}

const oldResultsFile = "results.old.jsonl"

// account tells whether each command from first on has been answered. The error for a torn one may lack its id.
func (c *chaos) account(first int, torn map[int]bool) bool {
	hasWorked, nameless := map[int]bool{}, 0
	for _, found := range append(c.answersIn(oldResultsFile), c.answersIn(resultsFile)...) {
		if number, err := strconv.Atoi(found.ID); err == nil {
			hasWorked[number] = hasWorked[number] || found.Error == ""
		} else if found.Error != "" {
			nameless++
		}
	}
	for number := first; number <= c.sent; number++ {
		if _, isAnswered := hasWorked[number]; isAnswered {
			continue
		}
		if nameless--; nameless < 0 || !torn[number] {
			return false
		}
	}
	for number, isSo := range hasWorked {
		if isSo {
			c.confirmed = append(c.confirmed, number)
		}
	}
	return true
}
