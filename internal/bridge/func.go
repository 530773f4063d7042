package bridge

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"

	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

// Types is the public types that a verb's signature may hold.
type Types struct {
	Call   reflect.Type // a pointer to a type defined as verb.Call
	Entity reflect.Type
	Status reflect.Type // a type with the values of verb.Status
	// Wrap returns a call as that type.
	Wrap func(*verb.Call) reflect.Value
	// Direct is [Direct] for these types.
	Direct func(fn any) func(*verb.Call) error
}

var errorType = reflect.TypeFor[error]()

func (types *Types) port(name string, t reflect.Type) (verb.Port, error) {
	zero := reflect.Zero(t)
	switch kind := t.Kind(); {
	case t == types.Entity:
		return verb.Port{Name: name, Type: verb.Entity}, nil
	case zero.CanInt() || zero.CanUint() || zero.CanFloat():
		return verb.Port{Name: name, Type: verb.Number}, nil
	case kind == reflect.Bool:
		return verb.Port{Name: name, Type: verb.Bool}, nil
	case kind == reflect.String:
		return verb.Port{Name: name, Type: verb.String}, nil
	case kind == reflect.Slice || kind == reflect.Map || kind == reflect.Struct || kind == reflect.Interface && t.NumMethod() == 0:
		return verb.Port{Name: name, Type: verb.Any}, nil
	}
	return verb.Port{}, fmt.Errorf("%s has type %s, which no script has", name, t)
}

// Declare fills in a verb's ports and Run from a Go function. Names are those
// of its parameters and then of its results; one result may go unnamed, as "result".
func (types *Types) Declare(v *verb.Verb, fn any, names []string) error {
	f := reflect.ValueOf(fn)
	if f.Kind() != reflect.Func || f.IsNil() || f.Type().IsVariadic() {
		return errors.New("it needs a function with a fixed number of parameters")
	}
	if v.Name == "" {
		return errors.New("it needs a name")
	}
	t, first := f.Type(), 0
	if t.NumIn() > 0 && t.In(0) == types.Call {
		first = 1
	}
	var outs []reflect.Type
	for out := range t.Outs() {
		if out != errorType && out != types.Status {
			outs = append(outs, out)
		}
	}
	params := t.NumIn() - first
	if len(names) == params && len(outs) == 1 {
		names = append(names[:params:params], "result")
	}
	if len(names) != params+len(outs) {
		return fmt.Errorf("it needs a name for each of %d parameters and %d results, and has %d", params, len(outs), len(names))
	}
	if v.Pure && len(outs) == 0 {
		return errors.New("a query needs a result")
	}
	var err error
	all := append(slices.Collect(t.Ins())[first:], outs...)
	for i, name := range names {
		list := &v.Outputs
		if i < params {
			list = &v.Params
		}
		if name == "" || slices.Contains(verb.PortNames(*list), name) {
			return errors.New("each parameter, and each result, needs a name of its own")
		}
		port, problem := types.port(name, all[i])
		*list, err = append(*list, port), cmp.Or(err, problem)
	}
	v.Run = types.Direct(fn)
	if v.Run == nil {
		v.Run = types.reflective(f, first)
	}
	return err
}

func (types *Types) reflective(f reflect.Value, first int) func(*verb.Call) error {
	t := f.Type()
	pool := sync.Pool{New: func() any { // games on other goroutines share the verb
		in := make([]reflect.Value, t.NumIn())
		for i := first; i < len(in); i++ {
			in[i] = reflect.New(t.In(i)).Elem()
		}
		return &in
	}}
	return func(c *verb.Call) error {
		held := pool.Get().(*[]reflect.Value)
		defer pool.Put(held)
		in := *held
		if first == 1 {
			in[0] = types.Wrap(c)
		}
		for i, arg := range c.Args {
			if err := assignAfresh(in[first+i], arg); err != nil {
				return fmt.Errorf("%s: %w", c.Verb.Params[i].Name, err)
			}
		}
		return types.results(c, f.Call(in))
	}
}

// assignAfresh is [Assign] for a variable that must keep nothing of its last value. It is quick for the usual kinds.
func assignAfresh(to reflect.Value, v value.Value) error {
	switch kind := to.Kind(); {
	case kind == reflect.String:
		to.SetString(v.String())
	case kind == reflect.Bool:
		to.SetBool(v.Bool())
	case to.CanFloat() && v.IsNumber():
		to.SetFloat(v.Float())
	default:
		to.SetZero()
		return Assign(to, v)
	}
	return nil
}

func (types *Types) results(c *verb.Call, outs []reflect.Value) error {
	var err error
	n := 0
	for _, out := range outs {
		switch out.Type() {
		case errorType:
			failure, _ := reflect.TypeAssert[error](out)
			err = cmp.Or(failure, err)
		case types.Status:
			c.Status = verb.Status(min(out.Uint(), uint64(verb.Running)))
		default:
			v, problem := toValue(out, 0)
			c.Out[n], n, err = value.Copy(v), n+1, cmp.Or(err, problem)
		}
	}
	return err
}
