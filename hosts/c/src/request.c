/* A typed request from start to end: its JSON, the engine's questions on the way, and its result or error. */
#include <stdlib.h>
#include <string.h>

#include "engine.h"

struct weft_outcome {
  buffer value, error; /* as JSON */
  bool has_status;
  weft_status status;
  int32_t later;
};

void weft_give(weft_outcome *outcome, weft_value result) {
  if (!outcome) return;
  outcome->value.size = 0;
  weft_put_value(&outcome->value, &result);
}

void weft_give_status(weft_outcome *outcome, weft_status status) {
  if (!outcome) return;
  outcome->has_status = true;
  outcome->status = status;
}

void weft_give_error(weft_outcome *outcome, const char *reason) {
  if (!outcome) return;
  outcome->error.size = 0;
  weft_put_quoted(&outcome->error, reason && *reason ? reason : "it gave no reason");
}

void weft_give_later(weft_outcome *outcome, int32_t number) {
  if (outcome) outcome->later = number;
}

static void put_outcome(buffer *b, const weft_outcome *outcome) {
  b->failure = outcome->value.failure ? outcome->value.failure : outcome->error.failure;
  if (outcome->error.size > 0) {
    weft_put_key(b, "error");
    weft_put_bytes(b, outcome->error.data, outcome->error.size);
  }
  if (outcome->value.size > 0) {
    weft_put_key(b, "value");
    weft_put_bytes(b, outcome->value.data, outcome->value.size);
  }
  if (outcome->later != 0) {
    weft_value number = weft_number(outcome->later);
    weft_put_key(b, "later");
    weft_put_value(b, &number);
  }
  if (outcome->has_status) {
    weft_put_key(b, "status");
    weft_encode(b, &weft_status_shape, &outcome->status);
  }
}

static void swap(arena *a, arena *b) {
  arena kept = *a;
  *a = *b;
  *b = kept;
}

static void answer_call(engine *e, const weft_value *question, buffer *b) {
  arena own = {0}; /* since the function may make requests */
  swap(&own, &e->reply);
  weft_call call;
  weft_outcome outcome = {0};
  bool decoded = weft_decode(&own, &weft_call_shape, question, (weft_game){e->handle, 0}, &call);
  const function *f = decoded && question->type == WEFT_OBJECT ? e->functions : NULL;
  while (f && strcmp(f->verb, call.verb) != 0) f = f->next;
  if (f) {
    f->call((weft_game){e->handle, call.game}, &call, &outcome, f->data);
  } else {
    weft_give_error(&outcome, "the host has no function for it");
  }
  put_outcome(b, &outcome);
  free(outcome.value.data);
  free(outcome.error.data);
  weft_arena_free(&own);
}

/* Sends a message and frees it. */
static bool send_message(engine *e, buffer *b, reply *r) {
  bool sent = weft_instance_send(e->instance, b->data, b->size, r);
  free(b->data);
  return sent;
}

/* Question is the one member of a reply. The engine always gets an answer, or it would wait for ever. */
static bool answer(engine *e, const weft_value *question, reply *r) {
  buffer b = {0};
  weft_put(&b, "{\"op\":\"engine.return\",\"answer\":{");
  if (strcmp(question->key, "call") == 0) {
    answer_call(e, question, &b);
  } else if (strcmp(question->key, "list") == 0) {
    weft_answer_list(&b, e->folder, question->text);
  } else {
    weft_answer_read(&b, e->folder, question->text);
  }
  weft_put(&b, "}}");
  if (!b.failure) return send_message(e, &b, r);
  free(b.data);
  const char *failed = "{\"op\":\"engine.return\",\"answer\":{\"error\":\"its answer is too large, or nests too deep\"}}";
  return weft_instance_send(e->instance, failed, strlen(failed), r);
}

static const weft_error *take_error(engine *e, weft_value v) {
  weft_value problems = weft_field(v, "problems");
  e->error = (weft_error){weft_field(v, "error").text, weft_field(v, "code").text, {NULL, 0}};
  bool decoded = weft_decode(&e->reply, &weft_problem_list_shape, &problems, (weft_game){e->handle, 0}, &e->error.problems);
  swap(&e->reply, &e->failure);
  return decoded ? &e->error : &weft_no_memory.error;
}

static const weft_error *take_result(engine *e, const request *q, const weft_value *v) {
  if (!q->into) return NULL;
  void *into = q->optional ? weft_arena_take(&e->reply, q->result->size) : q->into;
  if (!into || !weft_decode(&e->reply, q->result, v, q->owner, into)) return &weft_no_memory.error;
  if (q->optional) memcpy(q->into, &into, sizeof into);
  shape_kind kind = q->result->kind;
  if (q->optional || kind == is_text || kind == is_value || kind == is_record || kind == is_list) {
    swap(&e->reply, q->result == &weft_event_shape ? &e->event : &e->result);
  }
  return NULL;
}

/* See internal/host/compact.go. */
enum { quick_next_compact = 100 };

static const weft_error *take_compact_line(engine *e, const request *q, reply r) {
  if (!q->into) return NULL;
  weft_event *line = weft_arena_take(&e->reply, sizeof *line);
  char *at = weft_arena_take(&e->reply, r.size);
  if (!line || !at) return &weft_no_memory.error;
  memcpy(at, r.json + 1, r.size - 1);
  at[r.size - 1] = 0;
  *line = e->blank_line;
  while (*at) line->story = 10 * line->story + (*at++ - '0');
  const char **fields[] = {&line->script, &line->node, &line->speaker, &line->character, &line->text};
  for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
    at += strlen(at) + 1;
    *fields[i] = at;
  }
  *(const weft_event **)q->into = line;
  swap(&e->reply, &e->event);
  return NULL;
}

static const weft_error *start(engine *e, const request *q, reply *r) {
  int quick = q->result == &weft_event_shape ? quick_next_compact : q->quick;
  if (quick) return weft_instance_quick(e->instance, quick, q->numbers, r) ? NULL : &weft_stopped.error;
  buffer b = {0};
  weft_put(&b, "{\"op\":");
  weft_put_quoted(&b, q->op);
  for (const argument *a = q->arguments; a < q->arguments + q->count; a++) {
    static const weft_error foreign = {"the handle is of another engine", "stale_handle", {NULL, 0}};
    if (a->shape->kind == is_handle && ((const weft_game *)a->data)->engine.id != e->handle.id) {
      free(b.data);
      return &foreign;
    }
    weft_put_key(&b, a->name);
    weft_encode(&b, a->shape, a->data);
  }
  weft_put(&b, "}");
  if (!b.failure) return send_message(e, &b, r) ? NULL : &weft_stopped.error;
  free(b.data);
  return &weft_no_memory.error;
}

static const weft_error *converse(engine *e, const request *q) {
  reply r;
  const weft_error *failed = start(e, q, &r);
  if (failed) return failed;
  while (r.size > 2) {
    weft_value v;
    weft_arena_clear(&e->reply);
    if (r.json[0] == 0) return take_compact_line(e, q, r);
    if (!weft_parse(&e->reply, &e->stack, r.json, r.size, &v)) {
      static const weft_value unreadable = {.key = "call", .text = ""}; /* it is answered with an error */
      if (strncmp(r.json, "{\"call\"", 7) != 0) return &weft_no_memory.error;
      v = weft_object(&unreadable, 1);
    }
    if (strcmp(v.items[0].key, "result") == 0) return take_result(e, q, &v.items[0]);
    if (strcmp(v.items[0].key, "error") == 0) return take_error(e, v);
    if (!answer(e, &v.items[0], &r)) return &weft_stopped.error;
  }
  return NULL;
}

const weft_error *weft_request(const request *q) {
  /* The result is empty unless the request succeeds with one. Decoding nothing takes no memory. */
  if (q->into && q->optional) memset(q->into, 0, sizeof(void *));
  if (q->into && !q->optional) weft_decode(NULL, q->result, NULL, (weft_game){{0}, 0}, q->into);
  engine *e;
  const refusal *refused = weft_enter(q->owner.engine, &e);
  if (refused) return &refused->error;
  const weft_error *failed = converse(e, q);
  weft_leave(e);
  return failed;
}
