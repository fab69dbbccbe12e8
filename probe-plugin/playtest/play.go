package playtest

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/failure"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/launch"
)

// Options says where and how playtests are played.
type Options struct {
	Manifest string   // default: the nearest game.toml in or above the working folder
	Kernel   string   // default: $OG_KERNEL, else ogkernel on the PATH
	Out      string   // each playtest gets a folder in it; default "out/tests"
	Update   bool     // write reference frames instead of comparing with them
	Strict   bool     // an unchecked check fails
	Args     []string // further flags of ogkernel, such as "--no-render"
}

// session is one playtest being played.
type session struct {
	Playtest
	options  Options // with Manifest and Kernel absolute, and Out the playtest's own
	checks   *Checks
	agreed   int        // of the checks that passed, those that compared hashes
	relay    string     // the URL of the present stage's, when there is a room
	finished []*process // in the order played
}

// Play plays the playtest. Whatever goes wrong is a failure in the result, and
// leaves a replay. Its folder under Options.Out is emptied first.
func (p Playtest) Play(ctx context.Context, options Options) Result {
	began := time.Now()
	result := Result{Name: p.Name, File: p.File, Checks: Checks{Failures: []failure.Failure{}}}
	s := &session{Playtest: p, options: options, checks: &result.Checks}
	err := s.prepare()
	if err == nil {
		result.Run = s.play(ctx)
	} else {
		s.checks.fail(failure.Failure{Message: err.Error()})
	}
	s.conclude()
	result.Status = s.checks.verdict()
	result.Seconds = time.Since(began).Seconds()
	return result
}

func (s *session) prepare() (err error) {
	if err := s.validate(func(e *fault.Error, _ ...string) *fault.Error { return e }); err != nil {
		return err
	}
	o := &s.options
	o.Kernel, err = launch.Kernel(o.Kernel)
	if err != nil {
		return err
	}
	o.Manifest, err = launch.Manifest(o.Manifest)
	if err != nil {
		return err
	}
	o.Out, err = filepath.Abs(filepath.Join(cmp.Or(o.Out, filepath.Join("out", "tests")), launch.Slug(s.Name)))
	if err != nil {
		return err
	}
	return emptyFolder(o.Out)
}

// emptyFolder removes what an earlier playtest left in a folder, and refuses one
// that holds anything else.
func emptyFolder(dir string) error {
	entries, _ := os.ReadDir(dir) // none, when it is not there yet
	if _, err := os.Stat(filepath.Join(dir, scriptName)); err != nil && len(entries) > 0 {
		return fault.New("playtest-folder", "%s holds files that no playtest wrote", dir).
			Fix("choose another --out, or another name for the playtest")
	}
	return os.RemoveAll(dir)
}

// play runs every process, and stops early when one does not get to its end.
func (s *session) play(ctx context.Context) *Run {
	first := s.stage(ctx, "", nil)
	if first == nil {
		return nil
	}
	if s.SearchTicks > 0 {
		if err := s.searchOn(ctx, s.finished[0]); err != nil {
			s.checks.fail(failure.Failure{Message: err.Error()})
			return first
		}
	}
	for i, next := range s.Then {
		later := s.stage(ctx, fmt.Sprint("then-", i+1), &next)
		if later == nil {
			return first
		}
		first.Then = append(first.Then, later)
	}
	for i := 2; i <= s.Runs; i++ {
		again := s.stage(ctx, fmt.Sprint("run-", i), nil)
		if again == nil {
			return first
		}
		first.Hashes = append(first.Hashes, again.Hash)
		s.agree(first.Hash, again.Hash,
			fmt.Sprintf("run %d ended on another hash than the first; --verify finds the system at fault", i))
	}
	if s.Check != nil {
		s.Check(first, s.checks)
	}
	return first
}

func (s *session) agree(want, got, otherwise string) {
	if got == want {
		s.checks.Passed++
		s.agreed++
		return
	}
	s.checks.fail(failure.Failure{Message: fmt.Sprintf("%s (%s, not %s)", otherwise, got, want)})
}

// conclude fails a playtest that proved nothing, and keeps replays only of one
// that failed.
func (s *session) conclude() {
	c := s.checks
	if c.Passed+c.Failed+c.Unchecked == 0 {
		c.fail(failure.Failure{Message: "the playtest makes no check; add a goal, or an expect or until step"})
	}
	// That hashes agree says nothing of what the unchecked checks were written to show.
	if c.Unchecked > 0 && c.Failed == 0 && (c.Passed == s.agreed || s.options.Strict) {
		c.fail(failure.Failure{Message: fmt.Sprintf("%d checks needed a renderer, and there is none; "+
			"play it with one, or check a fact, an entity or an event too", c.Unchecked)})
	}
	failures := s.checks.Failures
	if len(failures) > 0 && len(s.finished) > 0 && failures[0].Commands == "" {
		s.finished[0].describe(&failures[0])
	}
	if len(failures) > 0 {
		return
	}
	for _, p := range s.finished {
		_ = os.Remove(p.replay()) // one left behind does no harm
	}
}
