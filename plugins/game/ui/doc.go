// Package ui gives a game menus and a HUD.
//
// The game declares its whole interface on every tick, from its own state, and a
// control answers with what the player did to it:
//
//	ui.Use(g, ui.Options{}, func(t *game.Tick, f *ui.Frame) {
//		f.With("top-left").Labelf("Score %d", score.Get().Points)
//		if t.Paused() {
//			f.Dialog("pause", "Paused", func() {
//				if f.Button("resume", "Resume") || f.Back() {
//					t.Pause(false)
//				}
//			})
//		}
//	})
//
// Layout and looks come from a TOML theme. The mouse, touches, keys and pads all
// work every control. What the UI remembers (focus, scrolling, the caret) is in
// the world's local partition, so it is in snapshots and replays, and never
// reaches other players.
package ui
