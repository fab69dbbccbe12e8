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

func TestATagIsAddedToThoseInForce(t *testing.T) {
	for _, c := range []struct {
		goflags string
		user    []string
		want    string
	}{
		{"", nil, "-tags=ours"},
		{"-race -tags=a,b", []string{"-v"}, "-tags=a,b,ours"},
		{"-tags=a", []string{"--tags=b"}, "-tags=b,ours"},
		{"", []string{"-tags=a", "-tags", "b c"}, "-tags=b,c,ours"},
	} {
		if got := WithTag(c.goflags, c.user, "ours"); !slices.Equal(got, append(c.user, c.want)) {
			t.Errorf("GOFLAGS=%s and %q give %q, want %s last", c.goflags, c.user, got, c.want)
		}
	}
}

func FuzzMerge(f *testing.F) {
	f.Add(`-count=1 '-gcflags=-N -l' "-ldflags=-X 'a=b c'" -tags=a`, "-race -gcflags all=-N -tags")
	f.Fuzz(func(t *testing.T, goflags, user string) {
		for _, flag := range Merge(goflags, WithTag(goflags, strings.Fields(user), "ours"), "-d=x", "-s") {
			if strings.HasPrefix(flag, "-gcflags=") && !strings.Contains(flag, "-d=x") {
				t.Errorf("%q would cancel ours", flag)
			}
		}
	})
}
