package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// The rink, in pixels from its centre. assets/rink.toml draws it.
const (
	halfLength = 560
	halfWidth  = 270
	corner     = 110
	halfMouth  = 95 // of a goal
	goalDepth  = 50
)

const (
	substeps  = 3    // so that the fastest puck moves less than its radius in one
	puckLimit = 1600 // pixels a second
	audible   = 90   // the least speed of a bump
)

func (r *rules) slide(t *game.Tick) {
	dt := t.Dt / substeps
	_, puckAt, puckDisc, puck := r.pucks.First()
	bounce := float32(0.9)
	if geom.Abs(puckAt.Position.X) > halfLength || r.match.Read().Break > 0 {
		bounce = 0.05 // off the net
	}
	for range substeps {
		puckAt.Move(puckDisc.Velocity.Scale(dt))
		for e, row := range r.skaters.Rows() {
			at, disc, skater := row.Get()
			at.Move(disc.Velocity.Scale(dt))
			for other, row := range r.skaters.Rows() {
				if other < e {
					r.collide(t, at, disc, row.A, row.B, 0.5)
				}
			}
			if r.collide(t, at, disc, puckAt, puckDisc, 0.9) {
				puck.Side = skater.side()
			}
			r.keepIn(t, at, disc, boards(at.XY(), disc.Radius), 0)
		}
		r.keepIn(t, puckAt, puckDisc, boardsOrGoal(puckAt.XY(), puckDisc.Radius), bounce)
	}
	damping := max(1-r.tuning.Read().Friction*t.Dt, 0)
	speed := min(puckDisc.Velocity.Len()*damping, puckLimit)
	puckDisc.Velocity = puckDisc.Velocity.Normalize().Scale(speed)
}

// collide parts two discs if they touch; the second takes a share of the knock.
func (r *rules) collide(t *game.Tick, aAt *game.Transform, a *Disc, bAt *game.Transform, b *Disc, share float32) bool {
	between := bAt.XY().Sub(aAt.XY())
	depth := a.Radius + b.Radius - between.Len()
	normal := between.Normalize()
	if depth <= 0 {
		return false
	}
	aAt.Move(normal.Scale(-depth * (1 - share)))
	bAt.Move(normal.Scale(depth * share))
	closing := max(a.Velocity.Sub(b.Velocity).Dot(normal), 0)
	const bounce = 1.7
	a.Velocity = a.Velocity.AddScaled(normal, -closing*bounce*(1-share))
	b.Velocity = b.Velocity.AddScaled(normal, closing*bounce*share)
	if closing > audible {
		r.bumps.Send(t, Bump{At: aAt.XY().AddScaled(normal, a.Radius), Speed: closing})
	}
	return true
}

// keepIn moves a disc to the nearest place allowed, and bounces it.
func (r *rules) keepIn(t *game.Tick, at *game.Transform, d *Disc, allowed game.Vec2, bounce float32) {
	inwards := allowed.Sub(at.XY()).Normalize()
	closing := max(-d.Velocity.Dot(inwards), 0)
	at.SetXY(allowed)
	d.Velocity = d.Velocity.AddScaled(inwards, closing*(1+bounce))
	if closing*bounce > audible {
		r.bumps.Send(t, Bump{At: allowed.AddScaled(inwards, -d.Radius), Speed: closing})
	}
}

// boards returns the nearest place to p at which a disc is on the rink.
func boards(p game.Vec2, radius float32) game.Vec2 {
	// The rink is every point within a corner's radius of a smaller rectangle.
	core := game.V2(
		geom.Clamp(p.X, corner-halfLength, halfLength-corner),
		geom.Clamp(p.Y, corner-halfWidth, halfWidth-corner),
	)
	if out := p.Sub(core); out.Len() > corner-radius {
		return core.AddScaled(out.Normalize(), corner-radius)
	}
	return p
}

// boardsOrGoal is boards for the puck, which may also be in a goal or against a post.
func boardsOrGoal(p game.Vec2, radius float32) game.Vec2 {
	if geom.Abs(p.Y) >= halfMouth {
		return boards(p, radius)
	}
	post := game.V2(geom.Sign(p.X)*max(geom.Abs(p.X), halfLength), geom.Sign(p.Y)*halfMouth)
	if p.Y != 0 && p.Dist(post) < radius {
		p = post.AddScaled(p.Sub(post).Normalize(), radius)
	}
	back := halfLength + goalDepth - radius
	return game.V2(geom.Clamp(p.X, -back, back), p.Y)
}
