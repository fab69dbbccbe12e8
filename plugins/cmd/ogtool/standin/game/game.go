// Package game lets a conformance run link its stand-in game into the program of the plugin that it checks.
package game

import (
	"github.com/ogkernel/ogkernel/internal/endpoint"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/cmd/ogtool/internal/conform"
)

// New returns the stand-in game.
func New() plugins.Plugin { return endpoint.Capture(conform.ServeGame) }
