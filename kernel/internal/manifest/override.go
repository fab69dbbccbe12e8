package manifest

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/ogkernel/ogkernel/internal/tomlfile"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Override sets one key from the command line.
type Override struct {
	Flag string // as errors should name it
	Key  string // dotted
	// Value is TOML where the key can take that, and otherwise plain text.
	Value string
}

// Quote writes a flag's value for an [Override]: a bool, a number, a string or a list of them.
func Quote(value any) string {
	text, _ := json.Marshal(value) // these kinds of JSON are TOML's too, but for this one character
	return strings.ReplaceAll(string(text), "\x7f", `\u007f`)
}

func (o Override) layer() layer {
	f, err := o.parse(o.Value)
	if err != nil || f.Decode(f.Values, new(Manifest)) != nil {
		text, textErr := o.parse(Quote(o.Value))
		if textErr == nil && (err != nil || text.Decode(text.Values, new(Manifest)) == nil) {
			f = text
		}
	}
	if f == nil { // the key itself is malformed: decoding will say that it is unknown
		f, _ = tomlfile.Parse(o.Flag, []byte(Quote(o.Key)+" = 0"))
	}
	return layer{file: f, table: f.Values, user: true, flag: &o}
}

func (o Override) parse(value string) (*tomlfile.File, error) {
	return tomlfile.Parse(o.Flag, fmt.Appendf(nil, "%s = %s", o.Key, value))
}

func (l layer) decode(m *Manifest) error {
	var faults []error
	for _, e := range fault.List(l.file.Decode(l.table, m, l.prefix...)) {
		e.Code = strings.Replace(e.Code, "toml-", "manifest-", 1)
		if l.flag != nil {
			e.Line = 0
		}
		faults = append(faults, e)
	}
	return errors.Join(faults...)
}
