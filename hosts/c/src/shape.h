/* The structs of weft.h to and from JSON, by tables that are generated from the protocol's description. */
#ifndef WEFT_SHAPE_H
#define WEFT_SHAPE_H

#include "json.h"

typedef enum { is_bool, is_int, is_long, is_float, is_text, is_bytes, is_value, is_enum, is_handle, is_story, is_record, is_list } shape_kind;

typedef struct shape {
  shape_kind kind;
  size_t size;
  size_t count;                 /* of the members or words */
  const struct member *members; /* of a record */
  const char *const *words;     /* of an enum */
  const struct shape *item;     /* of a list */
} shape;

typedef struct member {
  const char *name;
  size_t offset;
  const shape *shape;
  bool pointer;
} member;

/* The layout of every weft_..._list. */
typedef struct {
  const void *items;
  size_t count;
} any_list;

void weft_encode(buffer *b, const shape *s, const void *data);

/* Fills data from a value, or with zeros and empty texts if that is NULL. Handles are of the engine and the game of owner. */
bool weft_decode(arena *a, const shape *s, const weft_value *v, weft_game owner, void *data);

/* A field of a request. */
typedef struct {
  const char *name;
  const shape *shape;
  const void *data;
} argument;

typedef struct {
  weft_game owner; /* only its engine, if the request is about no game */
  const char *op;
  const argument *arguments;
  size_t count;
  int quick; /* if not 0, the request goes by this and the numbers */
  double numbers[3];
  const shape *result;
  bool optional; /* the result is written as a pointer, which is NULL if there is none */
  void *into;
} request;

const weft_error *weft_request(const request *r);

extern const shape weft_text_shape, weft_int_shape, weft_project_id_shape, weft_file_list_shape, weft_verb_shape, weft_status_shape,
    weft_call_shape, weft_problem_list_shape, weft_event_shape;

#endif
