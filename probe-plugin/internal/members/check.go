package members

import (
	"context"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/observe"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/session"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// checkMembers check expectations, and explain failures.
type checkMembers struct {
	game   *observe.Game
	clock  *session.Clock
	checks *session.Checks
	files  *session.Files
}

func (m checkMembers) table() table {
	return table{
		"expect":       define(0, "Check an expectation now.", m.expect),
		"expectations": define(0, "The expectations checked since the last call.", m.expectations),
		"evidence":     define(0, "The state, events, screenshot and errors that explain a failure.", m.evidence),
	}
}

type expectParams struct {
	What expect.Expectation `json:"what"`
}

func (m checkMembers) expect(ctx context.Context, p expectParams) (protocol.ExpectResult, error) {
	return m.checks.Expect(ctx, p.What), nil
}

func (m checkMembers) expectations(context.Context, none) (protocol.ExpectReport, error) {
	return m.checks.TakeReport(), nil
}

func (m checkMembers) evidence(ctx context.Context, _ none) (*protocol.Evidence, error) {
	return session.Gather(ctx, m.game, m.clock, m.files), nil
}
