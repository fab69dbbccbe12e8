package main

import (
	"path/filepath"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

func TestEachTemplatePassesItsPlaytest(t *testing.T) {
	t.Parallel()
	templates, err := games.ReadDir("internal/templates")
	if err != nil || len(templates) != 4 {
		t.Fatalf("the templates are %v (%v)", templates, err)
	}
	for _, template := range templates {
		t.Run(template.Name(), func(t *testing.T) {
			p := project{t, filepath.Join(t.TempDir(), "game")}
			if r := plugintest.Run(t, "new", "--template", template.Name(), p.dir); r.Status != 0 {
				t.Fatal(r)
			}
			p.expect(0, "1 passed", "test")
		})
	}
}
