package contract

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/ogkernel/ogkernel/internal/world"
)

type rank struct{ Tick uint64 }

// worldLink has a world of one named entity, and writes its images to three buffers in turn, as the kernel does.
type worldLink struct {
	Link
	world   world.Driver
	ranks   world.Component[rank]
	hero    world.Entity
	writers [ViewBuffers]*world.ViewWriter
	buffers [ViewBuffers][]byte
}

func newWorldLink(t *testing.T) *worldLink {
	l := &worldLink{world: world.New()}
	l.ranks = world.Register[rank](l.world)
	if err := errors.Join(l.world.Seal(), l.world.Format(make([]byte, 1<<20))); err != nil {
		t.Fatal(err)
	}
	l.hero = l.world.Spawn(l.world.Named("hero"), rank{})
	for i := range ViewBuffers {
		l.writers[i] = world.NewViewWriter([]string{"*"})
		l.buffers[i] = make([]byte, 1<<16)
	}
	return l
}

func (l *worldLink) step() {
	l.world.SetTick(l.world.Tick() + 1)
	l.ranks.Get(l.hero).Tick = l.world.Tick()
}

func (l *worldLink) Image(context.Context, ImageRequest) (Image, error) {
	i := l.world.Tick() % ViewBuffers
	length, err := l.writers[i].Write(l.world, l.buffers[i])
	return Image{Moment{Version: l.world.Tick() + 1}, Memory{Bytes: l.buffers[i]}, length}, err
}

func TestASteadyViewAllocatesNothing(t *testing.T) {
	l := newWorldLink(t)
	k := NewKernel(Start{}, l, Surroundings{})
	frame := func() {
		l.step()
		view, err := k.View(t.Context())
		if err != nil || view.Name(l.hero) != "hero" || world.Reader[rank](view.View).Get(l.hero).Tick != view.Tick() {
			t.Fatalf("the view of tick %d is wrong: %v", l.world.Tick(), err)
		}
	}
	for range 2 * ViewBuffers {
		frame()
	}
	if n := testing.AllocsPerRun(50, frame); n != 0 {
		t.Errorf("a view takes %v allocations", n)
	}
}

func TestTheLastThreeViewsStayWholeWhileTheWorldChanges(t *testing.T) {
	l := newWorldLink(t)
	k := NewKernel(Start{}, l, Surroundings{})
	var held []View
	var others []world.Entity
	for range 20 {
		l.step()
		l.world.SetName(l.hero, fmt.Sprint("hero ", l.world.Tick()))
		if l.world.Tick()%4 == 0 { // which empties a table
			for _, e := range others {
				l.world.Despawn(e)
			}
		} else {
			others = append(others, l.world.Spawn(rank{}))
		}
		view, err := k.View(t.Context())
		_, again := k.View(t.Context()) // the same version, which must push no view out
		if err := errors.Join(err, again); err != nil {
			t.Fatal(err)
		}

		held = append(held, view)
		for _, v := range held[max(len(held)-ViewBuffers, 0):] {
			tick := v.Version - 1
			name := fmt.Sprint("hero ", tick)
			for range 100 { // enough to have the names indexed
				if v.Tick() != tick || v.Name(l.hero) != name || v.Find(name) != l.hero || v.Len() != 1+int(tick%4) {
					t.Fatalf("at tick %d, the view of tick %d has %q among %d entities",
						l.world.Tick(), tick, v.Name(l.hero), v.Len())
				}
			}
		}
	}
}
