package game_test

import (
	"testing"

	"github.com/ogkernel/ogkernel/plugins/game"
)

func TestShuffleGivesEveryOrderEqually(t *testing.T) {
	const orders, each = 24, 1000
	random := game.NewRandom(1)
	counts := map[[4]int]int{}
	for range orders * each {
		deck := [4]int{1, 2, 3, 4}
		game.Shuffle(&random, deck[:])
		counts[deck]++
	}
	chiSquared := 0.0
	for _, count := range counts {
		chiSquared += float64((count-each)*(count-each)) / each
	}
	if len(counts) != orders || chiSquared > 49.7 { // the 0.999 quantile, for 23 degrees of freedom
		t.Errorf("%d orders, and chi-squared is %.1f", len(counts), chiSquared)
	}
}
