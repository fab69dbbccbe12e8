package playtest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/failure"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/launch"
)

// searchOn checks that `ogkernel explore` reaches the goal from where a process ended.
func (s *session) searchOn(ctx context.Context, p *process) error {
	args := slices.Concat([]string{"explore"}, p.game[1:], []string{
		"--after", p.replay(), "--goal", s.Goal, "--ticks", strconv.Itoa(s.SearchTicks),
		"--size", cmp.Or(s.Size, launch.DefaultSize),
	})
	search, err := launch.Start(ctx, s.options.Kernel, args...)
	if err != nil {
		return err
	}
	switch search.Wait() {
	case 0:
		s.checks.Passed++
	case 1:
		const message = "a search of %d ticks from where the commands end did not reach %s: a soft lock is suspected"
		s.checks.fail(failure.Failure{Message: fmt.Sprintf(message, s.SearchTicks, s.Goal)})
	default:
		return search.Failure()
	}
	return nil
}
