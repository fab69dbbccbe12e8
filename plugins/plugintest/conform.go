package plugintest

import (
	"path/filepath"
	"testing"
)

// Conform holds a plugin to the contract, as `ogkernel conform` does, with a subtest
// for each rule. The program is an executable or the folder of a Go main package.
// One whose sources are at hand is checked on both hosts.
// The slot is the standard one that it must fill, or "" to go by what it claims.
func Conform(t *testing.T, program, slot string, args ...string) {
	t.Helper()
	if filepath.Base(program) != program || program == "." {
		program, _ = filepath.Abs(program)
	}
	r := Run(t, append([]string{"conform", "--json", "--slot=" + slot, "--", program}, args...)...)
	var report struct {
		Rules []struct{ Rule, Failure string }
	}
	if err := r.Decode(&report); err != nil || len(report.Rules) == 0 {
		t.Fatalf("ogkernel conform: %v", r)
	}
	for _, rule := range report.Rules {
		t.Run(rule.Rule, func(t *testing.T) {
			if rule.Failure != "" {
				t.Error(rule.Failure)
			}
		})
	}
}
