package main

import (
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/probe-plugin/playtest"
)

func TestPlaytests(t *testing.T) {
	playtest.Options{Kernel: plugintest.Program(t, "ogkernel")}.TestFiles(t)
}
