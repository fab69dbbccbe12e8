package yarn

import "strings"

// declare compiles <<declare $name = VALUE as TYPE>>, which holds for the whole program wherever it stands.
func (b *body) declare(t *tokens) {
	name := t.expect("a variable", isVariable)
	t.expect("= or to", func(token string) bool { return token == "=" || token == "to" })
	v := &variable{place: t.place, source: t.expression()}
	if t.accept("as") {
		v.annotation = t.expect("a type", isIdentifier)
	}
	b.finish(t)
	if other := b.program.variables[name]; other != nil {
		b.fail(t.place, "yarn-duplicate", "use <<set>> to change it", "%s is declared at %s:%d already",
			name, other.file, other.line)
	}
	if _, isLiteral := literal(v.source); !isLiteral && v.source.form != formCase {
		v.formula = v.source
	}
	b.program.variables[name] = v
}

// literal returns the value of a constant, which may be a negative number.
func literal(e *expression) (Value, bool) {
	if e.form == formOperator && e.name == "-" && len(e.operands) == 1 && e.operands[0].value.Kind == Number {
		return NumberOf(-e.operands[0].value.Number), true
	}
	return e.value, e.form == formConstant
}

func (b *body) enum(t *tokens, indent int) {
	e := &enum{name: t.expect("a name", isIdentifier), cases: map[string]Value{}}
	b.finish(t)
	given := 0 // cases with a raw value
	for c, ok := b.takeKeyword(indent, "case"); ok; c, ok = b.takeKeyword(indent, "case") {
		if b.enumCase(e, c) {
			given++
		}
	}
	b.close(t.place, "endenum", indent)
	switch {
	case b.enums[e.name] != nil || kindNamed(e.name) != Any:
		b.fail(t.place, "yarn-duplicate", "rename it", "there is a type %s already", e.name)
	case len(e.cases) == 0:
		b.fail(t.place, "yarn-enum", "add <<case NAME>>", "the enum %s has no case", e.name)
	case given > 0 && given < len(e.cases):
		b.fail(t.place, "yarn-enum", "give all of them one, or none", "only some cases of %s have a value", e.name)
	}
	b.enums[e.name] = e
}

// enumCase adds a case, and reports whether it was given a value.
func (b *body) enumCase(e *enum, t *tokens) (given bool) {
	name := t.expect("a name", isIdentifier)
	value, isLiteral := NumberOf(float32(len(e.cases))), true
	given = t.accept("=")
	if given {
		value, isLiteral = literal(t.expression())
	}
	b.finish(t)
	_, twice := e.cases[name]
	switch {
	case twice:
		b.fail(t.place, "yarn-duplicate", "rename it", "%s has a case %s already", e.name, name)
	case !isLiteral || value.Kind == Bool:
		b.fail(t.place, "yarn-enum", "write a number, or text in quotes", "the value of %s is not a plain one", name)
	case given && len(e.cases) > 0 && value.Kind != e.raw:
		b.fail(t.place, "yarn-enum", "make them all numbers, or all text", "the cases of %s are of two types", e.name)
	}
	e.cases[name], e.raw = value, value.Kind
	return given
}

// kindNamed returns the kind that a type's name means, or Any.
func kindNamed(name string) Kind {
	for _, kind := range []Kind{Number, String, Bool} {
		if strings.EqualFold(name, kind.String()) {
			return kind
		}
	}
	return Any
}
