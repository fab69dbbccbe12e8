package server

import (
	"time"

	"github.com/ogkernel/ogkernel/internal/endpoint"
	"github.com/ogkernel/ogkernel/internal/mailbox"
	"github.com/ogkernel/ogkernel/internal/shm"
)

// answerMailbox has a game answer the kernel's requests, for as long as the process lives.
func answerMailbox(region *shm.Region, game *endpoint.Simulation) error {
	box, err := mailbox.Open(region)
	if err != nil {
		return err
	}
	game.ShowOn(&box.Gauge)
	go func() {
		for seen := uint32(0); ; {
			if box.Requested.Sleep(seen, time.Minute) {
				seen = answerRequests(box, game)
			}
		}
	}()
	return nil
}

// answerRequests answers one request, and those that follow within a spin. It returns the last one's number.
func answerRequests(box *mailbox.Box, game *endpoint.Simulation) uint32 {
	for {
		number := box.Requested.Value()
		eager := box.Eager()
		if name, data, ok := box.ReadEdit(); ok {
			box.WriteOutcome(game.Edit(name, data))
		} else {
			box.WriteOutcome(game.Step(box.ReadGrant()))
		}
		box.Replied.Ring(number)
		if !eager || !box.Requested.Spin(number, mailbox.Spin) {
			return number
		}
	}
}
