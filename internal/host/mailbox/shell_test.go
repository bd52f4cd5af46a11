package mailbox

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
)

func TestBadLinesGetAnErrorAndTheQueueGoesOn(t *testing.T) {
	f := running(t)
	cases := []struct{ line, want string }{
		{"pick_unit\n", "not a command, and has not run: a value is expected at column 1"},
		{`{"id":"torn","ops":[{"op":` + "\n", "not a command"},
		{"[1]\n", "a command must be an object"},
		{`{"action":"wait"}` + "\n", `it needs one of "ops"`},
		{`{"ops":{}}` + "\n", `"ops" must be a list`},
		{`{"ops":[{"op":"step","to":"far"}]}` + "\n", `"to" must be a number`},
		{`{"ops":[{"op":"fly"}]}` + "\n", "no such op"},
		{`{"ops":[{"op":"input","input":{"kind":"move"}}]}` + "\n", "no input from Devices.Mouse"},
		{`{"look":{}}` + "\n", "Register Window and Screenshot"},
		{strings.Repeat("[", 5000) + "\n", "nested over 1000 levels"},
		{"\xff\xfe{\x00}\x00\n", "UTF-16"},
		{line("", "mork", ""), `no such verb. Did you mean "mark"?`},
		{line("", "mark", ""), "it takes (text: string), and was given 0 arguments"},
		{line("", "wait", "1.5"), "the argument frames: it must be a whole number, and is 1.5"},
		{line("", "wait", "1e12"), "out of the range of Int32"},
		{line("", "order", `{"mood":"sad"}`), `it must be "Calm" | "Wild", and is "sad"`},
		{line("", "order", `{"nom":1}`), `no field "nom". It has name, mood, counts, prices`},
		{line("", "echo", `[{"$":"ref","v":[]}]`), "it contains itself"},
		{line("", "crash", ""), "NullReferenceException"},
		{line("", "forever", ""), "has not ended after 5 ticks"},
	}
	for _, tc := range cases {
		f.send(tc.line)
	}
	f.send(mark("on"))
	f.wantLedger("on")
	for _, tc := range cases {
		if !strings.Contains(errorsOf(f.answers(len(cases)+1)), tc.want) {
			t.Errorf("%.60q has not got the error %q:\n%s", tc.line, tc.want, f.read(resultsFile))
		}
	}
	f.wantText(f.read(resultsFile), `{"id":"torn",`)
}

func errorsOf(answers []answer) string {
	var all strings.Builder
	for _, found := range answers {
		fmt.Fprintln(&all, found.Error)
		for _, result := range found.Results {
			fmt.Fprintln(&all, result.Err())
		}
	}
	return all.String()
}

func TestValues(t *testing.T) {
	f := running(t)
	cases := []struct{ verb, args, want string }{
		{"values", "", `{"deep":[[{"$":"ref","v":["ring"]}]],` +
			`"ring":{"urlPath":"é\n\"😀","next":{"$":"ref","v":["ring"]},"broken":"[throws NotSupportedException: no]"},` +
			`"at":{"x":0.1,"y":{"$":"NaN"}},"big":{"$":"int","v":"9223372036854775807"},"mood":"Wild",` +
			`"map":{"$":"map","v":[1,1.5]},"set":{"$":"set","v":["a"]},"keys":{"$$":true},"query":[2,4]}`},
		{"order", `{"name":"\u00e9\t","mood":"wild","counts":[1,2],"prices":{"tea":0.5}},{"$":"int","v":"-9007199254740993"}`,
			`{"order":{"name":"é\u0009","mood":"Wild","counts":[1,2],"prices":{"tea":0.5}},"big":{"$":"int","v":"-9007199254740993"}}`},
		{"order", `null,{"$":"undefined"}`, `{"order":null,"big":0}`},
		{"echo", `{"$$a":[{"$":"-0"},{"$":"-Infinity"}],"b":{"$":"ref","v":["$a"]}}`, `{"$$a":[{"$":"-0"},{"$":"-Infinity"}],"b":[{"$":"-0"},{"$":"-Infinity"}]}`},
		{"later", "", "7"},
		{"wait", "2", "2"},
		{"mark", `""`, `{"$":"undefined"}`},
	}
	for i, tc := range cases {
		f.send(line("", tc.verb, tc.args))
		if got := f.answers(i + 1)[i].Results[0]; string(got.Value) != tc.want {
			t.Errorf("%s(%s) gave\n%s %s\nwant\n%s", tc.verb, tc.args, got.Value, got.Error, tc.want)
		}
	}
	f.send(`{"ops":[{"op":"call","name":"endless","budget":9},{"op":"call","name":"values","path":["deep","0","0","next","urlPath"]},` +
		`{"op":"call","name":"values","path":["query","2"]}]}`)
	got := f.answers(len(cases) + 1)[len(cases)].Results
	if want := `{"$":"large","v":2097152} "é\n\"😀" {"$":"undefined"}`; fmt.Sprint(got[0].Value, " ", got[1].Value, " ", got[2].Value) != want {
		t.Errorf("the parts are %v, want %s", got, want)
	}
}

func TestLinesRunHoweverTheyAreWritten(t *testing.T) {
	f := running(t)
	var want []string
	ran := func(texts ...string) {
		t.Helper()
		want = append(want, texts...)
		f.wantLedger(want...)
	}

	f.send("\ufeff" + strings.ReplaceAll(mark("bom")+"\n"+mark("crlf"), "\n", "\r\n"))
	ran("bom", "crlf")
	f.send(strings.TrimSpace(mark("no line end")))
	ran("no line end")
	for range 3 {
		f.write(commandsFile, os.O_TRUNC, line("", "mark", `"same"`))
		ran("same")
	}

	for _, letter := range []byte(mark("é")) {
		f.send(string([]byte{letter}))
		f.awaitTaken()
	}
	ran("é")
	f.send(mark("cut")[:30])
	f.awaitTaken()
	f.write(commandsFile, os.O_TRUNC, mark("after the cut"))
	ran("after the cut")

	kept, err := os.OpenFile(f.path(commandsFile), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	f.must(err)
	defer kept.Close()
	for i := 0; i < 3 && runtime.GOOS != "windows"; i++ {
		_, err = kept.WriteString(line("", "mark", `"kept open"`))
		f.must(err)
		ran("kept open")
	}
	f.must(kept.Close())

	f.write(commandsFile, os.O_TRUNC, mark("bom")+mark("new"))
	ran("new")
	f.await("the last answer", func() bool { return strings.HasPrefix(f.read(lastResultFile), `{"id":"new"`) })
	f.wantText(f.read(resultsFile), `{"id":"cut","tick"`, "a command with this id was taken before")

	f.await("the folder to be deleted", func() bool { return os.RemoveAll(f.dir) == nil })
	f.await("the agent to come back", func() bool { return f.read(announcementFile) != "" })
	f.send(mark("again"))
	ran("again")
}

func TestAWaitHoldsTheQueueAndTheRestRunsInOneFrame(t *testing.T) {
	f := running(t)
	f.send(line("", "frame", "") + line("", "wait", "20") + mark("next") + `{"ops":[{"op":"step","to":5}]}` + "\n" + strings.Repeat(line("", "frame", ""), 500))
	f.wantLedger("waiting", "waited", "next")
	answers := f.answers(504)
	var ticks []int
	for _, i := range []int{1, 2, 3, 503} {
		ticks = append(ticks, answers[i].Tick-answers[0].Tick)
	}
	if got := fmt.Sprint(ticks); got != "[20 20 25 25]" {
		t.Errorf("the answers came after %s frames", got)
	}
}

func TestNothingOfAnEarlierRunIsRun(t *testing.T) {
	f := running(t)
	f.send(mark("done") + line("under way", "wait", "900000") + mark("queued"))
	f.answers(1)
	f.kill()
	f.send(mark("left"))
	if _, isRunning := runningAgent(f.dir); isRunning {
		t.Error("the announcement of a dead game is believed")
	}
	f.start()
	f.send(mark("fresh"))
	var got []string
	for _, found := range f.answers(4) {
		got = append(got, fmt.Sprintf("%s: %.24s", found.ID, found.Error))
	}
	want := "under way: the game ended while it |queued: the game ended while it |left: this command was written|fresh: "
	if strings.Join(got, "|") != want {
		t.Errorf("the answers are %q", got)
	}
	f.wantLedger("done", "waiting", "fresh")
}

func TestFilesStaySmallAndPrivate(t *testing.T) {
	f := newFixture(t)
	f.must(os.MkdirAll(f.dir, 0o777))
	f.must(os.Chmod(f.dir, 0o777))
	f.start()
	game := f.attach(Options{})
	for range 12 {
		_, err := game.Do(t.Context(), call("echo", `"`+strings.Repeat("x", 400_000)+`"`))
		f.must(err)
	}
	entries, err := os.ReadDir(f.dir)
	f.must(err)
	var size int64
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			size += info.Size()
		}
	}
	if size > 5<<20 || len(entries) > 12 {
		t.Errorf("the mailbox holds %d bytes in %v", size, entries)
	}
	for _, name := range []string{"", resultsFile, lastResultFile, announcementFile, lockFile} {
		if info, err := os.Stat(f.path(name)); runtime.GOOS != "windows" && err == nil && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%q has the mode %v", name, info.Mode())
		}
	}
}
