package drawn

import (
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Streamed is the resource that lists the assets that are in use or soon will be.
// A renderer decodes those that join the list on another goroutine, and
// uploads them one a frame; it lets go of those that leave it.
type Streamed struct {
	Assets world.List[asset.ID] // in rising order
}
