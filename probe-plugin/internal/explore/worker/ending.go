package worker

import (
	"slices"
	"strings"
)

// A game that has been lost is not stuck, and a hero who falls off the screen then has not escaped. No engine can
// know when a game is lost, but games say so in much the same words.
var (
	lostWords   = []string{"gameover", "over", "lost", "lose", "dead", "died", "defeat", "defeated", "failed", "timeup"}
	lifeWords   = []string{"lives", "hp", "health", "alive", "timeleft"}
	lostPhrases = []string{"game over", "you lose", "you lost", "you died", "time's up", "time is up"}

	separators = strings.NewReplacer(" ", "", "_", "", "-", "")
)

// lastWord returns the last part of a dotted name, in the form of the lists above.
func lastWord(name string) string {
	return separators.Replace(strings.ToLower(name[strings.LastIndexByte(name, '.')+1:]))
}

// meansLost reports whether a value, with true as 1, says under its name that the game is lost.
func meansLost(word string, value float64) bool {
	if value > 0 {
		return slices.Contains(lostWords, word)
	}
	return slices.Contains(lifeWords, word)
}

func saysLost(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(lostPhrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}
