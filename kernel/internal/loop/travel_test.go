package loop

import (
	"bytes"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/kernel/internal/journal"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// model is a time line as plain lists: how much was pushed at each tick, and where the run stands.
type model struct {
	pushes []uint64 // one longer than the ticks that have run
	tick   int
}

// tally works out the fake game's state, after the edits at the present tick.
func (m model) tally() (t Tally) {
	for tick, push := range m.pushes[:m.tick+1] {
		t.Push += push
		if tick < m.tick {
			t.Sum = t.Sum*31 + t.Push + 1
		}
	}
	return t
}

func TestAnyMixOfTicksEditsAndTravelMatchesAModelAndItsOwnReplay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		archive, err := journal.NewArchive("")
		must(err)
		defer archive.Close()
		r := booted(func(c *Config) { c.Paused, c.Archive = true, archive })
		m, kept := model{pushes: []uint64{0}}, map[string]model{}
		names := rapid.SampledFrom([]string{"a", "b"})
		t.Repeat(map[string]func(*rapid.T){
			"run": func(t *rapid.T) {
				ticks := rapid.IntRange(1, 60).Draw(t, "ticks")
				r.run(uint64(ticks))
				m.tick += ticks
				m.pushes = append(m.pushes, make([]uint64, max(m.tick+1-len(m.pushes), 0))...)
			},
			"edit": func(t *rapid.T) {
				size := rapid.SampledFrom([]int{1, 2, 3, 400_000}).Draw(t, "size") // a few large ones fill the journal
				r.Edit("push", make([]byte, size))
				m.pushes = slices.Clone(m.pushes[:m.tick+1])
				m.pushes[m.tick] += uint64(size)
			},
			"refused": func(*rapid.T) { r.Edit("refused", nil) },
			"seek": func(t *rapid.T) {
				m.tick = rapid.IntRange(int(r.Status().First), len(m.pushes)-1).Draw(t, "tick")
				must(r.Seek(uint64(m.tick), rapid.Bool().Draw(t, "everyTick")))
			},
			"snapshot": func(t *rapid.T) {
				name := names.Draw(t, "name")
				_, err := r.Snapshot(name)
				must(err)
				kept[name] = model{slices.Clone(m.pushes[:m.tick+1]), m.tick}
			},
			"restore": func(t *rapid.T) {
				if name := names.Draw(t, "name"); r.Restore(name) == nil {
					m = model{slices.Clone(kept[name].pushes), kept[name].tick}
				}
			},
			"": func(t *rapid.T) {
				r.game.world.Sync()
				if got := *r.game.tally.Read(); got != m.tally() || int(r.Status().Last) != len(m.pushes)-1 {
					t.Fatalf("it has %v and %+v, and the model %v up to tick %d",
						got, r.Status(), m.tally(), len(m.pushes)-1)
				}
			},
		})
		file := r.file()
		again := replayed(file, nil)
		if _, err := again.Outcome(); err != nil || again.hash() != r.hash() || file.First != 0 {
			t.Fatalf("its replay from tick %d ends on %x, not %x: %v", file.First, again.hash(), r.hash(), err)
		}
	})
}

func TestTheJournalIsBoundedHoweverLongTheRun(t *testing.T) {
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	for name, ticks := range map[string]uint64{"playing": 1, "paused": 0} {
		r, before := booted(paused), heap()
		for range 4000 {
			r.Edit("push", make([]byte, 10_000))
			r.run(ticks)
			r.game.edits, r.game.grants = nil, nil
		}
		if grown := heap() - before; grown > 4<<20 {
			t.Errorf("%s: 40 MB of input left %d bytes", name, grown)
		}
		want(t, name+": the hash of the replay of what is left", replayed(r.file(), nil).hash(), r.hash())
	}
}

func TestTicksThatRunAgainSaySo(t *testing.T) {
	r := booted(paused)
	r.game.onTick = emitAt(5, 12)
	r.run(10)
	must(r.Seek(2, false))
	r.game.grants, r.heard.effects = nil, nil
	r.run(12)
	for _, grant := range r.game.grants[:len(r.game.grants)-2] {
		want(t, "again, for a recorded tick", grant.Again, true)
	}
	want(t, "again, for a new tick", r.game.grants[len(r.game.grants)-1].Again, false)
	want(t, "replayed", []bool{r.heard.effects[0].Replayed, r.heard.effects[1].Replayed}, []bool{true, false})
}

func TestNothingSeeksAcrossABarrier(t *testing.T) {
	r := booted(paused)
	r.run(5)
	r.Edit("barrier", []byte("x"))
	r.run(5)
	want(t, "the refusal", fault.Code(r.Seek(4, false)), contract.CodeRefused)
	want(t, "the replay's hash", replayed(r.file(), nil).hash(), r.hash())
}

func TestAReplayNamesTheFirstTickThatDiffers(t *testing.T) {
	r := booted(func(c *Config) { c.Paused, c.HashEveryTick = true, true })
	r.run(40)
	changed := newRig(func(c *Config) { c.End = 40 })
	changed.game.onTick = func(tick uint64, _ *contract.Outcome) {
		if tick == 17 {
			changed.game.tally.Get().Sum++
		}
	}
	must(changed.BootReplay(changed.game, r.file()))
	changed.drain(start)
	if _, err := changed.Outcome(); err == nil ||
		!strings.Contains(err.Error(), "first differs from its recording at tick 18") {
		t.Errorf("it ends with %v", err)
	}
}

func TestPublishedAssetsTravelWithTheWorld(t *testing.T) {
	publisher := func(r *rig) func(uint64, *contract.Outcome) {
		return func(tick uint64, _ *contract.Outcome) {
			if tick%10 == 5 {
				_, err := r.assets.Put("@level", []byte{byte(tick)}, true)
				must(err)
			}
		}
	}
	level := func(r *rig) []byte {
		data, _ := r.assets.Get("@level")
		return data
	}
	r := booted(paused)
	r.game.onTick = publisher(r)
	r.run(20)
	_, err := r.Snapshot("twenty")
	must(err)
	r.run(80)
	for tick, asset := range map[uint64][]byte{3: nil, 50: {45}, 100: {95}} {
		must(r.Seek(tick, false))
		want(t, "the asset after a seek", level(r), asset)
	}
	must(r.Seek(100, false))
	r.game.edits, r.heard.effects = nil, nil
	must(r.Restore("twenty"))
	want(t, "the asset after a restore", level(r), []byte{15})
	want(t, "what the game is told", r.game.edits, []string{"20:" + contract.EditRepublished})
	want(t, "presenters are told", bytes.Contains(r.heard.effects[0].Data, []byte("@level")), true)

	r.Edit("barrier", nil)
	want(t, "the asset in a replay from a barrier", level(replayed(r.file(), nil)), []byte{15})
}
