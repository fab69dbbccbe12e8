// Package server is what makes a relay a dedicated server. It runs a keeper for each room that has people in it:
// an ogkernel of its own, so that one room's crash is no other's.
package server

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hashicorp/go-hclog"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
	"github.com/ogkernel/ogkernel/net-plugin/internal/relay"
)

// Options configure a server.
type Options struct {
	Kernel    []string // the program that plays the game, and its flags
	State     string   // the folder of the rooms' files
	MaxWorlds int      // stored at once
	SaveEvery time.Duration
	Idle      time.Duration // that an empty room's keeper goes on running
	Log       hclog.Logger
}

// Server implements [relay.Keepers].
type Server struct {
	options Options
	state   *state
	secret  string
	relay   *relay.Relay
	door    *http.Server // the keepers'
	address string
	counts  counts

	stopping chan struct{}
	running  sync.WaitGroup
	mu       sync.Mutex
	wardens  map[string]*warden
	broken   map[string]time.Time // until when a room that keeps failing stays shut
}

type counts struct{ failures, saves, ticks, repairs atomic.Uint64 }

// New takes the state folder, and checks that the game starts.
func New(ctx context.Context, o Options) (*Server, error) {
	s := &Server{
		options:  o,
		secret:   rand.Text(),
		stopping: make(chan struct{}),
		wardens:  map[string]*warden{},
		broken:   map[string]time.Time{},
	}
	var err error
	s.state, err = openState(o.State, o.Log)
	if err != nil {
		return nil, err
	}
	if err := s.tryGame(ctx); err != nil {
		s.state.close()
		return nil, err
	}
	return s, nil
}

// Attach opens a relay, whose keepers the server is, to those keepers. They come in on the loopback interface.
func (s *Server) Attach(r *relay.Relay) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	s.relay = r
	s.address = "ws://" + listener.Addr().String()
	s.door = &http.Server{Handler: r.KeepersDoor(s.secret), ReadHeaderTimeout: relay.DefaultTimeout}
	go func() { _ = s.door.Serve(listener) }() // until Close
	return nil
}

// Close waits for the keepers to store their rooms and go. It follows the relay's shutdown.
func (s *Server) Close() {
	close(s.stopping)
	s.running.Wait()
	_ = s.door.Close()
	s.state.close()
}

// LookUp implements [relay.Keepers].
func (s *Server) LookUp(room string) (relay.Stored, error) {
	stored := s.state.lookUp(room)
	s.mu.Lock()
	broken := time.Now().Before(s.broken[room])
	s.mu.Unlock()
	switch {
	case broken:
		return stored, errors.New("the room's game keeps failing; the server's log says why")
	case !stored.Exists && s.state.worlds() >= s.options.MaxWorlds:
		return stored, fmt.Errorf("the server has its limit of %d stored worlds", s.options.MaxWorlds)
	}
	return stored, nil
}

// Occupy implements [relay.Keepers].
func (s *Server) Occupy(room string, occupied bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	w := s.wardens[room]
	if w == nil && occupied {
		w = &warden{server: s, room: room, log: s.options.Log.Named(room), changed: make(chan struct{}, 1)}
		s.wardens[room] = w
		s.running.Go(w.run)
	}
	if w != nil && w.occupied != occupied {
		w.occupied = occupied
		select {
		case w.changed <- struct{}{}:
		default:
		}
	}
}

// KeepLock implements [relay.Keepers].
func (s *Server) KeepLock(room string, admitted []protocol.PlayerID) {
	if err := s.state.keepLock(room, admitted); err != nil {
		s.options.Log.Error("a room's lock could not be stored", "room", room, "error", err)
	}
}

// Metrics implements [relay.Keepers].
func (s *Server) Metrics() []relay.Metric {
	s.mu.Lock()
	keepers := len(s.wardens)
	s.mu.Unlock()
	return []relay.Metric{
		{Name: "keepers", Help: "Rooms whose game is running.", Value: uint64(keepers)},
		{Name: "worlds", Help: "Worlds that are stored.", Value: uint64(s.state.worlds())},
		{Name: "keeper_failures_total", Help: "Times that a room's game has failed.", Value: s.counts.failures.Load()},
		{Name: "saves_total", Help: "Times that a world has been stored.", Value: s.counts.saves.Load()},
		{Name: "ticks_total", Help: "Ticks run, up to each room's last save.", Value: s.counts.ticks.Load()},
		{Name: "repairs_total", Help: "Times that a player has been put right.", Value: s.counts.repairs.Load()},
	}
}
