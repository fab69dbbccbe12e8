package effects

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/ogkernel/ogkernel/internal/contract"
)

func sounds(tick uint64, names ...string) (made []contract.Emitted) {
	for _, name := range names {
		made = append(made, contract.Emitted{Tick: tick, Kind: name, Shared: true})
	}
	return made
}

func TestRollbackNeitherDoublesNorLoses(t *testing.T) {
	var l Ledger
	var heard []string
	ids := map[uint64]string{}
	hear := func(news []contract.Effect) {
		for _, e := range news {
			if e.Settles != (ids[e.ID] == e.Kind) {
				t.Errorf("%v settles something else", e)
			}
			ids[e.ID], heard = e.Kind, append(heard,
				fmt.Sprint(e.Kind, " ", [...]string{"confirmed", "predicted", "cancelled"}[e.State]))
		}
	}
	hear(l.Admit(sounds(4, "certain"), 5))
	hear(l.Admit(sounds(5, "hit", "hit", "ghost"), 5))
	for range 5 {
		l.BeginRollback(5)
		hear(l.Admit(sounds(5, "hit", "late", "hit"), 5))
		hear(l.Settle(5))
	}
	hear(l.Settle(6))
	want := []string{
		"certain confirmed", "hit predicted", "hit predicted", "ghost predicted", "late predicted",
		"ghost cancelled", "hit confirmed", "hit confirmed", "late confirmed",
	}
	if !slices.Equal(heard, want) {
		t.Errorf("heard %q, want %q", heard, want)
	}
}

func TestLaggingSubscriberHoldsTheLoopOnlyIfExact(t *testing.T) {
	for _, exact := range []bool{true, false} {
		s := NewStream([]string{"wanted"}, false, func() {})
		s.Open(exact)
		s.Push([]contract.Effect{{Kind: "wanted", Data: make([]byte, maxLagBytes)}, {Kind: "other"}}, 1)
		if s.Behind() != exact {
			t.Errorf("exact is %v, and Behind %v", exact, s.Behind())
		}
		ctx, cancel := context.WithCancel(t.Context())
		var got contract.Batch
		go func() { _ = s.Deliver(ctx, func(b contract.Batch) error { got = b; return nil }) }()
		s.Flush(ctx, true)
		cancel()
		if s.Behind() || got.Tick != 1 || got.Jumped == exact || exact != (len(got.Effects) == 1) {
			t.Errorf("exact is %v, and it got %d effects, jumped %v", exact, len(got.Effects), got.Jumped)
		}
	}
}
