package locale

import "golang.org/x/sys/windows"

func ofSystem() string {
	languages, _ := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME)
	if len(languages) == 0 {
		return ""
	}
	return languages[0]
}
