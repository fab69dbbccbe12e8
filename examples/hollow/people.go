package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/nav"
)

// Talker is a person or a thing that the hero can use. What happens then is up to its node of the story.
type Talker struct {
	Node  game.Text
	Verb  game.Text
	Range float32 `og:"min=0,default=1.6,unit=tiles"`
}

// Roamer strolls about near its home, whenever it has nowhere else to go.
type Roamer struct {
	Range float32 `og:"min=0,default=2,unit=tiles"`
	Home  game.Vec2
	Rest  game.Timer
}

var south = game.V2(0, -1)

func (h *hollow) addPeople(g *game.Game) {
	roamers := game.Query2[Roamer, nav.Agent](g)
	people := game.Query3[game.Transform, nav.Agent, Talker](g, game.ReadOnly())

	g.System("roam", func(t *game.Tick) {
		for roamer, agent := range roamers.All() {
			switch {
			case agent.Status == nav.Walking || agent.Follow != 0:
			case !roamer.Rest.Running():
				roamer.Rest = game.After(float64(t.Rand().Range(1, 4)))
			case roamer.Rest.Tick(t):
				agent.GoTo(roamer.Home.AddScaled(t.Rand().Direction(), roamer.Range))
			}
		}
	})
	g.System("people", func(t *game.Tick) {
		_, hero, _ := h.heroes.First()
		for e, row := range people.Rows() {
			at, agent, _ := row.Get()
			switch toHero := hero.XY().Sub(at.XY()); {
			case agent.Status == nav.Walking:
				h.pose(t, e, agent.Velocity.XY(), true)
			case toHero.Len() < 3:
				h.pose(t, e, toHero, false)
			default:
				h.pose(t, e, south, false)
			}
		}
	})
	g.System("use", func(t *game.Tick) {
		if !h.use.Pressed(t) {
			return
		}
		if e, talker := h.nearestTalker(); talker != nil {
			h.quest.Get().Speaker = e
			h.talk.Start(t, script, talker.Node.In(t))
		}
	})
}

// nearestTalker returns the one that the hero would use, or nil.
func (h *hollow) nearestTalker() (nearest game.Entity, talker *Talker) {
	_, hero, _ := h.heroes.First()
	var least float32
	for e, row := range h.talkers.Rows() {
		at, candidate := row.Get()
		if distance := at.XY().Dist(hero.XY()); distance < candidate.Range && (talker == nil || distance < least) {
			nearest, talker, least = e, candidate, distance
		}
	}
	return nearest, talker
}
