package main

import (
	"slices"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/plugins/input"
)

func TestParseKeys(t *testing.T) {
	got := parseKeys([]byte("aZ 90\x1b[C\x1bOA\x1b[15~é\x1b[1;5D\r\x1b"))
	want := []input.Key{
		input.KeyA, input.KeyZ, input.Space, input.Digit9, input.Digit0,
		input.ArrowRight, input.ArrowUp, input.ArrowLeft, input.Enter, input.Escape,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzParseKeys(f *testing.F) {
	f.Add([]byte("a\x1b[1;5D\x1b[12"))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, key := range parseKeys(data) {
			if !key.Valid() {
				t.Errorf("key %d has no name", key)
			}
		}
	})
}

func TestAKeyIsHeldWhileItRepeats(t *testing.T) {
	held := keyboard{}
	began := time.Now()
	var got []string
	for ms := time.Duration(0); ms < 1000; ms += 10 {
		var typed []input.Key
		if ms == 0 || ms >= 300 && ms <= 600 && ms%30 == 0 {
			typed = []input.Key{input.Space}
		}
		for _, event := range held.update(typed, began.Add(ms*time.Millisecond)) {
			got = append(got, string(event.Action)+" at "+(ms*time.Millisecond).String())
		}
	}
	if want := []string{"down at 0s", "up at 730ms"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
