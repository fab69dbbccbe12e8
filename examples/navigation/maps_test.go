package main

import (
	"slices"
	"strings"
	"testing"
)

const small = "type octile\nheight 2\nwidth 3\nmap\n.@.\nT..\n"

func TestAMapIsReadHoweverItWasSaved(t *testing.T) {
	for _, text := range []string{small, "\ufeff" + strings.ReplaceAll(small, "\n", " \r\n") + "\r\n"} {
		size, costs, err := parseMap(text)
		if err != nil || size.X != 3 || !slices.Equal(costs, []uint8{1, 0, 1, 0, 1, 1}) {
			t.Errorf("%q is %v, %v, %v", text, size, costs, err)
		}
	}
	_, _, err := parseMap(strings.Replace(small, "T..", "T.", 1))
	if err == nil || !strings.HasPrefix(err.Error(), "6:") {
		t.Errorf("a short row gives %v", err)
	}
}

func FuzzParseMap(f *testing.F) {
	f.Add(small)
	f.Fuzz(func(t *testing.T, text string) {
		if size, costs, err := parseMap(text); err == nil && len(costs) != size.X*size.Y {
			t.Errorf("%v has %d cells", size, len(costs))
		}
	})
}
