package animgraph

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// done stands, where a parameter's index would, for whether the state has played to its end.
const done = -1

// term compares a parameter with a number.
type term struct {
	param                int
	value                float32
	less, equal, greater bool // the outcomes that satisfy it
}

func (t *term) holds(params []float32, ended bool) bool {
	var x float32
	if t.param != done {
		x = params[t.param]
	} else if ended {
		x = 1
	}
	return t.less && x < t.value || t.equal && x == t.value || t.greater && x > t.value
}

const paramName = `([\pL_][\pL\w]*)`

// termSyntax matches `name` or `!name`, or else a comparison with a number.
var termSyntax = regexp.MustCompile(
	`^\s*(?:(!?)\s*` + paramName + `|` + paramName + `\s*(<=?|>=?|[=!]=)\s*(-?\d*\.?\d+))\s*$`)

// condition parses terms joined by &&, each `name`, `!name` or `name > 1`.
func (p *parser) condition(text string, path ...string) (terms []term) {
	for part := range strings.SplitSeq(text, "&&") {
		m := termSyntax.FindStringSubmatch(part)
		if m == nil {
			p.fail(fmt.Sprintf("%q is not a condition", part),
				"write terms such as `speed > 1`, `grounded`, `!grounded` or `done`, joined by &&", path...)
			continue
		}
		name := m[2] + m[3]
		operator := m[4]
		if operator == "" {
			operator = map[string]string{"": "!=", "!": "=="}[m[1]]
		}
		value, _ := strconv.ParseFloat(m[5], 32) // zero when there is none
		differs := operator == "!="
		t := term{
			param:   done,
			value:   float32(value),
			less:    differs || operator[0] == '<',
			equal:   !differs && strings.HasSuffix(operator, "="),
			greater: differs || operator[0] == '>',
		}
		if name != "done" {
			t.param = p.find("parameter", name, p.Params, path...)
		}
		terms = append(terms, t)
	}
	return terms
}
