package main

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/answers"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

type overview struct {
	Tick, First, Last uint64
	Ended, Paused     bool
	AssetChanges      int
	Failure           []*fault.Error
}

// overview leaves out whether the game is paused.
func (p project) overview() overview {
	o := do[overview](p, p.game, "overview", "{}")
	o.Paused = false
	return o
}

// jumps returns the ticks of the jumps so far, and of all on the time line.
func (p project) jumps() string {
	timeline := do[struct {
		Events []uint64
		Recent []protocol.Event
	}](p, p.game, "timeline", "{}")
	var past []uint64
	for _, event := range timeline.Recent {
		if event.Name == "Jumped" {
			past = append(past, event.Tick)
		}
	}
	return fmt.Sprint(past, timeline.Events)
}

// playARun has the player walk right for a second from tick 30, and jump at ticks 30 and 150.
func (p project) playARun() {
	p.call("scene.play", `{"paused": true}`)
	p.call("commands", `{"script": "0.5:key_down:ArrowRight; 0.5:key_down:Space; 0.6:key_up:Space;`+
		` 1.5:key_up:ArrowRight; 2.5:key_down:Space"}`)
	p.call("advance", `{"steps": 180}`)
}

func (p project) walked(route answers.Route, want float64) {
	p.Helper()
	if got := float64(route[len(route)-1].Position[0] - route[0].Position[0]); math.Abs(got-want) > 0.01 {
		p.Errorf("the player went %g m, want %g", got, want)
	}
}

func TestAnEditInThePastPlaysTheInputsAgain(t *testing.T) {
	t.Parallel()
	p := editWorkshop(t)
	p.playARun()
	p.call("seek", `{"tick": 29}`)
	p.is("the jumps before the first", p.jumps(), "[] [30 150]")
	for range 2 {
		p.call("advance", `{"steps": 2}`)
		p.is("the jumps after stepping over it", p.jumps(), "[30] [30 150]")
		p.call("seek", `{"tick": 29}`)
	}
	mentions(t, p.refusal("amend", `{"path": "player.Hero.speed", "value": 99, "trace": "player"}`), "from 0 to 20")

	amended := do[struct{ Before, After answers.Route }](p, p.game, "amend",
		`{"path": "player.Hero.speed", "value": 2, "trace": "player"}`)
	p.walked(amended.Before, 6)
	p.walked(amended.After, 2)
	p.call("amend", `{"path": "player.Hero.jump", "value": 30}`)
	p.is("the jumps, now that it is still in the air for the second", p.jumps(), "[] [30]")

	p.is("the changes", len(do[[]answers.Change](p, p.game, "scene.changes", "{}")), 2)
	p.call("scene.keep", `{"name": "player.Hero.speed"}`)
	p.call("scene.save", "{}")
	p.kernel.Until("the save is seen", func() bool { return p.overview().AssetChanges > 0 })
	p.is("the time line after a save", p.overview(), overview{Tick: 29, Last: 180, AssetChanges: 1})
	mentions(t, p.refusal("scene.edit", `{"edits": [{"op": "remove", "id": "floor"}]}`), "being played")

	p.call("scene.open", "{}")
	p.is("what play left", do[[]answers.Change](p, p.game, "scene.changes", "{}")[0].Name, "player.Hero.jump")
	p.call("scene.drop", `{"name": "player.Hero.jump"}`)
	p.is("the hero", p.get("player.Hero"), `{"speed":2,"jump":9,"lives":3}`)
	p.call("scene.play", `{"at": [2, 5], "paused": true}`)
	p.is("where play starts", p.get("player.og.Transform.position"), "[2,5,0]")
	p.is("the changes", len(do[[]answers.Change](p, p.game, "scene.changes", "{}")), 0)
}

func TestASweepPlaysTheInputsAndKeepsTheFuture(t *testing.T) {
	t.Parallel()
	p := project{T: t, game: startDrawn(t, borrow(t, workshop))}
	p.playARun()
	end := p.get("player.og.Transform.position")
	p.call("seek", `{"tick": 0}`)
	sweep := do[answers.Sweep](p, p.game, "sweep",
		`{"id": "Rules", "parameter": "wind", "values": [0, 1], "steps": 120,
		"trace": "player", "width": 8, "height": 8}`)
	p.walked(sweep.Frames[0].Route, 6)
	p.walked(sweep.Frames[1].Route, 6+2)
	p.call("seek", `{"tick": 180}`)
	p.is("the future", p.get("player.og.Transform.position"), end)
}

func TestARouteIsInTheWorld(t *testing.T) {
	t.Parallel()
	p := editWorkshop(t)
	p.edit(`{"op": "add", "name": "hat", "parent": "player", "components": {"og.Transform": {"position": [1, 1]}}}`)
	p.playARun()
	p.call("seek", `{"tick": 0}`)
	route := do[struct{ After answers.Route }](p, p.game, "amend",
		`{"path": "player.Hero.speed", "value": 2, "trace": "hat"}`).After
	p.is("where the hat starts", route[0].Position, [3]float32{-3, 1.6, 0})
	p.walked(route, 2)
}

func TestSavingTunedValuesKeepsTheTimeline(t *testing.T) {
	t.Parallel()
	p := project{T: t, manifest: borrow(t, workshop)}
	p.game = start(t, p.manifest, "--no-render", "--watch")
	p.call("advance", `{"steps": 10}`)
	p.call("set", `{"path": "player.Hero.speed", "value": 3}`)
	p.call("advance", `{"steps": 10}`)
	p.call("seek", `{"tick": 15}`)
	p.call("saveScene", `{"write": true}`)
	for p.overview().AssetChanges == 0 {
		time.Sleep(10 * time.Millisecond)
	}
	p.is("the time line", p.overview(), overview{Tick: 15, Last: 20, AssetChanges: 1})

	writeFile(t, p.path("level.toml"), strings.Replace(p.read("level.toml"), "speed = 3.0", "speed = 4.0", 1))
	for p.overview().AssetChanges == 1 {
		time.Sleep(10 * time.Millisecond)
	}
	p.is("a person's later edit", p.get("player.Hero.speed"), "4")
}

func TestAGameWithNoSceneCanBePlayedAgain(t *testing.T) {
	t.Parallel()
	p := editWorkshop(t, "--set", `game.scene=""`)
	p.is("the error", p.status().Errors[0].Code, "scene-none")
	p.call("scene.play", `{"paused": true}`)
	p.is("editing", p.status().Editing, false)
}

func TestTheEditorOutlivesAPanicAndAQuit(t *testing.T) {
	t.Parallel()
	p := editWorkshop(t)
	p.playARun()
	p.call("set", `{"path": "player.Hero.lives", "value": -1}`)
	mentions(t, p.refusal("advance", `{"steps": 5}`), "beyond dead")
	failure := p.overview().Failure[0]
	p.is("where it panicked", filepath.Base(failure.File), "main.go")
	p.call("seek", `{"tick": 100}`)
	p.call("amend", `{"path": "player.Hero.speed", "value": 1}`)
	p.call("seek", `{"tick": 180}`)
	p.call("amend", `{"path": "player.Hero.lives", "value": 1}`)

	p.call("input", `{"event": {"kind": "key", "key": "KeyQ", "action": "press"}}`)
	p.call("advance", `{"steps": 5}`)
	p.is("the end", p.overview(), overview{Tick: 181, Last: 181, Ended: true})
	p.call("scene.play", `{"paused": true}`)
	p.call("advance", `{"steps": 200}`)
	p.is("the next play", p.overview(), overview{Tick: 200, Last: 200})
}
