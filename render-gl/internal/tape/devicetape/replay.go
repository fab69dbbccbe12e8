package devicetape

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/ogkernel/ogkernel/render-gl/internal/device"
	"github.com/ogkernel/ogkernel/render-gl/internal/tape"
)

// Replay is a tape that has been checked for playing. Each of its operations plays
// from the start on the device given, and frees what it made.
type Replay struct {
	tape      *tape.Tape
	works     []tape.WorkEntry
	blobs     map[string][]byte
	bootstrap []call
	events    []call
}

// Open checks that the tape is this renderer's, and all that decoding leaves
// unchecked: the types of fields, every handle and blob, and that passes pair up.
func Open(t *tape.Tape) (*Replay, error) {
	if string(t.Header.Caps["shaderLanguage"]) != language {
		return nil, tape.CapabilityMismatch.At("open", "the tape's shaders are not GLSL 3.30")
	}
	for name, value := range t.Header.Caps {
		if string(value) == "true" && capabilities[name] == nil {
			return nil, tape.CapabilityMismatch.At("open", "the tape needs %s", name)
		}
	}
	r := &Replay{tape: t, works: t.Index().Works, blobs: map[string][]byte{}}
	for _, blob := range t.Blobs {
		r.blobs[blob.Hash] = blob.Bytes
	}
	err := r.parse()
	if err == nil {
		err = r.play(null{}, len(t.Events), nil, func(p *player) error {
			if p.pass != nil {
				return tape.Invalid.At("validate", "%s never ends", p.pass.ID)
			}
			return nil
		})
	}
	if failed, ok := errors.AsType[*tape.Error](err); ok {
		failed.Detail.Stage = "validate"
		return nil, tape.Invalid.With(failed.Detail)
	}
	return r, err
}

func (r *Replay) parse() error {
	add := func(to *[]call, index int, e tape.Event) error {
		newCall := calls[e.Kind]
		if newCall == nil {
			return eventFailed(index, e.Kind, errors.New("this renderer never records such an event"))
		}
		*to = append(*to, newCall())
		return eventFailed(index, e.Kind, json.Unmarshal(e.JSON, (*to)[len(*to)-1]))
	}
	for i, b := range r.tape.Bootstrap {
		if err := add(&r.bootstrap, -1-i, b.Create); err != nil {
			return err
		}
	}
	for i, e := range r.tape.Events {
		if err := add(&r.events, i, e); err != nil {
			return err
		}
	}
	return nil
}

func eventFailed(index int, kind tape.Kind, cause error) error {
	if cause == nil {
		return nil
	}
	return tape.EventFailed.With(tape.Detail{
		EventIndex: &index,
		Kind:       kind,
		Stage:      "replay",
		Cause:      fmt.Sprintf("event %d (%s): %v", index, kind, cause),
	})
}

// play runs the bootstrap and the first count events, calling each, if not nil,
// after every event, and last at the end.
func (r *Replay) play(
	d device.Device, count int, each func(p *player, event int) error, last func(*player) error,
) error {
	p := &player{
		Device:   d,
		blobs:    r.blobs,
		live:     map[string]device.Resource{},
		textures: map[string]device.TextureDesc{},
		views:    map[string]*createView{},
	}
	defer p.close()
	for i, c := range r.bootstrap {
		p.restore(r.tape.Bootstrap[i], c)
		if err := eventFailed(-1-i, c.kind(), cmp.Or(p.err, d.Err())); err != nil {
			return err
		}
	}
	for i, c := range r.events[:count] {
		p.run(c)
		err := eventFailed(i, c.kind(), cmp.Or(p.err, d.Err()))
		if err == nil && each != nil {
			err = each(p, i)
		}
		if err != nil {
			return err
		}
	}
	return last(p)
}

// Works returns the number of draws.
func (r *Replay) Works() int { return len(r.works) }

// through returns the number of events up to and with a draw.
func (r *Replay) through(work int) (int, error) {
	if work < 0 || work >= len(r.works) {
		return 0, tape.PositionInvalid.With(tape.Detail{Requested: &work, Available: new(len(r.works)),
			Cause: fmt.Sprintf("there is no draw %d among the tape's %d, which count from 0", work, len(r.works))})
	}
	return r.works[work].Event + 1, nil
}
