/* JSON to and from weft_value, and the memory that both need. */
#ifndef WEFT_JSON_H
#define WEFT_JSON_H

#include "../weft.h"

/* Memory that is freed all at once. Its zero value is empty. */
typedef struct {
  struct weft_block *blocks;
  size_t used; /* of the first block */
} arena;

/* Returns NULL if there is no memory. */
void *weft_arena_take(arena *a, size_t size);
/* Empties an arena, and keeps one small block. */
void weft_arena_clear(arena *a);
void weft_arena_free(arena *a);

/* Text that grows. Its zero value is empty. Once it has failed, writing does nothing. */
typedef struct {
  char *data;
  size_t size, capacity;
  const char *failure; /* why it is not whole */
} buffer;

void weft_put_bytes(buffer *b, const char *bytes, size_t size);
void weft_put(buffer *b, const char *literal);
void weft_put_quoted(buffer *b, const char *text);
void weft_put_integer(buffer *b, int64_t n);
void weft_put_number(buffer *b, double n);
void weft_put_base64(buffer *b, weft_bytes bytes);
void weft_put_value(buffer *b, const weft_value *v);
/* Writes the comma that an item needs, unless it is the first of its list or object. */
void weft_put_comma(buffer *b);
void weft_put_key(buffer *b, const char *key);

/* Parses JSON that the engine wrote, into memory of the arena's. Stack is scratch space. It fails if there is no memory or the JSON nests too deep. */
bool weft_parse(arena *a, buffer *stack, const char *json, size_t size, weft_value *v);

#endif
