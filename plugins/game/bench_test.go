package game_test

import (
	"testing"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
)

func BenchmarkEmptyTick(b *testing.B) {
	run := gametest.New(b, func(*game.Game) {}, gametest.Options{})
	b.ReportAllocs()
	for b.Loop() {
		run.Step(1)
	}
}

func BenchmarkSetUpAndBoot(b *testing.B) {
	options := inScene(files("main.toml", mainScene))
	options.Memory = 256 << 10
	for b.Loop() {
		gametest.New(b, jumper, options)
	}
}

func BenchmarkInstantiate(b *testing.B) {
	run := gametest.New(b, func(g *game.Game) {
		jumper(g)
		g.System("summon", func(t *game.Tick) { t.Despawn(t.Instantiate("rider.toml", game.At(1, 2))) })
	}, gametest.Options{Assets: files("rider.toml", riderPrefab)})
	b.ReportAllocs()
	for b.Loop() {
		run.Step(1)
	}
}
