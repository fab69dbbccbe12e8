package peer

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/internal/online"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/net-plugin/internal/session"
	"github.com/ogkernel/ogkernel/plugins"
)

// desyncReport tells the game, the log and the disk about the run's first desync.
type desyncReport struct {
	found *session.Desync
	line  string // set once the folder is written
	files []string

	wrong, leftWrong bool // the world is out of step now; it was when some room was left
}

// stands reports whether there has been a desync that no server put right.
func (r *desyncReport) stands() bool { return r.wrong || r.leftWrong }

func (r *desyncReport) leave() { r.leftWrong = r.stands() }

// update takes what a session knows of its desync.
func (r *desyncReport) update(ctx context.Context, k *plugins.Kernel, s *session.Session) {
	d := s.Desync()
	if d == nil {
		return
	}
	r.wrong = s.Status().Wrong
	if r.line != "" {
		return
	}
	if r.found == nil {
		edit(ctx, k, online.EditDesync, desyncSummary(d))
	}
	r.found = d
	if d.Remote.Snapshot != nil || !r.wrong {
		r.close(ctx, k)
	}
}

// close writes the folder, with what there is.
func (r *desyncReport) close(ctx context.Context, k *plugins.Kernel) {
	d := r.found
	if d == nil || r.line != "" {
		return
	}
	dump := desyncWithDiff(d)
	folder := filepath.Join(k.Settings.Out, fmt.Sprintf("desync-%06d-peer%d", d.Tick, d.Local.Peer))
	other := fmt.Sprint("peer ", d.Remote.Peer)
	if d.Remote.Player < 0 {
		other = "the server"
	}
	r.line = fmt.Sprintf("desync at tick %d with %s: %s; see %s", d.Tick, other, firstDifference(dump), folder)
	k.Log.Warn(r.line)

	text, err := json.MarshalIndent(dump, "", "  ")
	replay, replayErr := k.Replay(ctx)
	err = errors.Join(err, replayErr, os.MkdirAll(folder, 0o755))
	for _, file := range []struct {
		name string
		data []byte
	}{
		{"desync.json", append(text, '\n')}, {"local.snapshot", d.Local.Snapshot},
		{"remote.snapshot", d.Remote.Snapshot}, {"run.ogreplay", replay},
	} {
		if file.data == nil {
			continue
		}
		path := filepath.Join(folder, file.name)
		if failed := atomicfile.WriteFile(path, file.data, 0o644); failed != nil {
			err = errors.Join(err, failed)
		} else {
			r.files = append(r.files, path)
		}
	}
	if err != nil {
		k.Log.Warn("the desync's folder is not complete: " + err.Error())
	}
}

// dump serves [online.CallDesync].
func (p *plugin) dump(ctx context.Context, _ struct{}) (online.Desync, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	dump := online.Desync{Compared: []online.Comparison{}}
	room := p.last
	if room == nil {
		return dump, nil
	}
	d := room.session.Desync()
	if d == nil {
		dump.Compared = append(dump.Compared, room.session.Status().Compared...)
		return dump, nil
	}
	if room == p.membership {
		room.await(ctx, func() bool { return d.Remote.Snapshot != nil })
	}
	return desyncWithDiff(d), nil
}

func desyncSummary(d *session.Desync) online.Desync {
	side := func(s session.Side) *online.Side {
		return &online.Side{Peer: uint32(s.Peer), Player: s.Player, Hash: fmt.Sprintf("%016x", s.Hash)}
	}
	return online.Desync{Desync: true, Tick: &d.Tick, Local: side(d.Local), Remote: side(d.Remote)}
}

func desyncWithDiff(d *session.Desync) online.Desync {
	dump := desyncSummary(d)
	dump.Diff = new(online.Diff)
	if d.Remote.Snapshot == nil {
		dump.Diff.Pending = true
	} else if difference, err := world.Diff(d.Local.Snapshot, d.Remote.Snapshot); err != nil {
		dump.Diff.Error = err.Error()
	} else {
		dump.Diff.Difference = difference
	}
	return dump
}

// firstDifference names the first difference.
func firstDifference(dump online.Desync) string {
	if d := dump.Diff.Difference; d != nil {
		for _, types := range [][]world.TypeDifference{d.Components, d.Resources, d.Events} {
			if len(types) > 0 && len(types[0].Fields) > 0 {
				t := types[0]
				f := types[0].Fields[0]
				path := strings.Trim(t.Entity+"."+t.Component+"."+f.Field, ".")
				return fmt.Sprintf("%s is %.80s here and %.80s there", path, f.Local, f.Remote)
			}
		}
		switch {
		case len(d.Entities.OnlyLocal) > 0:
			return "entity " + d.Entities.OnlyLocal[0] + " is only here"
		case len(d.Entities.OnlyRemote) > 0:
			return "entity " + d.Entities.OnlyRemote[0] + " is only there"
		}
	}
	return fmt.Sprintf("the hash is %s here and %s there", dump.Local.Hash, dump.Remote.Hash)
}
