// Package game is the SDK in which games are written. This is a whole one:
//
//	type Ball struct {
//		Velocity game.Vec2
//		Bounce   float32 `og:"tunable,min=0,max=1,default=0.8"`
//	}
//
//	func main() {
//		game.Main(func(g *game.Game) {
//			balls := game.Query2[game.Transform, Ball](g)
//			g.Start(func(t *game.Tick) {
//				t.Spawn(game.At(0, 300), game.Circle(20, game.Hex(0xffcc00)), Ball{})
//			})
//			g.System("fall", func(t *game.Tick) {
//				for at, ball := range balls.All() {
//					ball.Velocity.Y -= 980 * t.Dt
//					at.Move(ball.Velocity.Scale(t.Dt))
//				}
//			})
//		})
//	}
//
// The function given to [Main] only declares things: types, queries, actions and systems. All state
// lives in the world, in components, resources and events, never in Go variables. That is what lets
// the engine hash, replay, rewind, roll back and reload a game that knows nothing of any of them.
//
// A tick has three phases. Input turns this machine's devices into a record of actions. Step, where
// [Game.System] runs, advances the shared world from every player's record. Late does what only this
// player sees, such as the camera. Within a phase, systems run in the order written.
//
// Everything here runs on one goroutine. docs/games.md is the manual.
package game
