package memo

import (
	"strings"
	"sync"
	"testing"
)

type block struct{}

func (block) Size() int   { return 10_000 }
func (block) Fresh() bool { return true }

func TestTheValueUsedLongestAgoIsDropped(t *testing.T) {
	table := New[block](25_000) // room for two
	var computed strings.Builder
	for key := range strings.SplitSeq("abacab", "") {
		_, _ = table.Get(key, func() (block, error) {
			computed.WriteString(key)
			return block{}, nil
		})
	}
	if computed.String() != "abcb" {
		t.Errorf("computed %s, want abcb", &computed)
	}
}

func TestCallersShareOneComputation(t *testing.T) {
	table := New[block](25_000)
	computations := 0
	var callers sync.WaitGroup
	for range 20 {
		callers.Go(func() {
			_, _ = table.Get("a", func() (block, error) {
				computations++
				return block{}, nil
			})
		})
	}
	callers.Wait()
	if computations != 1 {
		t.Errorf("%d computations, want 1", computations)
	}
}
