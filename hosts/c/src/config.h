/* What every file that includes wasm2c's output is compiled with. instance.c is its runtime. */
#define WASM_RT_USE_MMAP 0 /* no guard pages, and so no signal handler */
#define WASM_RT_NONCONFORMING_UNCHECKED_STACK_EXHAUSTION 1 /* tuning.h checks it instead */

/* These keep a static library from colliding with another use of wasm2c. */
#define wasm_rt_trap weft_rt_trap
#define wasm_rt_is_initialized weft_rt_is_initialized
#define wasm_rt_allocate_memory weft_rt_allocate_memory
#define wasm_rt_grow_memory weft_rt_grow_memory
#define wasm_rt_free_memory weft_rt_free_memory
#define wasm_rt_allocate_funcref_table weft_rt_allocate_funcref_table
#define wasm_rt_free_funcref_table weft_rt_free_funcref_table
