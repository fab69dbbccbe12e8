package identity

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/ogkernel/ogkernel/plugins"
)

func TestEachRunningCopyIsAPlayerAndARestartIsTheSameOne(t *testing.T) {
	settings := plugins.Settings{Store: filepath.Join(t.TempDir(), "store.json")}
	start := func(name string) Identity {
		id, err := Load(settings, name)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(id.Release)
		return id
	}
	first, second := start(""), start("")
	second.Release()
	named, again := start("Ann"), start("")
	if first.Key.Equal(second.Key) || named.Key.Equal(second.Key) || !again.Key.Equal(second.Key) {
		t.Error("the identities are mixed up")
	}
}

func TestWithNowhereToKeepItAnIdentityLastsOneRun(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	first, err := Load(plugins.Settings{Out: file}, "")
	second, _ := Load(plugins.Settings{Out: file}, "")
	if err == nil || first.Key.Equal(second.Key) {
		t.Errorf("the keys are equal, or the error is %v", err)
	}
}
