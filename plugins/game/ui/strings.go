package ui

import (
	"errors"
	"slices"
	"strings"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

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
		f.warn(fault.New("strings-missing", "%s: %w", p.key, err).Fix("add it to each table in the strings folder"))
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
