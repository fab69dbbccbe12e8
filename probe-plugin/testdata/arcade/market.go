package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/ui"
)

// Stall is a game that is all menus: a name, options, and ten days of trade.
type Stall struct {
	Screen          int32
	Name            game.Text
	Initials        int32
	Markup          float32 `og:"default=0.5"`
	Patience        float32
	Hard            bool
	Day, Stock, Tin int32
	Cart            bool
}

// The screens of a Stall.
const (
	titleScreen = iota
	nameScreen
	optionsScreen
	tradeScreen
)

func market(g *game.Game) {
	stall := game.Resource[Stall](g)
	ui.Use(g, ui.Options{}, func(t *game.Tick, f *ui.Frame) {
		s := stall.Get()
		switch s.Screen {
		case titleScreen:
			f.Dialog("title", "Market", func() { s.title(f) })
		case nameScreen:
			f.Dialog("name", "Your name", func() { s.name(t, f) })
		case optionsScreen:
			f.Dialog("options", "Options", func() { s.options(f) })
		case tradeScreen:
			f.Dialog("trade", "Trade", func() { s.trade(f) })
		}
	})
	g.Facts(func(*game.Tick) any {
		s := stall.Read()
		return map[string]any{"day": s.Day, "tin": s.Tin, "stock": s.Stock, "rich": s.Cart && s.Tin >= 40}
	})
}

func (s *Stall) title(f *ui.Frame) {
	if f.Button("new", "New game") {
		s.Screen, s.Day, s.Stock, s.Tin, s.Cart = nameScreen, 0, 0, 6, false
	}
	if f.Button("settings", "Options") {
		s.Screen = optionsScreen
	}
}

func (s *Stall) name(t *game.Tick, f *ui.Frame) {
	f.Field("who", "Name", &s.Name)
	name := s.Name.In(t)
	if f.Disabled(name == "").Button("begin", "Begin") {
		if planted("name") {
			s.Initials = int32(name[0]) + int32(name[1])
		}
		s.Screen = tradeScreen
	}
}

func (s *Stall) options(f *ui.Frame) {
	f.Slider("markup", "Markup", &s.Markup, 0, 1, 0.125)
	f.Toggle("hard", "Hard", &s.Hard)
	if f.Button("back", "Back") || f.Back() {
		if s.Hard && (s.Markup > 0 || planted("slider")) {
			s.Patience = s.Markup / (s.Markup * 2)
		}
		s.Screen = titleScreen
	}
}

func (s *Stall) trade(f *ui.Frame) {
	if f.Disabled(s.Tin < 2 || s.Stock >= 9).Button("stock", "Buy stock") {
		s.Tin -= 2
		s.Stock++
	}
	if f.Disabled(s.Cart || s.Tin < 20).Button("cart", "Buy a cart") {
		s.Tin -= 20
		s.Cart = true
	}
	if f.Button("day", "Open for the day") {
		s.Tin += 4 * s.Stock
		s.Stock = 0
		s.Day++
		if planted("rent") && s.Cart && s.Day%7 == 0 {
			s.Tin -= 5
		}
	}
	if s.Day > 10 || f.Back() {
		s.Screen = titleScreen
	}
}
