package goflags

import (
	"slices"
	"strings"
	"testing"
)

func TestOursGoIntoEveryFlagThatWouldCancelThem(t *testing.T) {
	const goflags = `-count=1 '-gcflags=-N -l' "-ldflags=-X 'a=b c'"`
	got := Merge(goflags, strings.Fields("-race -gcflags all=-N --ldflags=-v"), "-d=x", "-s")
	want := []string{
		"-gcflags=all=-d=x", "-ldflags=-s", "-gcflags=-N -l -d=x", "-ldflags=-X 'a=b c' -s",
		"-race", "-gcflags=all=-N -d=x", "--ldflags=-v -s",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
