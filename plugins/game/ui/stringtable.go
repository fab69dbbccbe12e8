package ui

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"text/template/parse"

	"github.com/nicksnyder/go-i18n/v2/i18n"

	"github.com/ogkernel/ogkernel/internal/tomlfile"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// stringsVersion is the version of the string table format.
const stringsVersion = 1

// table is one language's messages.
type table struct{ messages []*i18n.Message }

var tables = asset.NewLoader(func(fsys fs.FS, path string) (*table, error) {
	data, err := asset.Read(fsys, path)
	if err != nil {
		return nil, err
	}
	return parseTable(path, data)
})

func parseTable(name string, data []byte) (*table, error) {
	file, err := tomlfile.Parse(name, data)
	if err != nil {
		return nil, err
	}
	if _, isNumber := file.Values["version"].(int64); isNumber { // and not a string with that key
		if _, err := file.TakeVersion("strings", stringsVersion); err != nil {
			return nil, err
		}
	}
	t := new(table)
	if err := t.read(file, file.Values, nil); err != nil {
		return nil, err
	}
	return t, nil
}

// read takes a text, a table of plural forms, or a table of more keys.
func (t *table) read(file *tomlfile.File, value any, path []string) error {
	var forms struct{ Zero, One, Two, Few, Many, Other string }
	nested, isTable := value.(map[string]any)
	if _, isPlural := nested["other"].(string); isPlural {
		if err := file.Decode(value, &forms, path...); err != nil {
			return err
		}
	} else if isTable {
		var errs []error
		for _, key := range file.Keys(nested, path...) {
			errs = append(errs, t.read(file, nested[key], append(slices.Clip(path), key)))
		}
		return errors.Join(errs...)
	} else if err := file.Decode(value, &forms.Other, path...); err != nil {
		return err
	}
	id := strings.Join(path, ".")
	for _, text := range []string{forms.Zero, forms.One, forms.Two, forms.Few, forms.Many, forms.Other} {
		if _, err := parse.Parse(id, text, "", ""); err != nil {
			return file.Locate(fault.New("strings-invalid", "%w", err).Fix("write a placeholder as {{.Name}}"), path...)
		}
	}
	or := func(form string) string { return cmp.Or(form, forms.Other) }
	t.messages = append(t.messages, &i18n.Message{
		ID: id, Zero: or(forms.Zero), One: or(forms.One), Two: or(forms.Two), Few: or(forms.Few), Many: or(forms.Many),
		Other: forms.Other,
	})
	return nil
}
