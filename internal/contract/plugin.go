// Package contract is all that the kernel and its plugins say to each other, as plain Go. It knows no
// transport: a host carries it between processes, or calls it directly.
//
// Authors use its names through package plugins. The rest is for hosts: an [Endpoint] is the calls to
// a plugin, a [Link] the calls from one, and a [Game] the calls that run ticks.
package contract

import (
	"context"

	"github.com/ogkernel/ogkernel/internal/span"
)

// Version is the engine's version, which its own plugins share.
const Version = "0.2.0"

// Plugin is what every plugin implements.
type Plugin interface {
	// Info describes the plugin. It is called once, first, and has no side effects.
	Info() Info
	// Start readies the plugin; its config is already decoded. An error makes the
	// kernel try the slot's next fallback. The context lasts until Stop is called.
	// No tick runs until every control and pace plugin has returned from Start.
	Start(ctx context.Context, k *Kernel) error
	// Stop ends the plugin's work, on Ctrl-C too. The kernel still answers calls,
	// but runs no more ticks.
	Stop(ctx context.Context) (Report, error)
}

// Info is a plugin's side of the negotiation.
type Info struct {
	Name    string
	Version string
	// Config points to a struct that holds the defaults and receives the slot's
	// config table. A field's key is its `json` tag; `doc:"..."` describes it, and
	// `enum:"a,b"` limits a string. Nil means no config.
	Config any
	// Roles names the roles that have no interface: [Input] and [Control].
	Roles []Role
	// Components are the components and resources in the plugin's views, by name;
	// a final "*" matches any ending. It sees no others.
	Components []string
	// Effects are prefixes of the effect kinds that a [Presenter] receives.
	Effects []string
}

// Role is a part that a plugin plays.
type Role int32

// The roles. [Info] names Input and Control; a plugin takes each other one by implementing its interface.
const (
	Simulate Role = 1 + iota // a [Simulator]
	Present                  // a [Presenter]
	Input                    // may call Offer
	Control                  // may hold, edit and rewind the run
	Pace                     // a [Pacer]
	Observe                  // an [Observer]
	Serve                    // a [Server]
)

var roleNames = [...]string{"", "simulate", "present", "input", "control", "pace", "observe", "serve"}

// String returns the role's name in lower case, or "" if there is no such role.
func (r Role) String() string {
	if r < 0 || int(r) >= len(roleNames) {
		return ""
	}
	return roleNames[r]
}

// Report is a plugin's share of the run's result.
type Report struct {
	// Summary is encoded as a JSON object and merged into the run's summary: arrays
	// such as "outputs" add up, and other values replace. Warnings need no entry,
	// since the summary lists all that was logged as one.
	Summary any
	// Lines are printed after the run's last line, unless the summary is JSON.
	Lines []string
	// Failed makes the run exit with status 1.
	Failed bool
}

// Settings describes the run; all plugins get the same.
type Settings struct {
	EngineVersion string
	Game          string // the game's name
	Dir           string // the manifest's folder, which is also the working folder
	Assets        string // the assets folder, absolute
	Out           string // where outputs go, absolute
	Scene         string // the first scene, inside Assets; may be empty
	TickRate      int
	Seed          uint64
	Width, Height int // the play surface
	Headless      bool
	Paced         bool      // ticks keep to the clock
	Live          bool      // real devices count: not headless, scripted or replayed
	Replay        bool      // the run plays a recording
	Verify        bool      // the game runs every tick twice and compares
	Watch         bool      // code and assets reload when they change
	Ticks         *uint64   // the tick at which the run ends, if any
	Clock         *int64    // UTC milliseconds at tick 0, if given
	Locale        string    // empty unless given
	Store         string    // the platform store's file, absolute; empty unless given
	Lanes         int       // threads for one system's loop; 0 means one for each core
	Build         string    // "dev", "release" or "publish"
	Started       span.Time // when the kernel began
}

// Observer is a plugin that drains the spans of every process. While a run has
// none, recorders are disabled.
type Observer interface {
	// Observe is called at least every 200 ms while there are records, and once more
	// before Stop. A span arrives after it ends, so children come before parents.
	Observe(ctx context.Context, batch Spans) error
}

// Spans is a batch of records.
type Spans struct {
	Records []span.Record
	Dropped uint64                // lost to full rings since the last batch
	Tracks  map[span.Track]string // the slots of third parties' tracks
}

// buildID is set by the kernel when it builds a game.
var buildID string

// BuildID returns a hash of the game's sources, the same on every platform, or ""
// if the kernel did not build this program.
func BuildID() string { return buildID }
