// Package driver lets a conformance run link its driver into the program of the plugin that it checks.
package driver

import (
	"github.com/ogkernel/ogkernel/internal/endpoint"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/cmd/ogtool/internal/conform"
)

// New returns the driver.
func New() plugins.Plugin { return endpoint.Capture(conform.ServeDriver) }
