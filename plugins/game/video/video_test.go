package video

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/internal/asset/videofile"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
)

// No ffmpeg and no real video are needed: the simulation reads only the sidecar.
func TestTimeFollowsTheTicks(t *testing.T) {
	info := Info{Width: 8, Height: 8, Rate: [2]int{30, 1}, Frames: 15}
	var m *Module
	var once, loop, bare game.Entity
	var ended []uint64
	run := gametest.New(t, func(g *game.Game) {
		m = Use(g)
		file := game.Asset[File](g, "a.mp4")
		g.Start(func(t *game.Tick) {
			once = t.Spawn(Video{File: file})
			loop = t.SpawnLocal(Video{File: file, Loop: true, Speed: 2})
			bare = t.Spawn(New(t, "bare.mp4"))
		})
		g.Late("watch", func(t *game.Tick) {
			for range m.Ended.All() {
				ended = append(ended, t.Tick())
			}
		})
	}, gametest.Options{
		Assets: fstest.MapFS{"a.mp4": {}, "a.mp4.toml": {Data: videofile.Sidecar(info)}, "bare.mp4": {}},
	})
	if !strings.Contains(run.Log(), "bare.mp4: video-no-sidecar") {
		t.Errorf("before the first tick the log is %q", run.Log())
	}
	after := func(ticks, wantOnce, wantLoop int, then func(*game.Tick)) {
		t.Helper()
		run.Step(ticks)
		run.Do(func(tick *game.Tick) {
			frame := func(e game.Entity) int { return info.FrameAt(game.Read[Video](tick, e).Time, false) }
			if frame(once) != wantOnce || frame(loop) != wantLoop {
				t.Errorf("at tick %d the frames are %d and %d, want %d and %d",
					tick.Tick(), frame(once), frame(loop), wantOnce, wantLoop)
			}
			then(tick)
		})
	}
	after(10, 5, 10, func(t *game.Tick) { m.Pause(t, once) })
	after(10, 5, 5, func(t *game.Tick) { m.Seek(t, once, 0.4); m.Play(t, once) })
	after(20, 14, 10, func(t *game.Tick) { m.Play(t, once) })
	after(4, 2, 14, func(t *game.Tick) { t.Pause(true) })
	after(9, 2, 14, func(tick *game.Tick) {
		got := game.Read[Video](tick, bare).Time
		if got < 0.73 || strings.Count(run.Log(), "bare.mp4: video-no-sidecar") != 1 {
			t.Errorf("with no sidecar, the time is %v and the log %q", got, run.Log())
		}
	})
	run.Do(func(tick *game.Tick) {
		m.Seek(tick, once, 99)
		if game.Read[Video](tick, once).Time != 0.5 {
			t.Errorf("a seek past the end goes to %v", game.Read[Video](tick, once).Time)
		}
	})
	if !slices.Equal(ended, []uint64{26}) {
		t.Errorf("it ended at %v", ended)
	}
}
