package probe

import (
	"cmp"
	"context"
	"crypto/rand"
	"sync/atomic"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/inspector"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/members"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/rpc"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/running"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/session"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/stage"
)

// server is the probe's port, and the note by which tools find it.
type server struct {
	rpc   *rpc.Server
	token string       // the inspector's; empty without one
	pages atomic.Int32 // of the inspector, that are connected
	note  running.Note
	// editor is the stage, if the run is to start with its scene open.
	editor *stage.Stage
}

// listen opens the port, which after a restart is the same as before.
func listen(s *session.Session, c config) (*server, error) {
	address := &s.Address
	if address.Port == 0 && c.Port != nil {
		address.Port = *c.Port
	}
	scenes := stage.New(s)
	dispatcher := members.New(s, scenes, c.Swappable)
	listening, err := rpc.Listen(address.Port, dispatcher.Connect)
	if err != nil {
		return nil, err
	}
	address.Port = listening.Port()
	served := &server{rpc: listening}
	if c.Edit {
		served.editor = scenes
	}
	if c.Inspect || c.Edit {
		address.Token = cmp.Or(address.Token, rand.Text())
		served.token = address.Token
		inspector.Mount(listening, served.token, dispatcher.Connect, &served.pages)
	}
	return served, nil
}

// announce leaves the note and, the first time in a run, prints the addresses.
func (s *server) announce(ctx context.Context, k *plugins.Kernel) (err error) {
	s.note, err = running.Announce(k.Settings.Dir, s.rpc.Port(), s.rpc.URL())
	if err != nil {
		k.Log.Info("tools will need --url to find this game: " + err.Error())
	}
	running.WithdrawStart(k.Settings.Dir)
	if k.Restarts > 0 {
		return nil
	}
	page := "inspector: "
	if s.editor != nil {
		page = "editor: "
		if err := s.editor.Open(ctx, "", false); err != nil {
			k.Log.Warn(err.Error())
		}
	}
	if err := k.Print(ctx, "probe: "+s.rpc.URL()); err != nil || s.token == "" {
		return err
	}
	return k.Print(ctx, page+inspector.URL(s.rpc, s.token))
}

func (s *server) close(k *plugins.Kernel) {
	s.note.Withdraw()
	running.WithdrawStart(k.Settings.Dir)
	_ = s.rpc.Close() // its clients have had their answers
}
