package results

import (
	"errors"
	"strings"
	"testing"
)

func TestReadKeepsWhatIsWhole(t *testing.T) {
	run, err := Start(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	err = errors.Join(run.Append(Result{ID: "b", Order: 1, Name: "second", Verdict: "pass"}), run.Append(Result{ID: "a", Name: "first", Verdict: "fail"}))
	_, torn := run.file.WriteAt([]byte(`{"version":2}`+"\n"+`{"version":1,"na`), run.size)
	if err := errors.Join(err, torn, run.Close()); err != nil {
		t.Fatal(err)
	}
	all, err := Read(run.Dir)
	if len(all) != 2 || all[0].Name != "first" || all[1].Name != "second" {
		t.Errorf("read %+v, want first and second", all)
	}
	for _, want := range []string{"results.jsonl:3 cannot be read: it has version 2", "results.jsonl:4 cannot be read"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q in it", err, want)
		}
	}
}
