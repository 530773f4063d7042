package main

import lua "github.com/yuin/gopher-lua"

// lua runs a workload's peer.lua on gopher-lua, with host functions that do as little as they can.
func (g graphWorkload) lua() float64 {
	vm := lua.NewState()
	defer vm.Close()
	xs, current := make([]float64, g.entities), 0
	var left, right bool
	field := func(vm *lua.LState) *float64 {
		expect("the path", vm.CheckString(1), "Transform.position.x")
		return &xs[current]
	}
	down := func(key string) lua.LNumber {
		if key == "ArrowLeft" && left || key == "ArrowRight" && right {
			return 1
		}
		return 0
	}
	vm.Register("get", func(vm *lua.LState) int { vm.Push(lua.LNumber(*field(vm))); return 1 })
	vm.Register("set", func(vm *lua.LState) int { *field(vm) = float64(vm.CheckNumber(2)); return 0 })
	vm.Register("axis", func(vm *lua.LState) int { vm.Push(down(vm.CheckString(2)) - down(vm.CheckString(1))); return 1 })
	check(vm.DoFile(g.dir() + "/peer.lua"))

	update, selves := vm.GetGlobal("update"), make([]*lua.LTable, g.entities)
	for i := range selves {
		selves[i], xs[i] = vm.NewTable(), float64(i)
		for _, name := range []string{"x", "edge", "i", "acc", "total"} {
			selves[i].RawSetString(name, lua.LNumber(0))
		}
		if g.name == "compute" {
			selves[i].RawSetString("k", lua.LNumber(i))
		}
	}
	step := lua.LValue(lua.LNumber(dt))
	tick := func(n int) {
		left, right = moversKeys(n)
		for current = range selves {
			vm.Push(update)
			vm.Push(selves[current])
			vm.Push(step)
			vm.Call(2, 0)
		}
	}
	tick(2)
	spent := timed(func() {
		for n := 3; n <= g.ticks; n++ {
			tick(n)
		}
	})
	sum := 0.0
	for i, self := range selves {
		sum += xs[i]
		self.ForEach(func(_, v lua.LValue) { sum += float64(lua.LVAsNumber(v)) })
	}
	expect("gopher-lua's checksum of "+g.name, sum, g.checksum)
	return g.perEntityTick(spent)
}
