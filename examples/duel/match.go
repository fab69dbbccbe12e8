package main

import (
	"strconv"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Rules are the numbers to tune.
type Rules struct {
	Speed    float32 `og:"tunable,min=100,max=1200,default=520,unit=px/s" doc:"A skater's top speed."`
	Grip     float32 `og:"tunable,min=1,max=30,default=9,unit=1/s" doc:"How fast a skater gets to it."`
	Shot     float32 `og:"tunable,min=200,max=1500,default=1150,unit=px/s"`
	Friction float32 `og:"tunable,min=0,max=3,default=0.45,unit=1/s" doc:"Of the puck on the ice."`
	Goals    int32   `og:"tunable,min=1,max=20,default=5" doc:"To win."`
}

// Match is the score.
type Match struct {
	Score  [2]int32 // of the left side and the right
	Scorer int32    // the side that scored last
	Break  float32  // seconds until the puck comes back; 0 in play
}

// Disc is a round thing that slides on the ice.
type Disc struct {
	Velocity game.Vec2
	Radius   float32 `og:"min=1,default=30"`
}

// Skater is a player's disc. Even seats defend the left goal, and odd ones the right.
type Skater struct {
	Seat   int32
	Swing  float32 // seconds left in which a shot connects
	Rest   float32 // seconds until the next swing
	Absent bool    // nobody has the seat, or its player has dropped out
}

func (s *Skater) side() int32 { return s.Seat % 2 }

// Puck marks the puck.
type Puck struct {
	Side int32 `og:"default=-1" doc:"That touched it last."`
}

// The events.
type (
	// Shot is a swing that met the puck.
	Shot struct {
		Seat int32
		At   game.Vec2
	}
	// Bump is any other knock, at a speed.
	Bump struct {
		At    game.Vec2
		Speed float32
	}
	// Goal is a goal for a side.
	Goal struct {
		Side int32
		At   game.Vec2
		Wins bool
	}
)

// Restart is a one-shot that clears the score.
type Restart struct{}

const (
	swingTime = 0.15 // seconds
	restTime  = 0.45
	reach     = 22 // pixels beyond a skater's rim
	goalBreak = 1.2
	winBreak  = 4
)

// rules is the shared side of the game.
type rules struct {
	skate, shoot game.Action
	restarts     game.OneShots[Restart]
	tuning       world.Resource[Rules]
	match        world.Resource[Match]
	skaters      *world.Query3[game.Transform, Disc, Skater]
	pucks        *world.Query3[game.Transform, Disc, Puck]
	shots        game.Events[Shot]
	bumps        game.Events[Bump]
	goals        game.Events[Goal]
}

func declareRules(g *game.Game) *rules {
	r := &rules{
		skate: g.Vector("skate", game.Arrows(), game.WASD().For(1), game.LeftStick(), game.DPad()).OnScreen("Skate"),
		shoot: g.Button("shoot",
			game.Keys(input.Space), game.Keys(input.ShiftLeft).For(1), game.PadButtons(input.PadA)).OnScreen("Shoot"),
		restarts: game.OneShot[Restart](g),
		tuning:   game.Resource[Rules](g),
		match:    game.Resource[Match](g),
		skaters:  game.Query3[game.Transform, Disc, Skater](g),
		pucks:    game.Query3[game.Transform, Disc, Puck](g),
		shots:    game.Event[Shot](g),
		bumps:    game.Event[Bump](g),
		goals:    game.Event[Goal](g),
	}
	g.System("seat", r.seat)
	g.System("steer", r.steer)
	g.System("slide", r.slide)
	g.System("referee", r.referee)
	g.Facts(func(*game.Tick) any {
		_, at, _, _ := r.pucks.First()
		score := r.match.Read().Score
		return map[string]any{
			"left":    score[0],
			"right":   score[1],
			"skaters": r.skaters.Len(),
			"puckX":   at.Position.X,
			"puckY":   at.Position.Y,
		}
	})
	return r
}

// seat gives a skater to each player beyond the scene's two, for as long as they stay.
func (r *rules) seat(t *game.Tick) {
	for seat, player := range t.Players() {
		if player.Joined && seat >= 2 {
			rank := seat / 2 // within its side
			x := 150 + 40*float32(rank)
			y := 130*float32(rank%4) - 195
			if seat%2 == 0 {
				x = -x
			}
			t.Spawn(t.Named("p"+strconv.Itoa(seat)), game.At(x, y), Disc{}, Skater{Seat: int32(seat)})
		}
	}
	for e, row := range r.skaters.Rows() {
		_, _, skater := row.Get()
		player := t.Player(int(skater.Seat))
		skater.Absent = !player.Present || player.Away
		if !player.Present && skater.Seat >= 2 {
			t.Despawn(e)
		}
	}
}

func (r *rules) steer(t *game.Tick) {
	tuning := r.tuning.Read()
	_, puckAt, puckDisc, puck := r.pucks.First()
	for _, row := range r.skaters.Rows() {
		at, disc, skater := row.Get()
		seat := int(skater.Seat)
		wanted := r.skate.Of(seat).Vector(t).Scale(tuning.Speed)
		disc.Velocity = disc.Velocity.Lerp(wanted, min(tuning.Grip*t.Dt, 1))

		skater.Swing = max(skater.Swing-t.Dt, 0)
		skater.Rest = max(skater.Rest-t.Dt, 0)
		if r.shoot.Of(seat).Pressed(t) && skater.Rest == 0 {
			skater.Swing = swingTime
			skater.Rest = restTime
		}
		aim := puckAt.XY().Sub(at.XY())
		inReach := aim.Len() < disc.Radius+reach+puckDisc.Radius
		if skater.Swing > 0 && inReach && r.match.Read().Break == 0 {
			puckDisc.Velocity = aim.Normalize().Scale(tuning.Shot).AddScaled(disc.Velocity, 0.4)
			skater.Swing = 0
			puck.Side = skater.side()
			r.shots.Send(t, Shot{Seat: skater.Seat, At: puckAt.XY()})
		}
	}
}

// referee counts goals, and after each puts the puck on the side that let it in.
func (r *rules) referee(t *game.Tick) {
	match := r.match.Get()
	_, at, disc, puck := r.pucks.First()
	serve := func(x float32) {
		at.Teleport(game.V3(x, 0, 0))
		disc.Velocity = game.Vec2{}
		puck.Side = -1
		match.Break = 0
	}
	for range r.restarts.All(t) {
		match.Score = [2]int32{}
		serve(0)
	}
	switch x := at.Position.X; {
	case match.Break > t.Dt:
		match.Break -= t.Dt
	case match.Break > 0 && r.won():
		match.Score = [2]int32{}
		serve(0)
	case match.Break > 0:
		serve(float32(1-2*match.Scorer) * 160)
	case geom.Abs(x) > halfLength+disc.Radius:
		match.Scorer = 0
		if x < 0 {
			match.Scorer = 1
		}
		match.Score[match.Scorer]++
		match.Break = goalBreak
		if r.won() {
			match.Break = winBreak
		}
		r.goals.Send(t, Goal{Side: match.Scorer, At: at.XY(), Wins: r.won()})
	}
}

func (r *rules) won() bool {
	match := r.match.Read()
	return match.Score[match.Scorer] >= r.tuning.Read().Goals
}
