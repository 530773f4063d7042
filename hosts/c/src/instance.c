#include "config.h"

#include <setjmp.h>
#include <stdio.h>
#include <time.h>

#include "instance.h"
#include "weftcore.h"

#ifdef _WIN32
#include <windows.h>
#define SET_JUMP setjmp
#define JUMP longjmp
#else
#define SET_JUMP _setjmp /* which leaves the signal mask alone, and so makes no system call */
#define JUMP _longjmp
#endif

struct instance {
  uintptr_t stack_mark; /* tuning.h finds this just before the module */
  w2c_weftcore module;
  size_t capacity; /* of its memory */
  bool stopped;
  jmp_buf trap;
};

_Static_assert(offsetof(instance, module) == sizeof(uintptr_t), "the mark must lie just before the module");

static _Thread_local instance *running;

/* The stack. */

enum { usual_stack = 64 << 10, spare_stack = 128 << 10 };

static uint64_t *word_at(instance *in, uint64_t address) { return (uint64_t *)(in->module.w2c_memory.data + (uint32_t)address); }

/*
 * Go keeps its frames in its own memory, and the C stack only mirrors them. Whenever it switches goroutine, it unwinds the
 * C stack and later enters the innermost frame alone. So when the C stack is deep, this asks the running goroutine to yield,
 * just as Go's scheduler does on other systems, and content of any depth runs in little of the host's stack.
 */
void weft_rt_stack_is_deep(void *module) {
  enum { stackguard0 = 16, stackguard1 = 24 }; /* offsets in runtime.g, which Go's compiler relies on too */
  const uint64_t stack_preempt = (uint64_t)-1314;
  instance *in = (instance *)((char *)module - offsetof(instance, module));
  if ((uintptr_t)__builtin_frame_address(0) < in->stack_mark - spare_stack) wasm_rt_trap(WASM_RT_TRAP_EXHAUSTION);
  uint64_t goroutine = in->module.w2c_g2;
  bool is_scheduler = *word_at(in, goroutine + stackguard1) != UINT64_MAX; /* whose stack cannot be left */
  if (!is_scheduler) *word_at(in, goroutine + stackguard0) = stack_preempt;
}

/* wasm2c's runtime. wabt's own would install a signal handler, or make a system call for each entry. */

bool wasm_rt_is_initialized(void) { return true; }

void wasm_rt_trap(wasm_rt_trap_t cause) {
  (void)cause;
  running->stopped = true;
  JUMP(running->trap, 1);
}

void wasm_rt_allocate_memory(wasm_rt_memory_t *memory, uint64_t pages, uint64_t max_pages, bool is64, uint32_t page_size) {
  *memory = (wasm_rt_memory_t){.page_size = page_size, .max_pages = max_pages, .is64 = is64};
  if (wasm_rt_grow_memory(memory, pages) == UINT64_MAX) wasm_rt_trap(WASM_RT_TRAP_OOB);
}

uint64_t wasm_rt_grow_memory(wasm_rt_memory_t *memory, uint64_t more) {
  uint64_t pages = memory->pages, size = (pages + more) * memory->page_size;
  if (pages + more > memory->max_pages || size > SIZE_MAX / 2) return UINT64_MAX;
  if (size > running->capacity) {
    size_t capacity = (size_t)(size + size / 2);
    uint8_t *data = realloc(memory->data, capacity);
    if (!data) return UINT64_MAX;
    memory->data = data;
    running->capacity = capacity;
  }
  memset(memory->data + memory->size, 0, size - memory->size);
  memory->pages += more;
  memory->size = size;
  memory->data_end = memory->data + size;
  return pages;
}

void wasm_rt_free_memory(wasm_rt_memory_t *memory) { free(memory->data); }

void wasm_rt_allocate_funcref_table(wasm_rt_funcref_table_t *table, uint32_t size, uint32_t max_size) {
  *table = (wasm_rt_funcref_table_t){calloc(size, sizeof *table->data), max_size, size};
  if (!table->data) wasm_rt_trap(WASM_RT_TRAP_OOB);
}

void wasm_rt_free_funcref_table(wasm_rt_funcref_table_t *table) { free(table->data); }

/* WASI. The engine gets no files, network, arguments or environment. */

#define WASI(name, ...) w2c_wasi__snapshot__preview1_##name(struct w2c_wasi__snapshot__preview1 *wasi, __VA_ARGS__)
#pragma GCC diagnostic ignored "-Wunused-parameter"
enum { success = 0, bad_descriptor = 8 };

static uint8_t *at(u32 address) { return running->module.w2c_memory.data + address; }

static u32 put_count(u32 address, u32 count) {
  memcpy(at(address), &count, sizeof count);
  return success;
}

static uint64_t nanoseconds(void) {
#ifdef _WIN32
  LARGE_INTEGER count, rate;
  QueryPerformanceCounter(&count);
  QueryPerformanceFrequency(&rate);
  return (uint64_t)((double)count.QuadPart * 1e9 / (double)rate.QuadPart);
#else
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
#endif
}

/* Only the garbage collector reads the clock. */
u32 WASI(clock_time_get, u32 clock, u64 precision, u32 address) {
  uint64_t now = nanoseconds();
  memcpy(at(address), &now, sizeof now);
  return success;
}

/* This only seeds the hashes of maps, on which no result depends. */
u32 WASI(random_get, u32 address, u32 size) {
  uint64_t state = nanoseconds() ^ (uintptr_t)running;
  for (u32 i = 0; i < size; i++) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    *at(address + i) = (uint8_t)(state >> 56);
  }
  return success;
}

/* Go's runtime prints only when it gives up. */
u32 WASI(fd_write, u32 fd, u32 pieces, u32 count, u32 written) {
  u32 first[2];
  memcpy(first, at(pieces), sizeof first);
  fwrite(at(first[0]), 1, first[1], stderr);
  return put_count(written, first[1]);
}

void WASI(proc_exit, u32 status) { wasm_rt_trap(WASM_RT_TRAP_UNREACHABLE); }
u32 w2c_wasi__snapshot__preview1_sched_yield(struct w2c_wasi__snapshot__preview1 *wasi) { return success; }
u32 WASI(poll_oneoff, u32 in, u32 out, u32 count, u32 events) { return put_count(events, 0); }
u32 WASI(args_sizes_get, u32 count, u32 size) { return put_count(count, 0) | put_count(size, 0); }
u32 WASI(environ_sizes_get, u32 count, u32 size) { return put_count(count, 0) | put_count(size, 0); }
u32 WASI(args_get, u32 list, u32 text) { return success; }
u32 WASI(environ_get, u32 list, u32 text) { return success; }
u32 WASI(fd_close, u32 fd) { return bad_descriptor; }
u32 WASI(fd_read, u32 fd, u32 pieces, u32 count, u32 read) { return bad_descriptor; }
u32 WASI(fd_fdstat_get, u32 fd, u32 stat) { return bad_descriptor; }
u32 WASI(fd_fdstat_set_flags, u32 fd, u32 flags) { return bad_descriptor; }
u32 WASI(fd_prestat_get, u32 fd, u32 stat) { return bad_descriptor; }
u32 WASI(fd_prestat_dir_name, u32 fd, u32 path, u32 size) { return bad_descriptor; }

/* The other side of internal/host/port. */

static void enter(instance *in) {
  running = in;
  in->stack_mark = (uintptr_t)__builtin_frame_address(0) - usual_stack;
}

static bool locate(u32 address, reply *out) {
  u32 found[2];
  if (address == 0) {
    *out = (reply){"{}", 2};
    return true;
  }
  memcpy(found, at(address), sizeof found);
  *out = (reply){(const char *)at(found[0]), found[1]};
  return true;
}

static bool start(instance *in) {
  if (SET_JUMP(in->trap)) return false;
  enter(in);
  wasm2c_weftcore_instantiate(&in->module, NULL);
  w2c_weftcore_0x5Finitialize(&in->module);
  return true;
}

instance *weft_instance_new(void) {
  instance *in = calloc(1, sizeof *in);
  if (!in || start(in)) return in;
  weft_instance_free(in);
  return NULL;
}

void weft_instance_free(instance *in) {
  wasm2c_weftcore_free(&in->module);
  free(in);
}

bool weft_instance_send(instance *in, const char *request, size_t size, reply *out) {
  if (in->stopped) return false;
  if (SET_JUMP(in->trap)) return false;
  enter(in);
  u32 room = w2c_weftcore_weft_room(&in->module, (u32)size);
  if (size > 0) memcpy(at(room), request, size);
  return locate(w2c_weftcore_weft_send(&in->module), out);
}

bool weft_instance_quick(instance *in, int op, const double numbers[3], reply *out) {
  if (in->stopped) return false;
  if (SET_JUMP(in->trap)) return false;
  enter(in);
  return locate(w2c_weftcore_weft_quick(&in->module, (u32)op, numbers[0], numbers[1], numbers[2]), out);
}
