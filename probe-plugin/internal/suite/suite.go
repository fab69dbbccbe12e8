// Package suite plays a game's playtests together, and reports on them.
package suite

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/failure"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/launch"
	"github.com/ogkernel/ogkernel/probe-plugin/playtest"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// Suite says which playtests to play, and how.
type Suite struct {
	playtest.Options
	Paths    []string       // default: the tests folder beside the manifest
	Pattern  *regexp.Regexp // of a name or a file; nil takes all
	Shard    Shard
	Parallel int           // default: one for each core
	Timeout  time.Duration // of each; default 10 minutes
	// Search has the budget with which Update looks for new inputs.
	Search explore.Options

	searching sync.Mutex
}

// Shard is every Nth playtest, from the Ith. The zero value is all of them.
type Shard struct{ I, N int }

// UnmarshalText reads "I/N".
func (s *Shard) UnmarshalText(text []byte) error {
	if _, err := fmt.Sscanf(string(text)+"\n", "%d/%d\n", &s.I, &s.N); err != nil || s.I < 1 || s.I > s.N {
		return fmt.Errorf("write I/N with I from 1 to N, not %q", text)
	}
	return nil
}

// Prepare reads and chooses the playtests, and builds the game once for all.
func (s *Suite) Prepare(ctx context.Context) (tests []playtest.Playtest, err error) {
	s.Manifest, err = launch.Manifest(s.Manifest)
	if err != nil {
		return nil, err
	}
	s.Kernel, err = launch.Kernel(s.Kernel)
	if err != nil {
		return nil, err
	}
	if len(s.Paths) == 0 {
		s.Paths = []string{filepath.Join(filepath.Dir(s.Manifest), "tests")}
	}
	all, err := playtest.Load(s.Paths...)
	if err != nil {
		return nil, err
	}
	tests, err = s.choose(all)
	if err != nil {
		return nil, err
	}
	return tests, s.build(ctx)
}

// build builds the game, unless the manifest names a program that is built already.
func (s *Suite) build(ctx context.Context) error {
	flags := append([]string{"--config", s.Manifest, "--json"}, s.Args...)
	resolved, err := launch.Run(ctx, s.Kernel, append([]string{"config"}, flags...)...)
	if err != nil {
		return err
	}
	var manifest struct {
		Plugins struct{ Game struct{ Build string } }
	}
	if err := json.Unmarshal(resolved, &manifest); err != nil || manifest.Plugins.Game.Build == "" {
		return err
	}
	_, err = launch.Run(ctx, s.Kernel, append([]string{"build"}, flags...)...)
	return err
}

func (s *Suite) choose(all []playtest.Playtest) (chosen []playtest.Playtest, err error) {
	files, matched := map[string]string{}, 0
	for _, p := range all {
		if other, taken := files[launch.Slug(p.Name)]; taken {
			clash := fault.New("playtest-invalid", "the name %q is too like that in %s", p.Name, other)
			err = errors.Join(err, clash.At(p.File, 0).Fix("give it another"))
		}
		files[launch.Slug(p.Name)] = p.File
		if s.Pattern != nil && !s.Pattern.MatchString(p.Name) && !s.Pattern.MatchString(filepath.Base(p.File)) {
			continue
		}
		if s.Shard.N == 0 || matched%s.Shard.N == s.Shard.I-1 {
			chosen = append(chosen, p)
		}
		matched++
	}
	if matched == 0 {
		where := strings.Join(s.Paths, ", ")
		return nil, fault.New("playtest-missing", "none of the %d playtests in %s is chosen", len(all), where).
			Fix("add a TOML file with commands there, or widen --run")
	}
	return chosen, err
}

// Outcome is how a suite came out.
type Outcome struct {
	Passed    int               `json:"passed"`
	Failed    int               `json:"failed"`
	Unchecked int               `json:"unchecked"` // of those that passed, how many left a check unchecked
	Seconds   float64           `json:"seconds"`
	Tests     []playtest.Result `json:"tests"` // in the order of their files
}

// String counts the playtests by verdict.
func (o Outcome) String() string {
	return fmt.Sprintf("playtests: %d passed, %d failed, %d unchecked in %.1f s",
		o.Passed, o.Failed, o.Unchecked, o.Seconds)
}

func (o *Outcome) count(r playtest.Result) {
	if r.Status != protocol.Pass {
		o.Failed++
		return
	}
	o.Passed++
	if r.Checks.Unchecked > 0 {
		o.Unchecked++
	}
}

// Play plays tests in parallel. It calls finished as each ends, one call at a time.
func (s *Suite) Play(ctx context.Context, tests []playtest.Playtest, finished func(playtest.Result)) Outcome {
	began, outcome := time.Now(), Outcome{Tests: make([]playtest.Result, len(tests))}
	timeout := cmp.Or(s.Timeout, 10*time.Minute)
	var reporting sync.Mutex
	var playing errgroup.Group
	playing.SetLimit(cmp.Or(s.Parallel, runtime.GOMAXPROCS(0)))
	for i, p := range tests {
		playing.Go(func() error {
			ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("the --timeout of %s ran out", timeout))
			defer cancel()
			result := s.playOne(ctx, p)
			reporting.Lock()
			defer reporting.Unlock()
			outcome.Tests[i] = result
			outcome.count(result)
			finished(result)
			return nil
		})
	}
	_ = playing.Wait() // none returns an error
	outcome.Seconds = time.Since(began).Seconds()
	return outcome
}

// Describe returns a line on a result and, under it, its warnings and failures.
func Describe(r playtest.Result) string {
	label, details := "ok  ", []string(nil)
	if r.Status != protocol.Pass {
		label, details = "FAIL", []string{r.File, r.String()}
	}
	text := fmt.Sprintf("%s %s (%d passed, %d failed, %d unchecked; %.1f s)",
		label, r.Name, r.Checks.Passed, r.Checks.Failed, r.Checks.Unchecked, r.Seconds)
	inEvidence := slices.ContainsFunc(r.Checks.Failures, func(f failure.Failure) bool { return f.Evidence != nil })
	if r.Run != nil && !inEvidence {
		for _, warning := range r.Warnings {
			details = append(details, "warning: "+warning)
		}
	}
	return strings.ReplaceAll(strings.Join(append([]string{text}, details...), "\n"), "\n", "\n     ")
}
