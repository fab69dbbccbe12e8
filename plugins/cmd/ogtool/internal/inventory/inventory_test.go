package inventory_test

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/plugins/cmd/ogtool/internal/inventory"
)

func TestANamedLevelIsCheckedAndBringsItsFiles(t *testing.T) {
	fsys := os.DirFS("../../../../../internal/asset/ldtk/testdata")
	items := inventory.Load(fsys, inventory.Files(fsys), func() {})
	taken := inventory.Take(fsys, items, []inventory.Name{{Path: "cave.ldtk#Pit"}, {Path: "cave.ldtk#Hal"}})
	if len(taken.Errors) != 1 || !strings.Contains(taken.Errors[0].Error(), "ldtk-unknown-level") {
		t.Errorf("the errors are %v", taken.Errors)
	}
	for _, item := range items {
		if !item.Named || item.Broken {
			t.Errorf("got %+v", item)
		}
	}
}

func TestAScriptsMistakesAreReportedByLine(t *testing.T) {
	fsys := fstest.MapFS{"inn.yarn": {Data: []byte("title: Start\n---\nAnn: Hello.\n<<set $coins = 1 + true>>\n===\n")}}
	items := inventory.Load(fsys, []string{"inn.yarn"}, func() {})
	taken := inventory.Take(fsys, items, []inventory.Name{{Path: "inn.yarn"}})
	if len(taken.Errors) == 0 || !strings.Contains(taken.Errors[0].Error(), "inn.yarn:4") {
		t.Errorf("the errors are %v", taken.Errors)
	}
}

func TestAPartOfAFileOfNoKnownKindNamesThatFile(t *testing.T) {
	fsys := fstest.MapFS{"hero.psd": {}}
	items := inventory.Load(fsys, []string{"hero.psd"}, func() {})
	taken := inventory.Take(fsys, items, []inventory.Name{{Path: "hero.psd##2"}})
	if taken.Errors != nil || !items[0].Named {
		t.Errorf("it gives %v, and the item is %+v", taken.Errors, items[0])
	}
}
