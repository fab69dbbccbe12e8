package manifest

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

const sample = `[game]
name = "sky héros"
seed = 9

[plugins.game]
command = "bin/sky"

[plugins.render]
config = { vsync = true, window = { x = 1 } }

[plugins.heatmap]
command = "node"
args = ["tools/heatmap.js"]

[platform.windows.plugins.audio]
command = "audio-wasapi"

[platform.linux.game]
seed = 10
[platform.linux-arm64.game]
seed = 11
`

func load(t *testing.T, text, platform string, sets ...string) *Manifest {
	t.Helper()
	var overrides []Override
	for _, set := range sets {
		key, value, _ := strings.Cut(set, "=")
		overrides = append(overrides, Override{"--set", key, value})
	}
	m, err := Parse("game.toml", []byte(text), platform, overrides)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func slotsOf(m *Manifest) (slots []string) {
	for _, s := range m.Slots() {
		slots = append(slots, fmt.Sprintf("%s=%s%s,%v",
			s.Name, s.Command, strings.TrimPrefix(s.Build, m.Dir), s.Required))
	}
	return slots
}

func TestLayers(t *testing.T) {
	windowsEditor := "\ufeff" + strings.ReplaceAll(sample, "\n", " \r\n")
	for _, c := range []struct {
		text, platform string
		sets           []string
		seed           uint64
		slots          string
	}{
		{"[game]", "linux-amd64", nil, 1, "game=,true audio=audio-sdl,false render=render-gl,true"},
		{
			"[game]", "linux-amd64", []string{"run.profile=ci", "plugins.net.config.mode=x"}, 1,
			"game=,true audio=audio-sdl,false net=net-plugin,true render=render-gl,false",
		},
		{"[run]\nprofile = 'server'", "darwin-arm64", nil, 1, "game=,true"},
		{
			sample, "linux-amd64", nil, 10,
			"game=bin/sky,true audio=audio-sdl,false heatmap=node,true render=render-gl,true",
		},
		{
			sample, "linux-arm64", []string{"plugins.render.enabled=false"}, 11,
			"game=bin/sky,true audio=audio-sdl,false heatmap=node,true",
		},
		{
			windowsEditor, "windows-amd64", []string{"game.seed=3"}, 3,
			"game=bin/sky,true audio=audio-wasapi,true heatmap=node,true render=render-gl,true",
		},
	} {
		m := load(t, c.text, c.platform, c.sets...)
		if got := strings.Join(slotsOf(m), " "); got != c.slots || m.Game.Seed != c.seed {
			t.Errorf("%s %v: seed %d and %s, want %d and %s", c.platform, c.sets, m.Game.Seed, got, c.seed, c.slots)
		}
		if m.Game.Assets != filepath.Join(m.Dir, "assets") {
			t.Errorf("the assets are in %s", m.Game.Assets)
		}
	}
}

func TestAllErrorsComeAtOnce(t *testing.T) {
	_, err := Parse("game.toml", []byte(`[game]
tick_rat = 30
seed = "one"
size = "big"
lanes = 99
[plugins.rendr]
required = false
[platform.windws.game]
[platform.windows.game]
nme = "x"
`), "linux-amd64", []Override{{"--set run.tiks", "run.tiks", "5"}, {"--set a b", "a b", "1"}})
	var got []string
	for _, e := range fault.List(err) {
		got = append(got, fmt.Sprintf("%s:%d %s", e.File, e.Line, e.Hint))
	}
	for _, want := range []string{
		"game.toml:2 did you mean tick_rate?", "game.toml:3 write a whole number", "game.toml:4 ", "game.toml:5 use 0 to 32",
		`game.toml:6 add command = "PROGRAM" or build = "FOLDER"; or did you mean render?`, "game.toml:8 did you mean windows?",
		"game.toml:10 did you mean name?", "--set run.tiks:0 did you mean ticks?", "--set a b:0 ",
	} {
		if !slices.ContainsFunc(got, func(line string) bool { return strings.HasPrefix(line, want) }) {
			t.Errorf("no %q among\n%s", want, strings.Join(got, "\n"))
		}
	}
}

func TestConfigMergesAndFollowsTheSchema(t *testing.T) {
	m := load(t, sample, "linux-amd64", "plugins.render.config.window.y=2", "plugins.render.config.title=007")
	config, err := m.ConfigFor(m.Plugins["render"], []contract.ConfigKey{
		{Name: "vsync", Type: "boolean"}, {Name: "window.x", Type: "number"}, {
			Name: "window.y", Type: "integer",
		}, {Name: "title", Type: "string"},
	})
	if want := `{"title":"007","vsync":true,"window":{"x":1,"y":2}}`; err != nil || string(config) != want {
		t.Errorf("the config is %s (%v), want %s", config, err, want)
	}
	if _, err := m.ConfigFor(m.Plugins["render"], nil); !strings.Contains(err.Error(),
		"game.toml:9: manifest-unknown-key") {
		t.Errorf("an unknown key gives %v", err)
	}
}

func TestAnyTextSurvivesAFlag(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringN(1, 40, -1).Draw(t, "text")
		m, err := Parse("game.toml", nil, "linux-amd64", []Override{{"--locale", "run.locale", Quote(text)}})
		if err != nil || m.Run.Locale != text {
			t.Fatalf("%q came out as %+v, %v", text, m, err)
		}
	})
}

func FuzzManifest(f *testing.F) {
	f.Add(sample, "plugins.x.config.y", "[1]")
	f.Add("plugins = 3\nplatform = [1]", "plugins.game", "{}")
	f.Fuzz(func(t *testing.T, text, key, value string) {
		m, err := Parse("game.toml", []byte(text), "linux-amd64", []Override{{"--set", key, value}})
		for _, e := range fault.List(err) {
			if e.Code == "error" || e.File == "" {
				t.Fatalf("a fault without a code or a place: %v", e)
			}
		}
		if err == nil && (m.Game.TickRate < 1 || m.Slots()[0] == nil) {
			t.Fatalf("accepted %+v", m)
		}
	})
}
