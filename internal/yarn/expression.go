package yarn

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// maxDepth bounds the nesting of expressions and of blocks, and so the recursion over them.
const maxDepth = 200

type form uint8

const (
	formConstant form = iota
	formVariable      // name
	formCase          // name of the enum, which may be left out, and member; checking makes it a constant
	formCall          // name, operands
	formOperator      // name, one or two operands
)

// expression is a tree that gives a value.
type expression struct {
	place
	form     form
	value    Value
	name     string
	member   string
	operands []*expression
}

// connectives counts the ands, ors and xors.
func (e *expression) connectives() (count int) {
	if e.form == formOperator && slices.Contains(precedence[0], e.name) {
		count++
	}
	for _, operand := range e.operands {
		count += operand.connectives()
	}
	return count
}

// precedence lists the binary operators, the loosest first.
var precedence = [][]string{{"&&", "||", "^"}, {"==", "!="}, {"<", "<=", ">", ">="}, {"+", "-"}, {"*", "/", "%"}}

var operatorWords = map[string]string{
	"and": "&&", "or": "||", "xor": "^", "not": "!",
	"is": "==", "eq": "==", "neq": "!=", "lt": "<", "lte": "<=", "gt": ">", "gte": ">=",
}

var (
	isIdentifier = regexp.MustCompile(`^[\pL_][\pL\pM\pN_]*$`).MatchString
	tokenPattern = regexp.MustCompile(`^(?:"(?:[^"\\]|\\.)*"|\d+(?:\.\d+)?|\$[\pL\pM\pN_]+|` +
		`[-+*/%<>=!]=|&&|\|\||[-+*/%<>=!^(),.]|[\pL_][\pL\pM\pN_]*)`)
	stringEscapes = strings.NewReplacer(`\"`, `"`, `\\`, `\`)
)

// tokens reads the inside of a statement or of braces. After an error it gives only zero values.
type tokens struct {
	place
	list  []string
	count int // of expressions made, which bounds the tree's depth
	err   error
}

func tokenize(text string, at place) *tokens {
	t := &tokens{place: at}
	for text = strings.TrimSpace(text); text != ""; {
		token := tokenPattern.FindString(text)
		if token == "" {
			t.fail("cannot read %q", text)
			break
		}
		text = strings.TrimSpace(text[len(token):])
		if operator, isWord := operatorWords[token]; isWord {
			token = operator
		}
		t.list = append(t.list, token)
	}
	return t
}

func (t *tokens) fail(format string, args ...any) {
	if t.err == nil {
		t.err = fmt.Errorf(format, args...)
	}
	t.list = nil
}

func (t *tokens) peek() string {
	if len(t.list) == 0 {
		return ""
	}
	return t.list[0]
}

func (t *tokens) next() string {
	token := t.peek()
	if token != "" {
		t.list = t.list[1:]
	}
	return token
}

// accept takes the next token if it is one of some.
func (t *tokens) accept(wanted ...string) bool {
	if !slices.Contains(wanted, t.peek()) {
		return false
	}
	t.next()
	return true
}

// expect takes the next token, which must pass a test.
func (t *tokens) expect(what string, fits func(string) bool) string {
	token := t.next()
	switch {
	case token == "":
		t.fail("%s is missing", what)
	case !fits(token):
		t.fail("%s should stand where %s does", what, token)
	}
	return token
}

func (t *tokens) expectToken(token string) {
	t.expect(token, func(got string) bool { return got == token })
}

func isVariable(token string) bool { return strings.HasPrefix(token, "$") }

// finish returns the first error, which may be that something is left over.
func (t *tokens) finish() error {
	if t.peek() != "" {
		t.fail("%s is not expected here", t.peek())
	}
	return t.err
}

var errTooDeep = errors.New("the expression is too long")

func (t *tokens) make(form form, name string, operands ...*expression) *expression {
	return &expression{place: t.place, form: form, name: name, operands: operands}
}

func (t *tokens) expression() *expression { return t.binary(0) }

func (t *tokens) binary(level int) *expression {
	if level == len(precedence) {
		return t.unary()
	}
	left := t.binary(level + 1)
	for slices.Contains(precedence[level], t.peek()) {
		operator := t.next()
		left = t.make(formOperator, operator, left, t.binary(level+1))
	}
	return left
}

func (t *tokens) unary() *expression {
	t.count++
	if t.count > maxDepth {
		t.fail("%w", errTooDeep)
	}
	switch token := t.next(); {
	case token == "-" || token == "!":
		return t.make(formOperator, token, t.unary())
	case token == "(":
		inner := t.expression()
		t.expectToken(")")
		return inner
	case token == ".":
		return t.enumCase("")
	case isVariable(token):
		return t.make(formVariable, token)
	case isIdentifier(token) && t.accept("."):
		return t.enumCase(token)
	case isIdentifier(token) && t.accept("("):
		return t.call(token)
	default:
		return t.constant(token)
	}
}

func (t *tokens) enumCase(enum string) *expression {
	e := t.make(formCase, enum)
	e.member = t.expect("the name of a case", isIdentifier)
	return e
}

func (t *tokens) call(name string) *expression {
	e := t.make(formCall, name)
	for t.err == nil && !t.accept(")") {
		if len(e.operands) > 0 {
			t.expectToken(",")
		}
		e.operands = append(e.operands, t.expression())
	}
	return e
}

func (t *tokens) constant(token string) *expression {
	e := t.make(formConstant, "")
	number, err := strconv.ParseFloat(token, 32)
	switch {
	case token == "":
		t.fail("a value is missing")
	case token == "true" || token == "false":
		e.value = BoolOf(token == "true")
	case token[0] == '"':
		e.value = StringOf(stringEscapes.Replace(token[1 : len(token)-1]))
	case isIdentifier(token):
		t.fail("%s is no value: a variable starts with $, and text stands in quotes", token)
	case err != nil:
		t.fail("a value should stand where %s does", token)
	default:
		e.value = NumberOf(float32(number))
	}
	return e
}
