#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "engine.h"

const refusal weft_stopped = REFUSAL("engine_stopped", "the engine has stopped, as it does when memory runs out: close it");
const refusal weft_no_memory = REFUSAL("limit", "there is not enough memory, or a value nests too deep");
static const refusal stale = REFUSAL("stale_handle", "the handle is stale: its engine is not open");
static const refusal wrong_thread = REFUSAL("wrong_thread", "the engine belongs to another thread");
static const refusal in_use = REFUSAL("busy", "a call is using the engine");
static const refusal too_many = REFUSAL("limit", "1024 engines are open already");
static const refusal too_long = REFUSAL("limit", "the request is longer than 1 GB");

/* A handle is a slot's position plus a multiple of their number, which grows each time that the slot is used. */
enum { slot_count = 1024, longest_request = 1 << 30 };

typedef struct {
  _Atomic uint32_t id;          /* 0 while no engine is open in it */
  _Atomic(const void *) owner;  /* the thread that it belongs to */
  _Atomic(const void *) holder; /* the thread that is using it now */
  uint32_t uses;
  engine *engine;
} slot;

static slot slots[slot_count];

static const void *this_thread(void) {
  static _Thread_local char mark;
  return &mark;
}

static bool hold(slot *s) {
  const void *nobody = NULL;
  return atomic_compare_exchange_strong(&s->holder, &nobody, this_thread());
}

static void let_go(slot *s) { atomic_store_explicit(&s->holder, NULL, memory_order_release); }

/* Holds the slot of an open engine, whichever thread that belongs to. */
static const refusal *seize(weft_engine handle, slot *s) {
  if (handle.id == 0 || s->id != handle.id) return &stale;
  if (!hold(s)) return &in_use;
  if (s->id == handle.id) return NULL;
  let_go(s); /* it was closed just now */
  return &stale;
}

const refusal *weft_enter(weft_engine handle, engine **e) {
  slot *s = &slots[handle.id % slot_count];
  const void *me = this_thread();
  if (handle.id == 0 || s->id != handle.id) return &stale;
  if (s->owner != me) return &wrong_thread;
  bool inside_a_verb = s->holder == me;
  const refusal *refused = inside_a_verb ? NULL : seize(handle, s);
  if (refused) return refused;
  *e = s->engine;
  (*e)->depth++;
  return NULL;
}

void weft_leave(engine *e) {
  e->depth--;
  if (e->depth == 0) let_go(&slots[e->handle.id % slot_count]);
}

static slot *hold_free_slot(void) {
  for (slot *s = slots; s < slots + slot_count; s++) {
    if (s->id != 0 || !hold(s)) continue;
    if (s->id == 0) return s;
    let_go(s);
  }
  return NULL;
}

const weft_error *weft_open(weft_engine *handle) {
  static const weft_error nowhere = {"there is nowhere to put the handle", "bad_request", {NULL, 0}};
  if (!handle) return &nowhere;
  *handle = (weft_engine){0};
  slot *s = hold_free_slot();
  if (!s) return &too_many.error;
  engine *e = calloc(1, sizeof *e);
  if (e) e->instance = weft_instance_new();
  if (!e || !e->instance) {
    free(e);
    let_go(s);
    return &weft_no_memory.error;
  }
  s->uses = s->uses % (UINT32_MAX / slot_count - 1) + 1;
  e->handle.id = s->uses * slot_count + (uint32_t)(s - slots);
  weft_decode(NULL, &weft_event_shape, NULL, (weft_game){{0}, 0}, &e->blank_line);
  e->blank_line.kind = WEFT_EVENT_LINE;
  s->engine = e;
  s->owner = this_thread();
  s->id = e->handle.id;
  *handle = e->handle;
  let_go(s);
  return NULL;
}

const weft_error *weft_close(weft_engine handle) {
  slot *s = &slots[handle.id % slot_count];
  const refusal *refused = seize(handle, s);
  if (refused) return &refused->error;
  engine *e = s->engine;
  s->id = 0;
  let_go(s);
  while (e->functions) {
    function *next = e->functions->next;
    free(e->functions);
    e->functions = next;
  }
  weft_instance_free(e->instance);
  weft_arena_free(&e->reply);
  weft_arena_free(&e->event);
  weft_arena_free(&e->result);
  weft_arena_free(&e->failure);
  free(e->stack.data);
  free(e);
  return NULL;
}

const weft_error *weft_adopt(weft_engine handle) {
  slot *s = &slots[handle.id % slot_count];
  const refusal *refused = seize(handle, s);
  if (refused) return &refused->error;
  s->owner = this_thread();
  let_go(s);
  return NULL;
}

static const char *raw_reply(const refusal *refused, reply r, size_t *size) {
  if (refused) r = (reply){refused->json, strlen(refused->json)};
  if (size) *size = r.size;
  return r.json;
}

const char *weft_send(weft_engine handle, const char *message, size_t size, size_t *reply_size) {
  engine *e;
  reply r = {0};
  const refusal *refused = size > longest_request ? &too_long : weft_enter(handle, &e);
  if (!refused) {
    if (!weft_instance_send(e->instance, message, message ? size : 0, &r)) refused = &weft_stopped;
    weft_leave(e);
  }
  return raw_reply(refused, r, reply_size);
}

const char *weft_quick(weft_engine handle, int32_t op, double a, double b, double c, size_t *reply_size) {
  engine *e;
  reply r = {0};
  const refusal *refused = weft_enter(handle, &e);
  if (!refused) {
    if (!weft_instance_quick(e->instance, op, (double[]){a, b, c}, &r)) refused = &weft_stopped;
    weft_leave(e);
  }
  return raw_reply(refused, r, reply_size);
}
