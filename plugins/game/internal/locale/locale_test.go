package locale

import "testing"

func TestTheEnvironmentIsReadAsGettextReadsIt(t *testing.T) {
	for _, c := range []struct{ all, messages, lang, language, want string }{
		{lang: "pt_BR.UTF-8", want: "pt-BR"},
		{lang: "de_AT@euro", want: "de-AT"},
		{messages: "fr_FR", lang: "de_DE", want: "fr-FR"},
		{all: "ja_JP.eucJP", messages: "fr_FR", want: "ja-JP"},
		{lang: "en_US.UTF-8", language: "sv:de", want: "sv"},
		{language: "sv", want: "sv"},
		{all: "C.UTF-8", language: "sv", want: "en"},
	} {
		t.Setenv("LC_ALL", c.all)
		t.Setenv("LC_MESSAGES", c.messages)
		t.Setenv("LANG", c.lang)
		t.Setenv("LANGUAGE", c.language)
		if got := OfPlayer(); got != c.want {
			t.Errorf("%+v gives %q", c, got)
		}
	}
}
