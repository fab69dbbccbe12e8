package main

import (
	"cmp"
	"strconv"

	"github.com/ogkernel/ogkernel/plugins/game/ui"
)

// Bag is an inventory.
type Bag struct {
	Slots [20]Stack
	Open  int32 `doc:"The slot whose popup is showing, from 1."`
}

// Stack is some things of one kind.
type Stack struct{ Kind, Count int32 }

var kinds = []struct{ icon, name string }{
	{"heart", "item.heart"}, {"star", "item.star"}, {"clock", "item.clock"}, {"lock", "item.lock"},
	{"music", "item.music"},
}

func (b *Bag) fill() {
	copy(b.Slots[:], []Stack{{0, 5}, {1, 1}, {2, 2}, {}, {3, 1}, {4, 12}, {}, {0, 3}})
}

func (b *Bag) show(f *ui.Frame, player string) {
	f.With("title").Label(f.T("bag"))
	f.ID("welcome").Rich(f.Markup("welcome", "Name", cmp.Or(player, f.T("stranger"))))
	f.Grid("slots", 5, func() {
		for i := range b.Slots {
			b.slot(f, i)
		}
	})
	f.With("muted").ID("hint").Rich(f.Markup("hint"))
}

func (b *Bag) slot(f *ui.Frame, i int) {
	stack := &b.Slots[i]
	kind := kinds[stack.Kind]
	pressed := f.With("inventory-slot").ButtonWith(strconv.Itoa(i), func() {
		if stack.Count > 0 {
			f.With("item-icon").Icon(kind.icon)
			f.With("slot-count").Labelf("%d", stack.Count)
		}
	})
	if from, dropped := f.Drop("stack"); dropped {
		*stack, b.Slots[from] = b.Slots[from], *stack
	}
	if stack.Count == 0 {
		return
	}
	f.Drag("stack", i)
	f.Tooltip(func() {
		f.Rich(f.Markup(kind.name))
		f.With("muted").Rich(f.Markup("count", "Count", strconv.Itoa(int(stack.Count))))
	})
	if pressed {
		b.Open = int32(i + 1)
	}
	if b.Open == int32(i+1) {
		f.Popup("actions", func() { b.actions(f, stack) })
	}
}

func (b *Bag) actions(f *ui.Frame, stack *Stack) {
	used := f.Button("use", f.T("use"))
	discarded := f.Button("discard", f.T("discard"))
	if used {
		stack.Count--
	}
	if discarded {
		*stack = Stack{}
	}
	if used || discarded || f.Back() {
		b.Open = 0
	}
}

// scores lists a hundred thousand players, of whom only a dozen are declared in any tick.
func scores(f *ui.Frame) {
	const players = 100_000
	f.With("title").Label(f.T("scores"))
	f.With("table").Rows("table", players, 40, func(i int) {
		f.With("score").ButtonWith("player", func() {
			f.ID("rank").Labelf("#%d", i+1)
			f.Richf("%d [icon=star/]", 7*(players-i))
		})
	})
}
