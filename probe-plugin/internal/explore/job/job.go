// Package job is what a search and its workers say to each other. A worker's result depends on its job alone,
// so any worker may take any job.
package job

import (
	"cmp"
	"time"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/devices"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/route"
)

// Greeting is the line after which a worker's output is its results. A game may have printed something before it.
const Greeting = "ogkernel explore: worker ready\n"

// Job asks a worker to go to a state, and to play on from there in at most one of three ways.
type Job struct {
	From *Checkpoint // nil for the start
	Lead route.Route // from there to the state

	Moves  route.Route // each of which is a stride
	Script string      // whose inputs are played
	Roll   *Roll

	Checks Checks
	// Trial makes the Moves one stride. The worker keeps their checkpoints for the next trial.
	Trial bool
	// Survey asks for all that there is to see at the state.
	Survey bool
	// Narrate has the worker report each move before it plays it, for a job that has killed one before.
	Narrate bool
}

// Checkpoint is all that a worker needs to stand where another stood.
type Checkpoint struct {
	World     []byte            // compressed
	Published map[string][]byte // the generated assets that differ from those at the start
	Saves     map[string][]byte // the files that the game has saved
	Held      []route.Control
	Mouse     devices.Mouse
	Events    map[string]int
}

// Size returns about how many bytes the checkpoint takes.
func (c *Checkpoint) Size() int {
	size := 256 + cap(c.World) + 48*len(c.Events)
	for _, data := range c.Published {
		size += len(data)
	}
	for _, data := range c.Saves {
		size += len(data)
	}
	return size
}

// Style is a way to press controls.
type Style int

// The styles.
const (
	Holding Style = iota // several at once, for a while
	Tapping              // one at a time, for a tick
	Styles               // how many there are
)

// Roll asks for random play.
type Roll struct {
	Seed  uint64
	Style Style
	// Rarely has the controls that should be pressed less than others, each with a chance from 0 to 1.
	Rarely map[route.Control]float64
	// Contrast asks how the first stride differs from doing nothing.
	Contrast bool
	// Linger is for how many ticks to do nothing first.
	Linger int
	// Checkpoints asks for one with every few strides.
	Checkpoints bool
}

// Checks says what ends a job early.
type Checks struct {
	Goal       string
	Invariants []string
	NaN        bool
	// Hangs names the systems that are known to loop for ever at times, and are given up on sooner.
	Hangs []string
}

// Result is what came of a job.
type Result struct {
	Checkpoint *Checkpoint // at the state, if the job had a lead
	Hash       uint64      // of the world there
	Survey     *Survey
	Contrast   *Contrast
	Strides    []Stride
	Fault      *Fault
	Unfinished route.Route // the moves after the last stride: to the fault, or to where the game quit or refused one
	Ran        BlockSet    // in those moves
	Quit       bool
	Ticks      int
	Narrated   bool   // this is a narration, with only Unfinished, and the result is still to come
	Error      string // why the worker cannot work
}

// Route returns all that the job played after its lead.
func (r *Result) Route() (played route.Route) {
	for _, stride := range r.Strides {
		played = append(played, stride.Moves...)
	}
	return append(played, r.Unfinished...)
}

// Stride is some moves, and what they led to.
type Stride struct {
	Moves      route.Route
	Hash       uint64
	Won        bool // the goal holds
	Ran        BlockSet
	Checkpoint *Checkpoint // or nil
	Scene
	Changes
}

// Scene is where in a game the player is.
type Scene struct {
	Area string // its scene file and tile maps
	Menu string // the menus that are open, and whether it is paused
	Lost bool   // by the look of it
}

// Changes is how one look at the game differs from another.
type Changes struct {
	Variables []Change[Reading]
	Bodies    []Change[Point]
}

// Change is a new value. What no longer exists has the zero value.
type Change[V comparable] struct {
	Name  string
	Value V
}

// Reading is the value of a variable: a fact, a field across all entities, a count of entities, or part of the UI.
type Reading struct {
	Number float32 // or the sum of the numbers in it, or a list's length
	Digest uint32  // of all of it
}

// Point is where a body is. A body is an entity that stands out from the rest, or anything else with an x and a y.
type Point struct {
	At      [3]float32
	Present bool
}

// The starts of some variables' and bodies' names.
const (
	FactPrefix   = "state:"
	EventPrefix  = "event:"
	EntityPrefix = "entity:"
	WidgetPrefix = "ui:" // reads 1 while it is disabled, and more otherwise
)

// ContrastTicks is how long each side of a [Contrast] is played.
const ContrastTicks = 12

// Contrast tells what a player changes from what changes by itself.
type Contrast struct {
	Drift    Changes // in a while of no input, once things have come to rest
	Response Changes // from doing nothing to playing the first stride; a body's value is the difference
}

// Survey is the whole of a state.
type Survey struct {
	Stride    // with changes from nothing, and the code that ran as the game started
	Rate      int
	Landmarks []Landmark
	Controls  []route.Control
	Events    []string // that the game declares
	Blocks    []Block
	GoalNote  string // why the goal does not hold
	// Unanswerable says which checks ask for something that the game does not have.
	Unanswerable []string
}

// Landmark is an entity with a place.
type Landmark struct {
	ID   string // as a script names it
	Name string // if it has one
	Body string // its name as a body, if it is one
	Kind string // the first of the game's own components on it
	At   [3]float32
}

// Label returns what to call the landmark.
func (l Landmark) Label() string { return cmp.Or(l.Name, l.Kind, l.ID) }

// Kind is a kind of fault.
type Kind string

// The kinds of fault.
const (
	Panic          Kind = "panic"
	Hang           Kind = "hang"
	NaN            Kind = "nan"
	Invariant      Kind = "invariant"
	Nondeterminism Kind = "nondeterminism"
	Escape         Kind = "escape"
	Stuck          Kind = "stuck"
)

// Fault is something wrong with a game.
type Fault struct {
	Kind Kind
	// Cause is the same for two faults that one edit would mend: a line of code, a system or an invariant.
	Cause   string
	Message string
	// Expect is an expectation that fails where the fault is, if a run would otherwise pass there.
	Expect string
	// Waited is how long a hang was given.
	Waited time.Duration
}

// Same reports whether another fault, which may be nil, has the same cause.
func (f *Fault) Same(other *Fault) bool {
	return other != nil && f.Kind == other.Kind && f.Cause == other.Cause
}

// Error returns the message.
func (f *Fault) Error() string { return f.Message }

// Mix adds bits to a digest. Their order counts.
func Mix(digest, bits uint64) uint64 {
	digest = (digest + bits + 1) * 0x9e3779b97f4a7c15
	return digest ^ digest>>29
}
