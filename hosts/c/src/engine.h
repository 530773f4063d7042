/* What stands behind a weft_engine, and who may use it. */
#ifndef WEFT_ENGINE_H
#define WEFT_ENGINE_H

#include "instance.h"
#include "shape.h"

/* A function of the host's. */
typedef struct function {
  struct function *next;
  weft_function call;
  void *data;
  char verb[]; /* empty for the saver */
} function;

typedef struct {
  weft_engine handle;
  instance *instance;
  int depth;          /* of the calls that are using it */
  const char *folder; /* that is being loaded */
  function *functions;
  buffer stack; /* for parsing */
  arena reply;  /* being read; it then changes places with one of the three below */
  arena event, result, failure;
  weft_error error;
  weft_event blank_line; /* with every text empty */
} engine;

/* An error that needs no engine, with the reply that stands for it. */
typedef struct {
  weft_error error;
  const char *json;
} refusal;

#define REFUSAL(code, message) {{message, code, {NULL, 0}}, "{\"error\":\"" message "\",\"code\":\"" code "\"}"}

extern const refusal weft_stopped, weft_no_memory;

/* Gives this thread the use of an engine, or says why not. Each that succeeds is followed by weft_leave. */
const refusal *weft_enter(weft_engine handle, engine **e);
void weft_leave(engine *e);

/* These write the fields of an answer about a project's folder. */
void weft_answer_list(buffer *b, const char *root, const char *path);
void weft_answer_read(buffer *b, const char *root, const char *path);

#endif
