package playtest

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/launch"
)

// roomName returns the name of a stage's room.
func (s *session) roomName(stage string) string {
	name := cmp.Or(s.Room.Name, "playtest")
	switch {
	case s.Room.Menus:
		return strings.ToUpper(name)
	case stage != "":
		return name + "." + stage
	}
	return name
}

// startRelay starts the relay that conducts a stage's places.
func (s *session) startRelay(ctx context.Context, stage string) (*launch.Process, error) {
	relay, err := launch.Start(ctx, s.options.Kernel, "relay", "--listen", "127.0.0.1:0",
		"--places", strconv.Itoa(s.Room.Players), "--code="+s.roomName(stage))
	if err != nil {
		return nil, err
	}
	s.relay, err = relay.Announced(ctx, "relay: ")
	if err != nil {
		relay.Stop()
		return nil, err
	}
	return relay, nil
}

func (s *session) roomFlags(stage string, place int) []string {
	const key = "plugins.net.config."
	flags := []string{
		"--set", fmt.Sprintf("%srelay=%q", key, s.relay),
		"--set", fmt.Sprintf("%splaytest.place=%d", key, place+1),
		"--set", fmt.Sprintf("%splaytest.code=%q", key, s.roomName(stage)),
	}
	if !s.sets(key + "players") {
		flags = append(flags, "--set", fmt.Sprintf("%splayers=%d", key, s.Room.Players))
	}
	if !s.Room.Menus {
		flags = append(flags, "--room", s.relay+"/"+s.roomName(stage))
	}
	if s.Room.Ticks > 0 {
		flags = append(flags, "--ticks", strconv.FormatUint(s.Room.Ticks, 10))
	}
	return flags
}
