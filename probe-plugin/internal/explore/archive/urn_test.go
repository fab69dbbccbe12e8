package archive

import (
	"testing"

	"pgregory.net/rapid"
)

func TestAnUrnGivesEachIndexAsManyNumbersAsItsWeight(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var u urn
		var weights []int64
		for _, weight := range rapid.SliceOfN(rapid.Int64Range(0, 5), 1, 40).Draw(t, "weights") {
			weights = append(weights, weight)
			u.push(weight)
			changed := rapid.IntRange(0, len(weights)-1).Draw(t, "changed")
			to := rapid.Int64Range(0, 5).Draw(t, "to")
			u.add(changed, to-weights[changed])
			weights[changed] = to
		}
		for number := range u.total {
			weights[u.find(number)]--
		}
		for index, left := range weights {
			if left != 0 {
				t.Fatalf("index %d is %d short", index, left)
			}
		}
	})
}
