/* The requests that are about an engine itself. */
#include <stdlib.h>
#include <string.h>

#include "engine.h"

/* Makes a request, and if that succeeds keeps a function under a verb's name. */
static const weft_error *declare(const request *q, const char *verb, weft_function call, void *data) {
  engine *e;
  const refusal *refused = weft_enter(q->owner.engine, &e);
  if (refused) return &refused->error;
  function *f = malloc(sizeof *f + strlen(verb) + 1);
  const weft_error *failed = f ? weft_request(q) : &weft_no_memory.error;
  if (failed || !call) {
    free(f);
  } else {
    *f = (function){e->functions, call, data};
    strcpy(f->verb, verb);
    e->functions = f;
  }
  weft_leave(e);
  return failed;
}

const weft_error *weft_declare(weft_engine handle, const weft_verb *verb, weft_function call, void *data) {
  argument arguments[] = {{"verb", &weft_verb_shape, verb}};
  request q = {.owner.engine = handle, .op = "engine.declare", .arguments = arguments, .count = 1};
  return declare(&q, verb && verb->name ? verb->name : "", call, data);
}

const weft_error *weft_declare_saver(weft_engine handle, weft_function call, void *data) {
  return declare(&(request){.owner.engine = handle, .op = "engine.declareSaver"}, "", call, data);
}

const weft_error *weft_declare_graph(weft_engine handle, const char *name, const char *esgraph) {
  argument arguments[] = {{"name", &weft_text_shape, &name}, {"esgraph", &weft_text_shape, &esgraph}};
  return weft_request(&(request){.owner.engine = handle, .op = "engine.graph", .arguments = arguments, .count = 2});
}

static const weft_error *load(weft_engine handle, const argument *files, weft_project *project) {
  request q = {.owner.engine = handle, .op = "engine.load", .arguments = files, .count = files ? 1 : 0};
  q.result = &weft_project_id_shape;
  q.into = project;
  return weft_request(&q);
}

const weft_error *weft_load_files(weft_engine handle, const weft_file *files, size_t count, weft_project *project) {
  weft_file_list list = {files, count};
  return load(handle, &(argument){"files", &weft_file_list_shape, &list}, project);
}

const weft_error *weft_load_folder(weft_engine handle, const char *path, weft_project *project) {
  engine *e;
  if (project) *project = (weft_project){{0}, 0};
  const refusal *refused = weft_enter(handle, &e);
  if (refused) return &refused->error;
  e->folder = path;
  const weft_error *failed = load(handle, NULL, project);
  e->folder = NULL;
  weft_leave(e);
  return failed;
}
