// Package playtest plays scripted sessions of a game, each in a fresh headless
// kernel, and checks what comes of them. A playtest is a TOML file that
// "ogkernel test" runs, or the same thing as a Go value:
//
//	func TestJump(t *testing.T) {
//		playtest.Test(t, playtest.Playtest{
//			Setup:    []string{"level:1"},
//			Commands: "0.5:key_down:Space; 0.6:expect:event:Jumped",
//		})
//	}
package playtest

import (
	"path/filepath"
	"slices"
	"strings"
)

// Limits on a playtest.
const (
	maxRuns    = 1000
	maxPlayers = 16
)

// Playtest describes one session. It must make at least one check: by its Goal, by an
// expect, invariant or until step, by repeating itself, or in Check.
type Playtest struct {
	Name     string
	Commands string   // the command script
	Goal     string   // an expectation that must hold at some tick, up to 10 s after the last step
	Setup    []string // actions run before tick 0
	Set      []string // manifest overrides, each "KEY=VALUE" as for --set
	Locale   string   // default "en"
	Seed     *uint64  // default: the manifest's
	Size     string   // of the surface; default "1280x720"
	Runs     int      // more than 1, up to 1000, repeats it, and the end hashes must agree
	Clock    *int64   // UTC milliseconds at tick 0; default: the first instant of 2026
	Store    string   // "keep" shares one platform store, empty at first, with Then
	Then     []Relaunch
	Room     *Room
	// From is a replay, relative to File, whose first world the playtest starts in,
	// with its seed, size, locale and clock. The rest of the replay is not played.
	From string
	// SearchTicks has the Goal be reached not by the Commands, but by a search of so many ticks from where they end.
	SearchTicks int `toml:"search_ticks"`

	// Check looks at the finished run, when every process got to its end.
	Check func(run *Run, checks *Checks) `toml:"-"`
	// File is where Load found it.
	File string `toml:"-"`
}

// Relaunch is a later process of a playtest. It has the same setup and settings.
type Relaunch struct {
	Commands string
	Clock    *int64 // default: the playtest's
}

// Room plays a playtest in several processes at once, through a relay on simulated time.
type Room struct {
	Players  int      // 2 to 16
	Commands []string // by place; a place without a script runs the playtest's
	Name     string   // default "playtest"
	Ticks    uint64   // where all stop; 0 lets each script end its own process
	// Menus starts the places outside the room, to get in by the game's own menus. A room that one of them
	// makes has Name, in capitals, as its code.
	Menus bool
}

// commandsAt returns the script of a place in the room, or of the only process.
func (p Playtest) commandsAt(place int) string {
	if p.Room != nil && place < len(p.Room.Commands) && p.Room.Commands[place] != "" {
		return p.Room.Commands[place]
	}
	return p.Commands
}

// sets reports whether the playtest overrides a key of the manifest.
func (p Playtest) sets(key string) bool {
	return slices.ContainsFunc(p.Set, func(setting string) bool { return strings.HasPrefix(setting, key+"=") })
}

// start returns the path of the replay to start from.
func (p Playtest) start() string {
	if filepath.IsAbs(p.From) {
		return p.From
	}
	return filepath.Join(filepath.Dir(p.File), p.From)
}
