package main

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/plugins/span"
)

// A terminal reports no releases, only a key's repeats. So a key counts as held
// until its next repeat is overdue.
const (
	firstRepeat = 350 * time.Millisecond
	nextRepeat  = 120 * time.Millisecond
)

const interrupt = 3 // Ctrl-C, which a raw terminal passes on as a byte

var namedKeys = map[byte]input.Key{
	' ': input.Space, '\r': input.Enter, '\t': input.Tab, 0x1b: input.Escape, 0x7f: input.Backspace,
	'0': input.Digit0, '-': input.Minus, '=': input.Equal, ',': input.Comma, '.': input.Period, '/': input.Slash,
}

var arrows = map[byte]input.Key{'A': input.ArrowUp, 'B': input.ArrowDown, 'C': input.ArrowRight, 'D': input.ArrowLeft}

// parseKeys returns the keys in what a terminal sent, skipping those it does not know.
func parseKeys(data []byte) (keys []input.Key) {
	for len(data) > 0 {
		c := data[0]
		length := 1
		key := namedKeys[c]
		switch {
		case c == 0x1b && len(data) > 2 && (data[1] == '[' || data[1] == 'O'):
			for length = 3; length < len(data) && data[length-1] < '@'; { // parameters, then a final letter
				length++
			}
			key = arrows[data[length-1]]
		case c|0x20 >= 'a' && c|0x20 <= 'z':
			key = input.KeyA + input.Key(c|0x20-'a')
		case c >= '1' && c <= '9':
			key = input.Digit1 + input.Key(c-'1')
		}
		data = data[length:]
		if key != 0 {
			keys = append(keys, key)
		}
	}
	return keys
}

// keyboard holds, for each key that counts as down, when it will be let go.
type keyboard map[input.Key]time.Time

// update returns the presses among some keys just typed, and the releases now due.
func (held keyboard) update(typed []input.Key, now time.Time) (events []input.Event) {
	for _, key := range typed {
		if _, down := held[key]; down {
			held[key] = now.Add(nextRepeat)
			continue
		}
		held[key] = now.Add(firstRepeat)
		events = append(events, input.Event{Kind: input.KindKey, Key: key, Action: input.Down})
	}
	for _, key := range slices.Sorted(maps.Keys(held)) {
		if now.After(held[key]) {
			delete(held, key)
			events = append(events, input.Event{Kind: input.KindKey, Key: key, Action: input.Up})
		}
	}
	return events
}

// hearKeys offers the kernel what is typed, until the run ends or Ctrl-C ends it.
func hearKeys(ctx context.Context, tty io.Reader, k *plugins.Kernel) {
	typed := make(chan []byte)
	go func() {
		for {
			data := make([]byte, 256)
			n, err := tty.Read(data)
			if err != nil {
				return
			}
			typed <- data[:n]
		}
	}()
	held := keyboard{}
	for clock := time.Tick(10 * time.Millisecond); ctx.Err() == nil; {
		var data []byte
		select {
		case data = <-typed:
		case <-clock:
		}
		var err error
		for _, event := range held.update(parseKeys(data), time.Now()) {
			encoded, _ := json.Marshal(event) // a key event always encodes
			err = k.Offer(ctx, span.Now(), encoded)
		}
		if bytes.IndexByte(data, interrupt) >= 0 {
			err = k.Quit(ctx)
		}
		if err != nil && ctx.Err() == nil {
			k.Log.Warn("a key was lost", "error", err)
		}
	}
}
