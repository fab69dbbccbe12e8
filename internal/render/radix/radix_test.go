package radix_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ogkernel/ogkernel/internal/render/radix"
	"github.com/ogkernel/ogkernel/internal/render/workers"
)

func TestItSortsAsAStableSortDoes(t *testing.T) {
	spreads := map[string]func(r *rand.Rand) uint64{
		"even":       (*rand.Rand).Uint64,
		"all equal":  func(*rand.Rand) uint64 { return 7 },
		"few values": func(r *rand.Rand) uint64 { return r.Uint64N(5) << 40 },
		"clustered":  func(r *rand.Rand) uint64 { return r.Uint64N(3)<<62 | r.Uint64N(1000) },
		"any scale":  func(r *rand.Rand) uint64 { return r.Uint64() >> r.UintN(64) },
	}
	var sorter radix.Sorter
	for name, key := range spreads {
		for _, count := range []int{0, 1, 25, 3000, 16384, 70_001} {
			random := rand.New(rand.NewPCG(uint64(count), 1))
			want := make([]radix.Item, count)
			for i := range want {
				want[i] = radix.Item{Key: key(random), Index: uint32(i)}
			}
			got := sorter.Sort(slices.Collect(slices.Chunk(want, 1+random.IntN(5000))), new(workers.Pool))
			slices.SortFunc(want, func(a, b radix.Item) int {
				return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.Index, b.Index))
			})
			if !slices.Equal(got, want) {
				t.Errorf("%d keys, %s: out of order", count, name)
			}
		}
	}
}
