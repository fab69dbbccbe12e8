package game

// inspect declares the calls and edits through which tools look into the game.
func (g *Game) inspect() {}
