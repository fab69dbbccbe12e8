package yarn

import (
	"math"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Get returns a variable's value, which it may have to compute.
func (r *Runner) Get(name string) (value Value, err error) {
	defer r.begin(&err)()
	if r.Program.variables[name] == nil {
		return Value{}, fault.New("yarn-no-variable", "there is no variable %s", name).
			Fix("%s", fault.Suggest(name, r.Program.Variables()))
	}
	return r.variable(name), nil
}

// variable ignores a stored value of another type, which an edit or a new version of the game may have left.
func (r *Runner) variable(name string) Value {
	v := r.Program.variables[name]
	if v.formula != nil {
		return r.evaluate(v.formula)
	}
	if stored := r.Memory.Get(name); stored.Kind == v.initial.Kind {
		return stored
	}
	return v.initial
}

func (r *Runner) evaluate(e *expression) Value {
	r.spend(e.place)
	switch e.form {
	case formVariable:
		return r.variable(e.name)
	case formCall:
		return r.call(e)
	case formOperator:
		return r.operate(e)
	}
	return e.value
}

func (r *Runner) operate(e *expression) Value {
	a := r.evaluate(e.operands[0])
	switch {
	case e.name == "!":
		return BoolOf(!a.True())
	case len(e.operands) == 1:
		return NumberOf(-a.Number)
	}
	b := r.evaluate(e.operands[1])
	if result, ok := compare(e.name, a, b); ok {
		return BoolOf(result)
	}
	if a.Kind == String {
		if len(a.Text)+len(b.Text) > maxText {
			r.fail(e.place, fault.New("yarn-limit", "text grows past %d KiB", maxText>>10))
		}
		return StringOf(a.Text + b.Text)
	}
	return r.finite(NumberOf(calculate(e.name, a.Number, b.Number)), e)
}

// finite keeps infinities and NaN, whose bits differ between processors, out of the world.
func (r *Runner) finite(v Value, e *expression) Value {
	if n := float64(v.Number); math.IsNaN(n) || math.IsInf(n, 0) {
		r.fail(e.place, fault.New("yarn-number", "%s gives no number", e.name).Fix("do not divide by zero"))
	}
	return v
}

func compare(operator string, a, b Value) (result, ok bool) {
	switch operator {
	case "&&":
		return a.True() && b.True(), true
	case "||":
		return a.True() || b.True(), true
	case "^":
		return a.True() != b.True(), true
	case "==":
		return a == b, true
	case "!=":
		return a != b, true
	case "<":
		return a.Number < b.Number, true
	case "<=":
		return a.Number <= b.Number, true
	case ">":
		return a.Number > b.Number, true
	case ">=":
		return a.Number >= b.Number, true
	}
	return false, false
}

func calculate(operator string, a, b float32) float32 {
	switch operator {
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	case "/":
		return a / b
	}
	return float32(math.Mod(float64(a), float64(b)))
}

func (r *Runner) call(e *expression) Value {
	args := make([]Value, len(e.operands))
	for i, operand := range e.operands {
		args[i] = r.evaluate(operand)
	}
	var result Value
	var err error
	if function, ok := r.Functions[e.name]; ok {
		result, err = function.call(e.name, args)
	} else if own, ok := builtIns[e.name]; ok {
		result, err = own.call(r, args)
	} else {
		err = fault.New("yarn-no-function", "there is no function %s", e.name).
			Fix("have the game bind it, or correct the name")
	}
	if err != nil {
		r.fail(e.place, err)
	}
	return r.finite(result, e)
}

// call checks the arguments, since the function may not have been known when they were compiled.
func (f Function) call(name string, args []Value) (Value, error) {
	fits := len(args) == len(f.Params)
	for i := 0; fits && i < len(args); i++ {
		fits = f.Params[i] == Any || f.Params[i] == args[i].Kind
	}
	if !fits {
		return Value{}, fault.New("yarn-type", "%s takes %v", name, f.Params)
	}
	return f.Call(args)
}
