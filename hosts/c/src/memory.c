#include <stdlib.h>
#include <string.h>

#include "json.h"

struct weft_block {
  struct weft_block *next;
  size_t size;
  max_align_t data[];
};

enum { usual_block = 8192 };

void *weft_arena_take(arena *a, size_t size) {
  size = (size + 7) & ~(size_t)7;
  if (!a->blocks || size > a->blocks->size - a->used) {
    size_t room = size > usual_block ? size : usual_block;
    struct weft_block *block = malloc(sizeof *block + room);
    if (!block) return NULL;
    *block = (struct weft_block){a->blocks, room};
    *a = (arena){block, 0};
  }
  void *taken = (char *)a->blocks->data + a->used;
  a->used += size;
  return taken;
}

void weft_arena_clear(arena *a) {
  while (a->blocks && (a->blocks->next || a->blocks->size > usual_block)) {
    struct weft_block *next = a->blocks->next;
    free(a->blocks);
    a->blocks = next;
  }
  a->used = 0;
}

void weft_arena_free(arena *a) {
  weft_arena_clear(a);
  free(a->blocks);
  a->blocks = NULL;
}

void weft_put_bytes(buffer *b, const char *bytes, size_t size) {
  if (b->failure || size == 0) return;
  if (size > b->capacity - b->size) {
    size_t capacity = 2 * b->capacity + size + 256;
    char *grown = size < INT32_MAX ? realloc(b->data, capacity) : NULL;
    if (!grown) {
      b->failure = "there is not enough memory";
      return;
    }
    b->data = grown;
    b->capacity = capacity;
  }
  memcpy(b->data + b->size, bytes, size);
  b->size += size;
}
