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
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
)

// Limits on a playtest.
const (
	maxRuns    = 1000
	maxPlayers = 16
)

// DefaultClock is where a playtest's clock starts: 2026-01-01 00:00 UTC, in
// milliseconds.
const DefaultClock = 1767225600000

// Playtest describes one session. It must make at least one check, by an
// expect, invariant or until step, by repeating itself, or in Check.
type Playtest struct {
	Name     string
	Commands string   // the command script
	Setup    []string // actions run before tick 0
	Set      []string // manifest overrides, each "KEY=VALUE" as for --set
	Locale   string   // default "en"
	Seed     *uint64  // default: the manifest's
	Size     string   // of the surface; default "1280x720"
	Runs     int      // more than 1, up to 1000, repeats it, and the end hashes must agree
	Clock    *int64   // UTC milliseconds at tick 0; default DefaultClock
	Store    string   // "keep" shares one platform store, empty at first, with Then
	Then     []Relaunch
	Room     *Room
	// From is a replay, relative to File, whose first world the playtest starts in,
	// with its seed, size, locale and clock. The rest of the replay is not played.
	From string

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

// Room plays a playtest in several processes at once, through a relay.
type Room struct {
	Players  int      // 2 to 16
	Commands []string // by place; a place without a script runs the playtest's
	Name     string   // default "playtest"
	Ticks    uint64   // where all stop; 0 lets each script end its own process
}

// commandsAt returns the script of a place in the room, or of the only process.
func (p Playtest) commandsAt(place int) string {
	if p.Room != nil && place < len(p.Room.Commands) && p.Room.Commands[place] != "" {
		return p.Room.Commands[place]
	}
	return p.Commands
}

// start returns the path of the replay to start from.
func (p Playtest) start() string {
	if filepath.IsAbs(p.From) {
		return p.From
	}
	return filepath.Join(filepath.Dir(p.File), p.From)
}

var (
	sizeForm = regexp.MustCompile(`^([1-9]\d*x[1-9]\d*)?$`)
	roomName = regexp.MustCompile(`^[A-Za-z0-9._-]{0,48}$`)
)

// validate returns all that is wrong with p. Each fault passes through locate,
// with the path of the key at fault.
func (p Playtest) validate(locate func(e *fault.Error, path ...string) *fault.Error) error {
	var faults []error
	require := func(ok bool, message, fix string, path ...string) {
		if !ok {
			faults = append(faults, locate(fault.New("playtest-invalid", "%s", message).Fix("%s", fix), path...))
		}
	}
	report := func(err error, path ...string) {
		for _, e := range fault.List(err) {
			faults = append(faults, locate(e, path...))
		}
	}
	require(p.commandsAt(0) != "", "there are no commands", `add a script, such as commands = "1:expect:state:coins==0"`, "commands")
	require(p.Runs >= 0 && p.Runs <= maxRuns, fmt.Sprint("runs is ", p.Runs), fmt.Sprint("use 1 to ", maxRuns), "runs")
	require(sizeForm.MatchString(p.Size), "size is "+strconv.Quote(p.Size), `write it as "1280x720"`, "size")
	require(p.Store == "" || p.Store == "keep", "store is "+strconv.Quote(p.Store), `write "keep", or leave it out`, "store")
	report(checkScript(p.Commands), "commands")
	for i, action := range p.Setup {
		_, err := expect.ParseSetup(action)
		report(err, "setup", strconv.Itoa(i))
	}
	for i, next := range p.Then {
		require(next.Commands != "", "a later process has no commands", "give it a script", "then", strconv.Itoa(i))
		report(checkScript(next.Commands), "then", strconv.Itoa(i), "commands")
	}
	if p.From != "" {
		require(p.Room == nil && p.Store == "" && p.Seed == nil && p.Size == "" && p.Locale == "" && p.Clock == nil,
			"a playtest that starts from a replay has that replay's settings, and is played alone", "leave out seed, size, locale, clock, store and room", "from")
	}
	if room := p.Room; room != nil {
		require(p.Runs <= 1, "a room cannot be repeated", "leave out runs; the peers' hashes are compared anyway", "runs")
		require(room.Players >= 2 && room.Players <= maxPlayers, fmt.Sprint("the room has ", room.Players, " players"), fmt.Sprint("use 2 to ", maxPlayers), "room", "players")
		require(len(room.Commands) <= room.Players, "the room has more scripts than players", "give at most one for each place", "room", "commands")
		require(p.Commands != "" || len(room.Commands) >= room.Players, "a place in the room has no script", "give one for each place, or commands for all", "room", "commands")
		require(roomName.MatchString(room.Name), "the room's name is "+strconv.Quote(room.Name), "use up to 48 letters, digits, dots, dashes and underscores", "room", "name")
		for i, commands := range room.Commands {
			report(checkScript(commands), "room", "commands", strconv.Itoa(i))
		}
	}
	return errors.Join(faults...)
}

// checkScript finds malformed steps and expectations without starting the game.
func checkScript(commands string) error {
	_, err := expect.ParseScript(commands)
	return err
}
