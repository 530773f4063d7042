/* Calls the library as hosts/test tells it to, on a thread with a small stack. It borrows the library's JSON to read and print. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../src/shape.h"

extern const shape weft_game_options_shape, weft_opening_shape, weft_value_shape, weft_bool_shape, weft_wait_shape, weft_entity_shape,
    weft_story_list_shape, weft_entity_list_shape, weft_option_list_shape;

static weft_engine engine;
static weft_project project;
static weft_game game;

#define DO(name, call) \
  if (strcmp(op, name) == 0) return call
#define GET(name, type, shape, call)                                  \
  if (strcmp(op, name) == 0) {                                        \
    type r;                                                           \
    const weft_error *failed = call;                                  \
    weft_put_key(out, "result");                                      \
    weft_encode(out, &weft_##shape##_shape, &r);                      \
    return failed;                                                    \
  }

static const weft_error *next(buffer *out) {
  const weft_event *event;
  const weft_error *failed = weft_game_next(game, &event);
  if (!event) return failed;
  weft_put_key(out, "result");
  weft_encode(out, &weft_event_shape, event);
  return NULL;
}

static const weft_error *obey(weft_value command, buffer *out) {
  const char *op = weft_field(command, "op").text;
  const weft_value *a = weft_field(command, "args").items;
  weft_story story = {game, (int32_t)weft_field(command, "story").integer};
  if (strcmp(op, "engine.load") == 0) weft_project_free(project);
  if (strcmp(op, "project.newGame") == 0) weft_game_free(game);
  DO("engine.load", weft_load_folder(engine, a[0].text, &project));
  DO("project.newGame", weft_project_new_game(project, &(weft_game_options){.seed = weft_field(a[0], "seed").integer, .headless = true, .changes = weft_field(a[0], "changes").boolean, .history = (int32_t)weft_field(a[0], "history").integer}, &game));
  DO("game.beginAt", weft_game_begin_at(game, &(weft_opening){weft_field(a[0], "scene").text, weft_field(a[0], "graph").text, weft_field(a[0], "story").text}));
  DO("game.setLanguage", weft_game_set_language(game, a[0].text));
  DO("game.load", weft_game_load(game, a[0].text));
  DO("game.set", weft_game_set(game, a[0].text, a[1]));
  DO("game.roll", weft_game_roll(game, (weft_number_list){&a[0].items[0].number, 1}));
  DO("game.next", next(out));
  GET("game.save", const char *, text, weft_game_save(game, &r));
  GET("game.globals", weft_value, value, weft_game_globals(game, &r));
  GET("game.stories", weft_story_list, story_list, weft_game_stories(game, &r));
  DO("story.pick", weft_story_pick(story, (int32_t)a[0].integer));
  DO("story.answer", weft_story_answer(story, a[0].text));
  DO("story.setOption", weft_story_set_option(story, (int32_t)a[0].integer, a[1]));
  DO("story.backToMenu", weft_story_back_to_menu(story));
  GET("story.runOutTimer", bool, bool, weft_story_run_out_timer(story, &r));
  GET("story.failed", bool, bool, weft_story_failed(story, &r));
  GET("story.waiting", weft_wait, wait, weft_story_waiting(story, &r));
  GET("story.options", weft_option_list, option_list, weft_story_options(story, &r));
  GET("story.locals", weft_value, value, weft_story_locals(story, &r));
  DO("world.tick", weft_world_tick(game, a[0].number));
  DO("world.setKey", weft_world_set_key(game, a[0].text, a[1].boolean));
  DO("world.setPointer", weft_world_set_pointer(game, a[0].number, a[1].number));
  DO("world.emit", weft_world_emit(game, a[0].integer, a[1].text, a[2].integer));
  DO("world.despawn", weft_world_despawn(game, a[0].integer));
  GET("world.ticks", int32_t, int, weft_world_ticks(game, &r));
  GET("world.scene", const char *, text, weft_world_scene(game, &r));
  GET("world.find", weft_entity, entity, weft_world_find(game, a[0].text, &r));
  GET("world.entities", weft_entity_list, entity_list, weft_world_entities(game, &r));
  GET("world.name", const char *, text, weft_world_name(game, a[0].integer, &r));
  GET("world.variables", weft_value, value, weft_world_variables(game, a[0].integer, &r));
  GET("world.components", weft_value, value, weft_world_components(game, a[0].integer, &r));
  abort();
}

static void *serve(void *unused) {
  char *line = NULL;
  size_t room = 0;
  if (weft_open(&engine)) abort();
  for (ssize_t size; (size = getline(&line, &room, stdin)) > 0;) {
    arena memory = {0};
    buffer stack = {0}, out = {0};
    weft_value command;
    if (!weft_parse(&memory, &stack, line, (size_t)size, &command)) abort();
    weft_put(&out, "{");
    const weft_error *failed = obey(command, &out);
    if (failed) {
      weft_put_key(&out, "error");
      weft_put_quoted(&out, failed->message);
      weft_put_key(&out, "problems");
      weft_encode(&out, &weft_problem_list_shape, &failed->problems);
    }
    weft_put(&out, "}\n");
    fwrite(out.data, 1, out.size, stdout);
    fflush(stdout);
    free(out.data);
    free(stack.data);
    weft_arena_free(&memory);
  }
  free(line);
  weft_close(engine);
  return unused;
}

int main(void) {
  pthread_t thread;
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, 1 << 20);
  return pthread_create(&thread, &small, serve, NULL) || pthread_join(thread, NULL);
}
