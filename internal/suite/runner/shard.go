package runner

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"example.com/framestep/internal/suite/results"
)

// canonical sorts jobs in a way that does not depend on the order of the command line.
func canonical(jobs []job) []job {
	return slices.SortedStableFunc(slices.Values(jobs), func(a, b job) int {
		return cmp.Or(cmp.Compare(a.game, b.game), cmp.Compare(a.path, b.path), cmp.Compare(a.test.Index, b.test.Index), cmp.Compare(a.repeat, b.repeat))
	})
}

// fingerprint stands for all the jobs of a run, their code, and the flags that bear on a verdict.
func (r *runner) fingerprint(jobs []job) string {
	sum := sha256.New()
	fmt.Fprintf(sum, "%q %t\n", r.config.Reference, r.config.Offline)
	for _, j := range canonical(jobs) {
		fmt.Fprintln(sum, j.id(), j.source)
	}
	return fmt.Sprintf("%.8x", sum.Sum(nil))
}

// share gives the jobs of one shard, and the number of all the jobs of each game that it has only a
// part of. Shards differ by at most one job. Each is one stretch of games, so that few builds are
// compiled twice.
func share(jobs []job, shard results.Shard) (own []job, split map[string]int) {
	if shard.Count == 0 {
		return jobs, nil
	}
	own = canonical(jobs)[len(jobs)*(shard.Index-1)/shard.Count : len(jobs)*shard.Index/shard.Count]
	own = slices.SortedFunc(slices.Values(own), func(a, b job) int { return a.order - b.order })
	total, split := countByGame(jobs), map[string]int{}
	for game, count := range countByGame(own) {
		if count < total[game] {
			split[game] = total[game]
		}
	}
	return own, split
}

func countByGame(jobs []job) map[string]int {
	counts := map[string]int{}
	for _, j := range jobs {
		counts[j.game]++
	}
	return counts
}
