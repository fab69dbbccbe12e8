package ui

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"text/template/parse"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"

	"github.com/ogkernel/ogkernel/internal/tomlfile"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// stringsVersion is the version of the string table format.
const stringsVersion = 1

// T returns the text for a key in the player's language. The arguments are pairs
// of a name and the text that replaces {{.Name}}. A key that the language lacks
// falls back to the first language, and then to the key itself, with a warning.
func (f *Frame) T(key string, pairs ...string) string { return f.translate(key, 0, false, pairs) }

// Plural is [Frame.T] for a text with a form for each amount, as the language's
// grammar has it. The amount replaces {{.Count}}.
func (f *Frame) Plural(key string, count int, pairs ...string) string {
	return f.translate(key, count, true, pairs)
}

// Markup is [Frame.T] for a text that has tags. The texts that are put into it show as they are.
func (f *Frame) Markup(key string, pairs ...string) Markup {
	plain := append(make([]string, 0, 8), pairs...)
	for i := 1; i < len(plain); i += 2 {
		plain[i] = string(Plain(plain[i]))
	}
	return Markup(f.T(key, plain...))
}

// Language is the index, in [Options.Languages], of the language in use.
// [game.Tick.SetLocale] changes it from the next tick on.
func (f *Frame) Language() int { return f.words.current }

// setLanguage takes an index of [Options.Languages].
func (f *Frame) setLanguage(index int) {
	if index < len(f.words.tags) {
		f.words.current = index
		f.mirrored = f.words.mirrored[index]
	}
}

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

// translator holds the game's languages.
type translator struct {
	tags     []language.Tag
	mirrored []bool
	files    []asset.ID
	current  int

	locale  string // the player's, and the language that it matched
	matched int

	tables     []*table // what the localizers were made from
	localizers []*i18n.Localizer
	cache      map[phrase]string
}

type phrase struct {
	language, count int
	plural          bool
	key, pairs      string
}

// maxPhrases bounds the cache of translated texts.
const maxPhrases = 4096

var rightToLeftScripts = []string{"Adlm", "Arab", "Hebr", "Nkoo", "Rohg", "Syrc", "Thaa"}

func newTranslator(assets *asset.Store, languages []string) (translator, error) {
	t := translator{tables: make([]*table, len(languages)), cache: map[phrase]string{}}
	for _, name := range languages {
		tag, err := language.Parse(name)
		if err != nil {
			return translator{}, fault.New("ui-language", "%q is not a language: %w", name, err).
				Fix(`use a tag such as "en" or "pt-BR"`)
		}
		script, _ := tag.Script()
		t.tags = append(t.tags, tag)
		t.mirrored = append(t.mirrored, slices.Contains(rightToLeftScripts, script.String()))
		t.files = append(t.files, assets.Register("strings/"+name+".toml"))
	}
	return t, nil
}

// load reads the tables that are new or have changed.
func (t *translator) load(assets *asset.Store) error {
	var errs []error
	changed := false
	for i, id := range t.files {
		table, err := tables.Get(assets, id)
		if err != nil {
			errs = append(errs, err)
		}
		changed = changed || table != t.tables[i]
		t.tables[i] = table
	}
	if changed {
		bundle := i18n.NewBundle(t.tags[0])
		t.localizers = t.localizers[:0]
		for i, tag := range t.tags {
			if t.tables[i] != nil {
				errs = append(errs, bundle.AddMessages(tag, t.tables[i].messages...))
			}
			t.localizers = append(t.localizers, i18n.NewLocalizer(bundle, tag.String()))
		}
		clear(t.cache)
	}
	return errors.Join(errs...)
}

// match returns the language nearest to a locale.
func (t *translator) match(locale string) int {
	if locale != t.locale && len(t.tags) > 0 {
		t.locale = strings.Clone(locale)
		_, t.matched = language.MatchStrings(language.NewMatcher(t.tags), locale)
	}
	return t.matched
}

func (f *Frame) translate(key string, count int, plural bool, pairs []string) string {
	t := &f.words
	from := len(f.scratch)
	for _, text := range pairs {
		f.scratch = append(append(f.scratch, text...), 0)
	}
	p := phrase{t.current, count, plural, key, f.since(from)}
	if text, ok := t.cache[p]; ok {
		return text
	}
	p.key = strings.Clone(p.key)
	p.pairs = strings.Clone(p.pairs)

	data := map[string]any{"Count": count}
	for words := strings.Split(p.pairs, "\x00"); len(words) > 2; words = words[2:] {
		data[words[0]] = words[1]
	}
	config := &i18n.LocalizeConfig{MessageID: p.key, TemplateData: data}
	if plural {
		config.PluralCount = count
	}
	text := ""
	err := errors.New("the game has no languages")
	if len(t.localizers) > 0 {
		text, err = t.localizers[t.current].Localize(config)
	}
	if err != nil {
		f.warnOnce(fault.New("strings-missing", "%s: %w", p.key, err).Fix("add it to each table in the strings folder"))
		if text == "" {
			text = p.key
		}
	}
	if len(t.cache) >= maxPhrases {
		clear(t.cache)
	}
	t.cache[p] = text
	return text
}
