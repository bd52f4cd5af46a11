package mailbox

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/host/child"
	"example.com/framestep/internal/wire"
	"github.com/go-json-experiment/json/jsontext"
)

var dotnet = flag.String("dotnet", "", "run the agent on the .NET SDK of this `program`, and not on Mono")

// ledgerCommand runs testdata/Ledger.cs.
var ledgerCommand []string

func TestMain(m *testing.M) {
	flag.Parse()
	reminder = 20 * time.Millisecond
	if dir := os.Getenv(runnerVariable); dir != "" {
		runAsRunner(dir)
		return
	}
	scratch, err := os.MkdirTemp("", "framestep-test")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(scratch)
	if output, err := compileLedger(scratch).CombinedOutput(); err != nil {
		log.Panicf("%v\n%s", err, output)
	}
	m.Run()
}

func compileLedger(scratch string) *exec.Cmd {
	sources, _ := filepath.Glob("../../../agents/dotnet/Framestep/*.cs")
	if *dotnet == "" {
		ledgerCommand = []string{"mono", "--debug", filepath.Join(scratch, "Ledger.exe")}
		return exec.Command("mcs", append(sources, "testdata/Ledger.cs", "-debug", "-warnaserror", "-out:"+ledgerCommand[2])...)
	}
	ledgerCommand = []string{*dotnet, filepath.Join(scratch, "out", "Ledger.dll")}
	return exec.Command(*dotnet, "build", "testdata/Ledger.csproj", "--disable-build-servers", "--artifacts-path", scratch, "-o", filepath.Join(scratch, "out"))
}

// fixture is a game and its mailbox.
type fixture struct {
	*testing.T
	dir, ledgerPath string
	game            *exec.Cmd
	pool            *Pool
}

func newFixture(t *testing.T) *fixture {
	t.Parallel()
	top := t.TempDir()
	f := &fixture{T: t, dir: filepath.Join(top, "boîte #1 100%", "mail [box]"), ledgerPath: filepath.Join(top, "ledger.txt"), pool: NewPool()}
	t.Cleanup(f.kill)
	t.Cleanup(f.pool.Close)
	return f
}

func running(t *testing.T) *fixture {
	f := newFixture(t)
	f.start()
	return f
}

func (f *fixture) launch() Command {
	return Command{Args: append(slices.Clip(ledgerCommand), f.dir, f.ledgerPath)}
}

func (f *fixture) start() {
	f.Helper()
	f.game = exec.Command(ledgerCommand[0], f.launch().Args[1:]...)
	child.Isolate(f.game)
	f.must(child.Start(f.game))
	f.await("the game to start", func() bool {
		agent, isRunning := runningAgent(f.dir)
		return isRunning && int(agent.PID) == f.game.Process.Pid
	})
}

func (f *fixture) kill() {
	if f.game != nil {
		child.Kill(f.game.Process)
		_ = child.Wait(f.game) // it was killed
		f.game = nil
	}
}

func (f *fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

// await has a limit only so that a broken test ends.
func (f *fixture) await(what string, isSo func() bool) {
	f.Helper()
	for deadline := time.Now().Add(time.Minute); !isSo(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			f.Fatalf("gave up waiting for %s. The last result is %s", what, f.read(lastResultFile))
		}
	}
}

func (f *fixture) path(name string) string { return filepath.Join(f.dir, name) }

func (f *fixture) read(name string) string {
	text, _ := os.ReadFile(f.path(name))
	return string(text)
}

// write is a shell's > or >>, by its flag.
func (f *fixture) write(name string, flag int, text string) {
	f.Helper()
	file, err := os.OpenFile(f.path(name), os.O_WRONLY|os.O_CREATE|flag, 0o600)
	f.must(err)
	defer file.Close()
	_, err = file.WriteString(text)
	f.must(err)
}

func (f *fixture) send(text string) { f.write(commandsFile, os.O_APPEND, text) }

func (f *fixture) awaitTaken() {
	f.await("the agent to take the commands", func() bool { return f.read(commandsFile) == "" })
}

// answer is a line of results.jsonl for a shell.
type answer struct {
	ID      string        `json:"id"`
	Tick    int           `json:"tick"`
	Error   string        `json:"error"`
	Results []host.Result `json:"results"`
}

func (f *fixture) answersIn(name string) (answers []answer) {
	for line := range strings.Lines(f.read(name)) {
		var found answer
		if !strings.HasPrefix(line, `{"session"`) && wire.Unmarshal([]byte(line), &found) == nil {
			answers = append(answers, found)
		}
	}
	return answers
}

func (f *fixture) answers(count int) (answers []answer) {
	f.Helper()
	f.await(fmt.Sprint(count, " answers"), func() bool {
		answers = f.answersIn(resultsFile)
		return len(answers) >= count
	})
	return answers
}

func (f *fixture) ledger() []string {
	text, _ := os.ReadFile(f.ledgerPath)
	return strings.FieldsFunc(string(text), func(letter rune) bool { return letter == '\n' })
}

func (f *fixture) wantLedger(want ...string) {
	f.Helper()
	f.await(fmt.Sprint("the ledger to have ", want), func() bool { return len(f.ledger()) >= len(want) })
	if got := f.ledger(); !slices.Equal(got, want) {
		f.Errorf("the ledger has %q, want %q", got, want)
	}
}

func (f *fixture) wantText(got any, wanted ...string) {
	f.Helper()
	for _, want := range wanted {
		if !strings.Contains(fmt.Sprint(got), want) {
			f.Errorf("%q is missing from: %v", want, got)
		}
	}
}

func (f *fixture) open(options Options) (host.Host, error) {
	if options.AnswerTimeout == 0 {
		options.AnswerTimeout = time.Minute
	}
	return f.pool.Open(f.Context(), f.dir, host.Config{}, options)
}

func (f *fixture) attach(options Options) host.Live {
	f.Helper()
	game, err := f.open(options)
	f.must(err)
	f.Cleanup(func() { _ = game.Close() })
	return game.(host.Live)
}

// call is a batch of one verb, whose arguments are JSON.
func call(name string, args ...string) []host.Op {
	op := host.Op{Kind: host.Call, Name: name}
	for _, arg := range args {
		op.Args = append(op.Args, jsontext.Value(arg))
	}
	return []host.Op{op}
}

// line is a shell's command that calls one verb. It has no id if that is "".
func line(id, name, args string) string {
	if id != "" {
		id = fmt.Sprintf(`"id":%q,`, id)
	}
	return fmt.Sprintf(`{%s"ops":[{"op":"call","name":%q,"args":[%s]}]}`+"\n", id, name, args)
}

func mark(text string) string { return line(text, "mark", fmt.Sprintf("%q", text)) }
