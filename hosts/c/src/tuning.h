/* This goes at the end of wasm2c's own macros, and replaces some of them. */

/*
 * Loads and stores have no bounds check, which halves the time to compile. The module is Weft's own and is written in Go,
 * which checks every index and nil pointer itself, so this is as safe as a native Go program.
 */
typedef u16 __attribute__((may_alias, aligned(1))) any_u16;
typedef s16 __attribute__((may_alias, aligned(1))) any_s16;
typedef u32 __attribute__((may_alias, aligned(1))) any_u32;
typedef s32 __attribute__((may_alias, aligned(1))) any_s32;
typedef u64 __attribute__((may_alias, aligned(1))) any_u64;
typedef f32 __attribute__((may_alias, aligned(1))) any_f32;
typedef f64 __attribute__((may_alias, aligned(1))) any_f64;
#define AT(type, memory, address) (*(type *)((memory)->data + (address)))

#define i32_load_default32(m, a) AT(any_u32, m, a)
#define i64_load_default32(m, a) AT(any_u64, m, a)
#define f32_load_default32(m, a) AT(any_f32, m, a)
#define f64_load_default32(m, a) AT(any_f64, m, a)
#define i64_load8_s_default32(m, a) ((u64)AT(s8, m, a))
#define i64_load8_u_default32(m, a) ((u64)AT(u8, m, a))
#define i64_load16_s_default32(m, a) ((u64)AT(any_s16, m, a))
#define i64_load16_u_default32(m, a) ((u64)AT(any_u16, m, a))
#define i64_load32_s_default32(m, a) ((u64)AT(any_s32, m, a))
#define i64_load32_u_default32(m, a) ((u64)AT(any_u32, m, a))
#define i64_store_default32(m, a, v) (AT(any_u64, m, a) = (v))
#define f32_store_default32(m, a, v) (AT(any_f32, m, a) = (v))
#define f64_store_default32(m, a, v) (AT(any_f64, m, a) = (v))
#define i64_store8_default32(m, a, v) (AT(u8, m, a) = (u8)(v))
#define i64_store16_default32(m, a, v) (AT(any_u16, m, a) = (u16)(v))
#define i64_store32_default32(m, a, v) (AT(any_u32, m, a) = (u32)(v))
#define memory_copy(to, from, to_address, from_address, size) memmove((to)->data + (to_address), (to)->data + (from_address), size)
#define memory_fill(m, address, byte, size) memset((m)->data + (address), byte, size)

/* Each function checks the C stack against the mark that instance.c keeps just before the module. */
void weft_rt_stack_is_deep(void *module);
#undef FUNC_PROLOGUE
#define FUNC_PROLOGUE \
  if (UNLIKELY((uintptr_t)__builtin_frame_address(0) < ((const uintptr_t *)instance)[-1])) weft_rt_stack_is_deep(instance)
