package main

import (
	"go/ast"
	"slices"
	"strconv"
)

// value is a variable while a kernel is traced: a number, or a struct or an array of values.
type value struct {
	op      *op
	index   int // of a loop's counter, which is known
	typ     string
	names   []string // of a struct's fields
	parts   []*value
	pointer bool // it shares its parts with the variable that it points to
}

// zero makes the zero value of a type.
func (t *tracer) zero(typ ast.Expr) *value {
	v := &value{}
	switch typ := typ.(type) {
	case *ast.StructType:
		for _, field := range typ.Fields.List {
			for _, name := range field.Names {
				v.names = append(v.names, name.Name)
				v.parts = append(v.parts, t.zero(field.Type))
			}
		}
	case *ast.ArrayType:
		for range t.length(typ.Len) {
			v.parts = append(v.parts, t.zero(typ.Elt))
		}
	default:
		name := typeName(typ)
		if name == "float32" || name == "int32" {
			return &value{op: t.constant(0)}
		}
		if t.types[name] == nil {
			t.refuse(typ)
		}
		v = t.zero(t.types[name])
		v.typ = name
	}
	return v
}

func (t *tracer) length(expr ast.Expr) int {
	literal, ok := expr.(*ast.BasicLit)
	if !ok {
		return t.length(t.constants[typeName(expr)])
	}
	n, err := strconv.Atoi(literal.Value)
	if err != nil {
		t.refuse(expr)
	}
	return n
}

func (v *value) field(name string) *value { return v.parts[slices.Index(v.names, name)] }

// words lists a value's numbers in the order of their addresses.
func (v *value) words() (all []*value) {
	if v.parts == nil {
		return []*value{v}
	}
	for _, part := range v.parts {
		all = append(all, part.words()...)
	}
	return all
}

// copied is the value that an assignment gives.
func (v *value) copied() *value {
	c := *v
	if !v.pointer && v.parts != nil {
		c.parts = make([]*value, len(v.parts))
		for i, part := range v.parts {
			c.parts[i] = part.copied()
		}
	}
	return &c
}

// referred is a pointer to a struct or an array, or the variable behind such a pointer.
func (v *value) referred(pointer bool) *value {
	c := *v
	c.pointer = pointer
	return &c
}
