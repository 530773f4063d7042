package check

import (
	"github.com/weft/weft/internal/analysis"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
)

// types reports the operations and assignments that are wrong for every value that can reach them.
func (c *checker) types() {
	types := c.InferTypes(nil)
	for pc := range int32(len(c.Code)) {
		var d *diag.Diagnostic
		switch in := &c.Code[pc]; in.Op {
		case ir.Dyn:
			d = c.operation(ir.Operator(in.X), types[pc][0], types[pc][1])
		case ir.Store:
			if given := types[pc][0]; given.Const != ir.None && c.MayFail(types, pc) {
				d = diag.Mended(diag.Warnf(diag.BadArgument, "%s", c.Shared[in.A].Misfit(c.Consts[given.Const])), "give it a value of its type")
			}
		case ir.Call:
			d = c.arguments(&c.Calls[in.A])
		}
		if d != nil {
			c.add(c.Locate(pc, d))
		}
	}
}

func (c *checker) arguments(call *ir.ScriptCall) *diag.Diagnostic {
	for _, arg := range call.Args {
		declared := arg.Local
		if declared == nil {
			declared = &c.Shared[arg.Global]
		}
		if _, fits := declared.Fit(arg.Val.Const); arg.Val.IsConst && !arg.Val.Const.IsNull() && !fits {
			return diag.Mended(diag.Warnf(diag.BadArgument, "%s", declared.Misfit(arg.Val.Const)), "give it a value of its type")
		}
	}
	return nil
}

// always names the one kind that an operand has whenever it is set, or gives "".
func always(o analysis.Operand) string {
	switch set := o.Kinds &^ analysis.Unset; {
	case set == 0:
	case set.Within(analysis.Numbers):
		return "a number"
	case set == analysis.Texts:
		return "text"
	case set == analysis.Truths:
		return "true or false"
	}
	return ""
}

func (c *checker) operation(op ir.Operator, x, y analysis.Operand) *diag.Diagnostic {
	const quotes = "check which side has quotes"
	a, b := always(x), always(y)
	differ, text := a != b && a != "" && b != "", a == "text" || b == "text"
	switch {
	case !op.Arithmetic() || op == ir.Minus && x.Kinds&analysis.Collections != 0:
	case (op == ir.Equals || op == ir.Differs) && differ:
		return diag.Mended(diag.Warnf(diag.BadArgument, "this compares %s with %s, which are never equal", a, b), quotes)
	case analysis.Compares(op) && differ && text:
		return diag.Mended(diag.Warnf(diag.BadArgument, "%s cannot be ordered against %s", a, b), quotes)
	case !analysis.Compares(op) && op != ir.Plus && text:
		return diag.Mended(diag.Warnf(diag.BadArgument, "this calculates with text"), "use a number, without quotes")
	case (op == ir.Over || op == ir.Remainder) && y.Const != ir.None && c.Consts[y.Const].Float() == 0:
		return diag.Mended(diag.Warnf(diag.BadArgument, "this divides by zero"), "divide by another number")
	}
	return nil
}
