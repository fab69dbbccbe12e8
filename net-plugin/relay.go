package main

import (
	"github.com/ogkernel/ogkernel/net-plugin/internal/relay"
)

type relayCommand struct {
	listenFlags
	MaxRooms int `default:"${rooms}" help:"Rooms at once."`
	ByteRate int `default:"${bytes}" help:"Bytes a second from one peer, before it is dropped."`

	Config string `hidden:"" help:"A bundle gives every subcommand its manifest. A relay needs none."`
	Places int    `hidden:"" help:"Conduct a playtest of so many places, on simulated time."`
	Code   string `hidden:"" help:"The name of the room that the playtest's quick matching makes."`
}

// Run serves until an interrupt.
func (c *relayCommand) Run() error {
	options, err := c.options("relay", c.MaxRooms, c.ByteRate)
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	listener, url, err := c.listen(options.Log)
	if err != nil {
		return err
	}
	if c.Places > 0 {
		conductor := relay.NewConductor(options, c.Places, c.Code)
		go conductor.Run(ctx)
		return serveHTTP(ctx, listener, url, conductor, options)
	}
	rooms := relay.New(options)
	defer shutDown(rooms, options.Log)
	return serveHTTP(ctx, listener, url, rooms, options)
}
