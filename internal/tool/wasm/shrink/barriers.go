package shrink

import (
	"bytes"
	"slices"
	"strings"
)

// StopTheWorld is the GODEBUG setting under which a garbage collection runs to its end as soon as it begins.
//
// Go collects beside the program, and counts on other threads and on preemption for that. WebAssembly has neither, so a
// collection would stay unfinished, with each write of a pointer slowed by it, until the engine happened to yield.
//
// With this setting no code but the runtime's runs during a collection, so only that needs write barriers.
const StopTheWorld = "gcstoptheworld=1"

// barrierFlag returns the address of the flag that turns write barriers on, or -1 if a program may see it set.
func (m *module) barrierFlag(memory []byte) int64 {
	stopsPrograms := slices.ContainsFunc(m.symbols, func(s symbol) bool { return s.name == "runtime.schedEnableUser" })
	if !stopsPrograms || !bytes.Contains(memory, []byte(StopTheWorld)) {
		return -1
	}
	isBarrier := func(in instruction) bool {
		return in.op == opCall && m.symbol(in.operand) != nil && strings.HasPrefix(m.symbol(in.operand).name, "runtime.gcWriteBarrier")
	}
	for i := range m.symbols {
		f := m.symbols[i].parse()
		if f == nil {
			continue
		}
		for _, b := range f.blocks {
			code := simplify(b.code, -1)
			if endsWith(code, opI32Const, opI64Load32U, opI64Eqz, opJumpIf, opJump) && slices.ContainsFunc(code[len(code)-1].to.code, isBarrier) {
				return code[len(code)-5].operand + code[len(code)-4].operand
			}
		}
	}
	return -1
}

// outsideRuntime reports whether a function is of a package that the runtime never calls: one from outside the standard library.
func outsideRuntime(name string) bool {
	name, _, _ = strings.Cut(name, "[")
	first, _, hasPath := strings.Cut(name, "/")
	return strings.HasPrefix(name, "main.") || hasPath && strings.Contains(first, ".") && !strings.Contains(first, ":")
}
