package main

import (
	"cmp"
	"os"
	"time"

	"github.com/ogkernel/ogkernel/net-plugin/internal/relay"
	"github.com/ogkernel/ogkernel/net-plugin/internal/server"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

type serveCommand struct {
	listenFlags
	Config string   `default:"game.toml" placeholder:"FILE" help:"The game's manifest."`
	Set    []string `sep:"none" placeholder:"KEY=VALUE" help:"Override a manifest key; repeatable."`
	State  string   `required:"" placeholder:"DIR" help:"Where the rooms' worlds are stored."`

	SaveEvery time.Duration `default:"5s" help:"How often a room in play is stored."`
	Idle      time.Duration `default:"1m" help:"How long an empty room's game goes on running."`
	MaxRooms  int           `default:"100" help:"Rooms open at once."`
	MaxWorlds int           `default:"10000" help:"Worlds stored at once."`
	ByteRate  int           `default:"2097152" help:"Bytes a second from one player, before it is dropped."`
}

// Run serves until an interrupt.
func (c *serveCommand) Run() error {
	options, err := c.options("serve", c.MaxRooms, c.ByteRate)
	if err != nil {
		return err
	}
	if c.MaxWorlds < 1 || c.SaveEvery <= 0 || c.Idle < 0 {
		return errBadLimit
	}
	ctx, stop := interruptible()
	defer stop()
	listener, url, err := c.listen(options.Log)
	if err != nil {
		return err
	}
	kernel := []string{cmp.Or(os.Getenv("OG_KERNEL"), "ogkernel"), "--config", c.Config}
	for _, setting := range c.Set {
		kernel = append(kernel, "--set", setting)
	}
	keepers, err := server.New(ctx, server.Options{
		Kernel:    kernel,
		State:     c.State,
		MaxWorlds: c.MaxWorlds,
		SaveEvery: c.SaveEvery,
		Idle:      c.Idle,
		Log:       options.Log,
	})
	if err != nil {
		return err
	}
	options.Keepers = keepers
	rooms := relay.New(options)
	if err := keepers.Attach(rooms); err != nil {
		return fault.New("relay-listen", "%w", err).Fix("let the server listen on the loopback interface")
	}
	defer keepers.Close()
	defer shutDown(rooms, options.Log)
	return serveHTTP(ctx, listener, url, rooms, options)
}
