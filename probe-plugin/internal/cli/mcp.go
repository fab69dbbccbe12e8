package cli

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/agent"
)

// mcpCommand is "ogkernel mcp".
type mcpCommand struct {
	Config string `help:"The game's manifest. Default: the nearest game.toml." placeholder:"FILE"`
}

// Run serves until standard input closes. The games that it starts get pipes of
// their own, so that nothing else reads its input or writes its output.
func (c *mcpCommand) Run(ctx context.Context) error {
	return agent.Serve(ctx, c.Config, &mcp.StdioTransport{})
}
