package nav

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/navigation"
)

// Status is what an [Agent] is doing.
type Status uint8

// The statuses.
const (
	Idle    Status = iota // it has nowhere to go
	Walking               // it is on its way
	Arrived               // it is at its target, or against the crowd that is
	Blocked               // it is as near as it can get, and goes on when a way opens
)

// EnumNames spells the values for scenes and dumps.
func (Status) EnumNames() []string { return []string{"idle", "walking", "arrived", "blocked"} }

// Agent is the component og.NavAgent: something that finds its own way over a grid or a mesh, and keeps clear of the
// other agents. Its entity is shared, and has no parent.
type Agent struct {
	_      struct{}    `og:"name=og.NavAgent"`
	Radius float32     `og:"min=0,default=0.4"`
	Speed  float32     `og:"tunable,min=0,default=3" doc:"Units a second."`
	Ramp   float32     `og:"tunable,min=0,default=0.15,unit=s" doc:"The time in which it gets up to speed."`
	Reach  float32     `og:"min=0" doc:"It stops this far from its target."`
	On     game.Entity `doc:"Its grid or mesh. Without one it takes that which suits it."`
	Flow   bool        `doc:"On a grid, it reads the flow field that all with its target share."`
	Manual bool        `doc:"The game moves it, and the other agents keep clear."`

	Status Status
	Target game.Vec3
	Follow game.Entity `doc:"While this is set, its place is the target."`

	// What the last step found.
	Velocity  game.Vec3
	Remaining float32     `doc:"The length of its way from here."`
	Link      game.Entity `doc:"The link that it is crossing."`

	route   game.List[navigation.Waypoint] // what is left of it
	plan    plan
	heading game.Vec2 // the velocity that it would have alone
	left    game.Vec3 // where the last step found it, or where it entered its link
	crossed float32   // how far it has come along its link
	stalled float32   // seconds, more or less, for which it has made no headway
}

// plan is what a route was made for.
type plan struct {
	Target  game.Vec3
	Stamp   uint64  // of the ground, and of the agent's size
	Age     float32 // seconds
	Reaches bool    // it ends at the target
}

// GoTo sends the agent to a point of a grid.
func (a *Agent) GoTo(target game.Vec2) { a.GoTo3(target.Vec3(0)) }

// GoTo3 sends the agent to a point of a mesh. Asking again for the same target changes nothing.
func (a *Agent) GoTo3(target game.Vec3) {
	if a.Status == Idle || a.Target != target {
		a.Status = Walking
	}
	a.Target, a.Follow = target, 0
}

// Chase has the agent go to an entity, and after it whenever it moves.
func (a *Agent) Chase(quarry game.Entity) {
	if a.Status == Idle || a.Follow != quarry {
		a.Status = Walking
	}
	a.Follow = quarry
}

// Stop has the agent stand, once it is off any link.
func (a *Agent) Stop() { a.Status, a.Follow = Idle, 0 }

// Obstacle is the component og.NavObstacle: a box or a disc round its entity, which ways go round. It may move.
type Obstacle struct {
	_      struct{}  `og:"name=og.NavObstacle"`
	Size   game.Vec3 `og:"min=0" doc:"Of a box. On a mesh, Y is the height of a box or a disc."`
	Radius float32   `og:"min=0" doc:"Of a disc, or added round a box."`
	Cost   float32   `og:"min=0" doc:"On a grid, it can be crossed at this cost. 0 is solid."`
	Opaque bool      `doc:"On a grid, it blocks sight."`
}

// Arrival is the event og.NavArrival: an agent has come to the end of its way.
type Arrival struct {
	_       struct{} `og:"name=og.NavArrival"`
	Entity  game.Entity
	Reached bool `doc:"False if there is no way to its target."`
}

// Settings is the resource og.Navigation.
type Settings struct {
	_     struct{} `og:"name=og.Navigation"`
	Plans int32    `og:"tunable,min=1,default=32" doc:"The most routes that are searched for in a tick."`
}

// Overlay is the local resource og.NavOverlay, which draws the grids, the meshes, the agents and their routes.
type Overlay struct {
	_    struct{} `og:"name=og.NavOverlay"`
	Show bool     `og:"tunable"`
}

// Link is the component og.NavLink: a way over a mesh that is not walked, such as a jump or a ladder. It starts at its
// entity.
type Link struct {
	_      struct{}  `og:"name=og.NavLink"`
	To     game.Vec3 `doc:"Where it ends, in the entity's space."`
	Arc    float32   `og:"min=0,unit=m" doc:"How far an agent rises above the straight line."`
	Cost   float32   `og:"min=1,default=1" doc:"It counts as this many times its length."`
	OneWay bool
}
