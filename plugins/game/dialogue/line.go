package dialogue

import (
	"cmp"

	"golang.org/x/text/language"

	"github.com/ogkernel/ogkernel/internal/asset/yarnfile"
	"github.com/ogkernel/ogkernel/internal/yarn"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
)

// Line is a line or an option, in the player's language. Its slices must not be changed.
type Line struct {
	ID      string // "line:..." if it has that tag
	Speaker string // what stands before its first colon
	Text    string // the rest, with its values put in and its markup taken out
	// Character is the speaker as the script names them, whatever the language.
	Character string
	Tags      []string
	Marks     []Mark
	Enabled   bool // an option can be chosen

	whole string
}

// String returns the line with its speaker.
func (l Line) String() string { return l.whole }

// Mark is markup over some bytes of a line's Text: [wave] and [/wave], or [pause=2/] over none.
type Mark = yarn.Mark

// Line returns the latest line, which stays while options are on offer. Since it is in the player's
// language, the step of an online game cannot ask for it, nor for the options.
func (m *Module) Line(t *game.Tick) Line {
	c := m.conversation.Read()
	return m.reader.read(t, c.Script, c.Line)
}

// Options returns the options on offer, those that are not enabled included. They last until the next call.
func (m *Module) Options(t *game.Tick) []Line {
	c, r := m.conversation.Read(), &m.reader
	r.options = r.options[:0]
	for _, option := range c.Options.Items(t) {
		r.options = append(r.options, r.read(t, c.Script, option))
	}
	return r.options
}

var translations = asset.NewLoader(yarnfile.LoadTranslation)

// maxCached is how many lines a reader keeps.
const maxCached = 256

// reader puts utterances into the player's language. It is only a cache.
type reader struct {
	lines   map[readerKey]Line
	options []Line
}

type readerKey struct {
	utterance
	script asset.ID
	locale game.Text
	assets uint64
}

func (r *reader) read(t *game.Tick, script asset.ID, u utterance) Line {
	if u.Template == 0 {
		return Line{}
	}
	key := readerKey{u, script, t.Surface().Locale, t.Assets().Version()}
	line, known := r.lines[key]
	if known {
		return line
	}
	if r.lines == nil || len(r.lines) == maxCached {
		r.lines = map[readerKey]Line{}
	}
	line = render(t, t.AssetPath(uint64(script)), u.plain(t))
	r.lines[key] = line
	return line
}

// render falls back to the line as it was written if its translation is missing or broken.
func render(t *game.Tick, script string, u yarn.Utterance) Line {
	translation, locale := translate(t, script, u.ID)
	written, _ := u.Render("", language.English)
	shown, err := u.Render(translation, locale)
	if err != nil {
		t.Warn(fault.New("yarn-markup", "the line %q: %w", cmp.Or(translation, u.Template), err).At(script, 0))
		shown = written
	}
	return Line{
		ID: u.ID, Speaker: shown.Speaker, Text: shown.Text, Tags: u.Tags, Marks: shown.Marks, Enabled: u.Enabled,
		Character: written.Speaker, whole: shown.String(),
	}
}

// translate looks for a line in the player's language, then in its parents, such as fr for fr-CA.
// Lines as they are written are taken to be English, unless the player's language has a table.
func translate(t *game.Tick, script, id string) (translation string, locale language.Tag) {
	locale = language.English
	for tag := language.Make(t.Locale()); !tag.IsRoot(); tag = tag.Parent() {
		table, err := translations.Load(t.Assets(), yarnfile.TranslationPath(script, tag.String()))
		t.Warn(err)
		if table[id] != "" && id != "" {
			return table[id], tag
		}
		if table != nil {
			locale = tag
		}
	}
	return "", locale
}
