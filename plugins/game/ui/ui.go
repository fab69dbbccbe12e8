package ui

import (
	"cmp"
	"errors"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/controls"
	"github.com/ogkernel/ogkernel/plugins/game/internal/targets"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Options choose a UI's look and languages. The zero value is the default theme
// and no string tables.
type Options struct {
	// Theme is the path of a TOML file of styles, laid over the default ones.
	Theme string
	// Languages are tags such as "en" and "pt-BR", each with its table at
	// strings/<tag>.toml. The first is for players whose locale matches none.
	Languages []string
}

// module connects a Frame to the SDK.
type module struct {
	state world.Resource[state]
	shown world.Resource[drawn.UI]
	theme asset.ID

	frame   *Frame
	version uint64 // of the assets, when the frame's fonts were read
	events  []input.Event
}

// Use gives a game its interface. Build declares all of it, at the end of the
// late phase of every tick, paused or not. A faulty theme or string table stops
// the game from starting; one that breaks while it runs is a warning.
func Use(g *game.Game, o Options, build func(t *game.Tick, f *Frame)) {
	m := game.Module(g, func(g *game.Game) *module { return new(module) })
	if m.frame != nil {
		g.Refuse(fault.New("ui-twice", "ui.Use is called twice").Fix("declare the whole interface in one function"))
		return
	}
	m.state = game.LocalResource[state](g)
	m.shown = game.LocalResource[drawn.UI](g)
	m.frame = newFrame(g.Assets(), func(err error) { m.frame.tick.Warn(err) })
	m.frame.game = g
	m.frame.actions = game.Module[controls.Actions](g, nil) // every game has one
	m.frame.targets = game.Module(g, targets.New)
	if o.Theme != "" {
		m.theme = g.Assets().Register(o.Theme)
	}
	var err error
	m.frame.words, err = newTranslator(g.Assets(), o.Languages)
	g.Refuse(err)
	game.BootData(g, "og.ui", func(plugins.Settings) (struct{}, error) {
		theme, err := m.load()
		for _, list := range theme.fonts {
			err = errors.Join(err, m.frame.fonts.Check(list))
		}
		return struct{}{}, err
	}, func(*game.Tick, struct{}) error { return nil })

	g.Input("og.ui.gate", m.gate, game.First())
	g.Late("og.ui", func(t *game.Tick) { m.run(t, build) }, game.Last(), game.AtLoad())
	game.Serve(g, inspect.CallUI.Name, inspect.CallUI.Doc,
		func(t *game.Tick, _ struct{}) (inspect.UIDump, error) {
			return inspect.UIDump{Kind: "ui", Tick: t.Tick(), Elements: m.shown.Read().Tree(t)}, nil
		})
}

// load reads whatever files have changed. The theme is usable despite an error.
func (m *module) load() (*theme, error) {
	f := m.frame
	if version := f.assets.Version(); f.fonts == nil || version != m.version {
		m.version = version
		f.fonts = font.NewLibrary(f.assets.FS(), f.warn)
	}
	var own *theme
	var err error
	if m.theme != 0 {
		own, err = themes.Get(f.assets, m.theme)
	}
	return cmp.Or(own, defaultTheme()), errors.Join(err, f.words.load(f.assets))
}

// gate keeps from the game's actions what is meant for the UI that the player sees.
func (m *module) gate(t *game.Tick) {
	s := m.state.Read()
	elements := s.Elements.Items(t)
	if e := s.holder(elements); e != nil {
		f := m.frame
		f.scratch = f.scratch[:0]
		for _, part := range [...]string{"the ", kinds[e.Kind].name, ` "`, e.ID.In(t), `" has the input`} {
			f.scratch = append(f.scratch, part...)
		}
		t.GateInput(f.since(0))
	}
	taken := hit(elements, t.Devices().Pointers[0].Position) != nil ||
		slices.ContainsFunc(s.Touches[:], func(touch touch) bool { return touch.Taken })
	for event := range t.DeviceEvents() {
		pressed := event.Kind == input.KindPointer && event.Action == input.Down
		if pressed && hit(elements, geom.V2(event.X, event.Y)) != nil {
			taken = true
		}
	}
	if taken {
		t.TakePointer()
	}
}

func (m *module) run(t *game.Tick, build func(*game.Tick, *Frame)) {
	theme, err := m.load()
	t.Warn(err)
	m.events = m.events[:0]
	for event := range t.DeviceEvents() {
		if t.Phase() != game.PhaseEdit { // between ticks, they are the next tick's
			m.events = append(m.events, event)
		}
	}
	f := m.frame
	f.tick = t
	f.devices = t.Devices()
	f.setLanguage(f.words.match(t.Locale()))
	f.begin(t.World, m.state.Get(), theme, t.Surface().Size(), t.RealDt, m.events)
	build(t, f)
	f.finish(m.shown.Get())
	if f.copied != "" {
		t.Emit(drawn.EffectClipboard, []byte(f.copied))
	}
}
