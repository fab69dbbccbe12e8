package playtest

import (
	"errors"
	"regexp"
	"strconv"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
)

var (
	sizeForm = regexp.MustCompile(`^([1-9]\d*x[1-9]\d*)?$`)
	roomName = regexp.MustCompile(`^[A-Za-z0-9._-]{0,48}$`)
)

// locator gives a fault the place of a key, by its path.
type locator func(e *fault.Error, path ...string) *fault.Error

// validator gathers all that is wrong with a playtest.
type validator struct {
	locate locator
	faults []error
}

func (v *validator) report(err error, path ...string) {
	for _, e := range fault.List(err) {
		v.faults = append(v.faults, v.locate(e, path...))
	}
}

func invalid(format string, args ...any) *fault.Error {
	return fault.New("playtest-invalid", format, args...)
}

// validate returns all that is wrong with p, without starting the game.
func (p Playtest) validate(locate locator) error {
	v := validator{locate: locate}
	v.scripts(p)
	v.settings(p)
	if p.Room != nil {
		v.room(p)
	}
	return errors.Join(v.faults...)
}

func (v *validator) script(commands string, path ...string) {
	_, err := expect.ParseScript(commands)
	v.report(err, path...)
}

func (v *validator) scripts(p Playtest) {
	if p.commandsAt(0) == "" && p.Goal == "" {
		v.report(invalid("there are no commands").
			Fix(`add a script, such as commands = "1:expect:state:coins==0"`), "commands")
	}
	v.script(p.Commands, "commands")
	if p.Goal != "" {
		_, err := expect.Parse(p.Goal)
		v.report(err, "goal")
	}
	for i, action := range p.Setup {
		_, err := expect.ParseSetup(action)
		v.report(err, "setup", strconv.Itoa(i))
	}
	for i, next := range p.Then {
		if next.Commands == "" {
			v.report(invalid("a later process has no commands").Fix("give it a script"), "then", strconv.Itoa(i))
		}
		v.script(next.Commands, "then", strconv.Itoa(i), "commands")
	}
}

func (v *validator) settings(p Playtest) {
	if p.Runs < 0 || p.Runs > maxRuns {
		v.report(invalid("runs is %d", p.Runs).Fix("use 1 to %d", maxRuns), "runs")
	}
	if p.SearchTicks < 0 || p.SearchTicks > 0 && (p.Goal == "" || p.Commands == "" || p.Room != nil) {
		v.report(invalid("search_ticks is %d", p.SearchTicks).
			Fix("give it a positive number, a goal and commands, and no room"), "search_ticks")
	}
	if !sizeForm.MatchString(p.Size) {
		v.report(invalid("size is %q", p.Size).Fix(`write it as "1280x720"`), "size")
	}
	if p.Store != "" && p.Store != "keep" {
		v.report(invalid("store is %q", p.Store).Fix(`write "keep", or leave it out`), "store")
	}
	hasSettings := p.Room != nil || p.Store != "" || p.Seed != nil || p.Size != "" || p.Locale != "" || p.Clock != nil
	if p.From != "" && hasSettings {
		v.report(invalid("a playtest that starts from a replay has that replay's settings, and is played alone").
			Fix("leave out seed, size, locale, clock, store and room"), "from")
	}
}

func (v *validator) room(p Playtest) {
	room := p.Room
	if p.Runs > 1 {
		v.report(invalid("a room cannot be repeated").
			Fix("leave out runs; the peers' hashes are compared anyway"), "runs")
	}
	if room.Players < 2 || room.Players > maxPlayers {
		v.report(invalid("the room has %d players", room.Players).Fix("use 2 to %d", maxPlayers), "room", "players")
	}
	if len(room.Commands) > room.Players {
		v.report(invalid("the room has more scripts than players").
			Fix("give at most one for each place"), "room", "commands")
	}
	if p.Commands == "" && len(room.Commands) < room.Players {
		v.report(invalid("a place in the room has no script").
			Fix("give one for each place, or commands for all"), "room", "commands")
	}
	if !roomName.MatchString(room.Name) {
		v.report(invalid("the room's name is %q", room.Name).
			Fix("use up to 48 letters, digits, dots, dashes and underscores"), "room", "name")
	}
	for i, commands := range room.Commands {
		v.script(commands, "room", "commands", strconv.Itoa(i))
	}
}
