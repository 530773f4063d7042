#include <string.h>

#include "shape.h"

void weft_encode(buffer *b, const shape *s, const void *data) {
  switch (s->kind) {
  case is_bool:
    weft_put(b, *(const bool *)data ? "true" : "false");
    break;
  case is_int:
    weft_put_integer(b, *(const int32_t *)data);
    break;
  case is_long:
    weft_put_integer(b, *(const int64_t *)data);
    break;
  case is_float:
    weft_put_number(b, *(const double *)data);
    break;
  case is_text:
    weft_put_quoted(b, *(const char *const *)data);
    break;
  case is_bytes:
    weft_put_base64(b, *(const weft_bytes *)data);
    break;
  case is_value:
    weft_put_value(b, data);
    break;
  case is_enum: {
    unsigned word = *(const unsigned *)data;
    weft_put_quoted(b, word < s->count ? s->words[word] : ""); /* the engine then says which words there are */
    break;
  }
  case is_handle:
    weft_put_integer(b, ((const weft_game *)data)->id);
    break;
  case is_story:
    weft_put_integer(b, ((const weft_story *)data)->id);
    break;
  case is_record:
    weft_put(b, "{");
    for (size_t i = 0; data && i < s->count; i++) {
      const void *field = (const char *)data + s->members[i].offset;
      if (s->members[i].pointer) memcpy(&field, field, sizeof field);
      if (!field) continue;
      weft_put_key(b, s->members[i].name);
      weft_encode(b, s->members[i].shape, field);
    }
    weft_put(b, "}");
    break;
  case is_list: {
    any_list list;
    memcpy(&list, data, sizeof list);
    weft_put(b, "[");
    for (size_t i = 0; list.items && i < list.count; i++) {
      weft_put_comma(b);
      weft_encode(b, s->item, (const char *)list.items + i * s->item->size);
    }
    weft_put(b, "]");
  }
  }
}

/* The engine writes an object's members in the order of its shape, and leaves some out. */
static bool decode_record(arena *a, const shape *s, const weft_value *v, weft_game owner, char *data) {
  size_t next = 0;
  for (const member *m = s->members; m < s->members + s->count; m++) {
    const weft_value *given = NULL;
    if (next < v->count && v->items[next].key[0] == m->name[0] && strcmp(v->items[next].key, m->name) == 0) given = &v->items[next++];
    void *into = data + m->offset;
    if (m->pointer) {
      void *target = given ? weft_arena_take(a, m->shape->size) : NULL;
      memcpy(into, &target, sizeof target);
      if (!given) continue;
      into = target;
    }
    if (!into || !weft_decode(a, m->shape, given, owner, into)) return false;
  }
  return true;
}

static bool decode_list(arena *a, const shape *s, const weft_value *v, weft_game owner, void *data) {
  char *items = v->count ? weft_arena_take(a, v->count * s->item->size) : NULL;
  for (size_t i = 0; i < v->count; i++) {
    if (!items || !weft_decode(a, s->item, &v->items[i], owner, items + i * s->item->size)) return false;
  }
  memcpy(data, &(any_list){items, v->count}, sizeof(any_list));
  return true;
}

static unsigned decode_enum(const shape *s, const weft_value *v) {
  for (unsigned word = 0; v->count && word < s->count; word++) {
    if (s->words[word][0] == v->text[0] && strcmp(s->words[word], v->text) == 0) return word;
  }
  return 0;
}

bool weft_decode(arena *a, const shape *s, const weft_value *v, weft_game owner, void *data) {
  static const weft_value absent = {.text = "", .key = ""};
  if (!v) v = &absent;
  switch (s->kind) {
  case is_bool:
    *(bool *)data = v->boolean;
    break;
  case is_int:
    *(int32_t *)data = (int32_t)v->integer;
    break;
  case is_long:
    *(int64_t *)data = v->integer;
    break;
  case is_float:
    *(double *)data = v->number;
    break;
  case is_text:
    *(const char **)data = v->text;
    break;
  case is_value:
    *(weft_value *)data = *v;
    break;
  case is_enum:
    *(unsigned *)data = decode_enum(s, v);
    break;
  case is_handle:
    memcpy(data, &(weft_game){owner.engine, (int32_t)v->integer}, sizeof(weft_game));
    break;
  case is_story:
    *(weft_story *)data = (weft_story){owner, (int32_t)v->integer};
    break;
  case is_record:
    return decode_record(a, s, v, owner, data);
  case is_list:
    return decode_list(a, s, v, owner, data);
  case is_bytes: /* no reply has any */
    break;
  }
  return true;
}
