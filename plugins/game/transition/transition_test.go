package transition_test

import (
	"fmt"
	"image"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/internal/render/raster"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/game/transition"
)

// stage is a game with a white scene and a red one, on a surface of 100x20.
type stage struct {
	*gametest.Run
	module  *transition.Module
	builder *render.Builder
	covered int
}

func newStage(t *testing.T, style transition.Style) *stage {
	wall := func(color string) *fstest.MapFile {
		return &fstest.MapFile{
			Data: []byte("[entities.wall]\nog.Transform = {}\nog.Sprite = { size = [200.0, 200.0], color = '" +
				color + "' }"),
		}
	}
	files := fstest.MapFS{"white.toml": wall("#ffffff"), "red.toml": wall("#ff0000")}
	s := &stage{builder: render.NewBuilder(render.Options{Assets: asset.NewStore(files), Surface: image.Pt(100, 20)})}
	s.Run = gametest.New(t, func(g *game.Game) {
		s.module = transition.Use(g)
		g.Start(func(t *game.Tick) {
			t.LoadScene("white.toml")
			t.Pause(true)
		})
		g.System("leave", func(t *game.Tick) {
			if t.Scene() == "white.toml" {
				s.module.To(t, "red.toml", style)
			}
			for range s.module.Covered.All() {
				s.covered++
			}
		}, game.WhilePaused())
	}, gametest.Options{Assets: files, Settings: plugins.Settings{Width: 100, Height: 20}})
	return s
}

// row is the colours at the left, the middle and the right.
func (s *stage) row() string {
	img := raster.Paint(s.builder.Build(render.Request{View: s.World.View()}))
	var colors []string
	for _, x := range []int{10, 55, 90} {
		c := img.RGBAAt(x, 10)
		colors = append(colors, fmt.Sprintf("%x%x%x", c.R>>5, c.G>>5, c.B>>5))
	}
	return strings.Join(colors, " ")
}

func TestEachKindCoversLoadsAndUncovers(t *testing.T) {
	for name, c := range map[string]struct {
		style      transition.Style
		out, again string // at ticks 12 and 48 of 60, with each part of a colour from 0 to 7
	}{
		"fade": {transition.Fade(1), "444 444 444", "400 400 400"},
		"wipe": {transition.Wipe(1), "000 777 777", "700 700 000"},
		"iris": {transition.Iris(1), "000 777 000", "000 700 000"},
	} {
		s := newStage(t, c.style)
		for _, moment := range []struct {
			ticks int
			want  string
		}{{12, c.out}, {18, "000 000 000"}, {18, c.again}, {12, "700 700 700"}} {
			s.Step(moment.ticks)
			if got := s.row(); got != moment.want {
				t.Errorf("%s at tick %d shows %s, want %s", name, s.World.Tick(), got, moment.want)
			}
		}
		if s.covered != 1 || s.module.Running() {
			t.Errorf("%s: %d events, and running is %v", name, s.covered, s.module.Running())
		}
	}
}

func TestDescribeAndPickSeeWhatAWipeHides(t *testing.T) {
	s := newStage(t, transition.Wipe(1))
	s.Step(15)
	view := s.World.View()
	d := s.builder.Describe(view)
	if d.Transition == nil || *d.Transition != (render.DescribedTransition{Kind: "wipe", Cover: 0.5}) ||
		d.Entities[0].Box.X != 50 {
		t.Errorf("described %+v and %+v", d.Transition, d.Entities)
	}
	if s.builder.Pick(view, 40, 10) != nil || s.builder.Pick(view, 60, 10) == nil {
		t.Error("pick does not stop at the wipe's edge")
	}
}
