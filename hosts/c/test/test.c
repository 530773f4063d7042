#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../weft.h"

#define CHECK(condition) ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: not so: %s\n", __FILE__, __LINE__, #condition), exit(1)))
#define OK(call) CHECK(succeeded(call))
#define FAILS(call, word) CHECK(failed_with(call, word))

static bool succeeded(const weft_error *e) {
  if (e) fprintf(stderr, "%s [%s]\n", e->message, e->code);
  return !e;
}

static bool failed_with(const weft_error *e, const char *code) { return e && (strcmp(e->code, code) == 0 || succeeded(e)); }

static weft_project load(weft_engine engine, const char *script) {
  weft_project project;
  OK(weft_load_files(engine, &(weft_file){.path = "script.txt", .bytes = {script, strlen(script)}}, 1, &project));
  return project;
}

static weft_story start(weft_engine engine, const char *script) {
  weft_game game;
  weft_story story;
  OK(weft_project_new_game(load(engine, script), NULL, &game));
  OK(weft_game_start(game, NULL, &story));
  return story;
}

/* Reports whether the lines and the codes of the errors, up to the next wait, are these. */
static bool hears(weft_game game, const char *want) {
  char got[256] = "";
  for (const weft_event *e; succeeded(weft_game_next(game, &e)) && e;) {
    if (e->kind == WEFT_EVENT_LINE) strcat(got, e->text);
    if (e->kind == WEFT_EVENT_ERROR) strcat(got, e->problem.code);
  }
  if (strcmp(got, want) != 0) fprintf(stderr, "heard: %s\n", got);
  return strcmp(got, want) == 0;
}

static int ore, hold;

static void verb(weft_game game, const weft_call *call, weft_outcome *outcome, void *data) {
  static weft_value cycle = {.type = WEFT_LIST, .items = &cycle, .count = 1};
  const char *what = data;
  if (strcmp(what, "half") == 0) weft_give(outcome, weft_number(weft_field(call->args, "n").number / 2));
  if (strcmp(what, "error") == 0) weft_give_error(outcome, "no \"luck\"");
  if (strcmp(what, "cycle") == 0) weft_give(outcome, cycle);
  if (strcmp(what, "broken") == 0) weft_give(outcome, weft_json("{"));
  if (strcmp(what, "walk") == 0) hold = call->hold;
  if (strcmp(what, "dig") == 0) {
    ore += call->purpose == WEFT_PURPOSE_UNDO ? -1 : 1;
    FAILS(weft_close(game.engine), "busy");
    FAILS(weft_game_save(game, NULL), "busy");
    CHECK(strcmp(call->verb, "dig") == 0); /* the call outlasts those */
  }
}

static void saver(weft_game game, const weft_call *call, weft_outcome *outcome, void *data) {
  (void)game, (void)data;
  if (call->purpose == WEFT_PURPOSE_SAVE) weft_give(outcome, weft_number(ore));
  if (call->purpose == WEFT_PURPOSE_LOAD) ore = (int)call->args.integer;
}

static void test_verbs(weft_engine engine) {
  weft_port_list number = {&(weft_port){"n", WEFT_PORT_NUMBER}, 1}, any = {&(weft_port){"result", WEFT_PORT_ANY}, 1};
  OK(weft_declare(engine, &(weft_verb){.name = "half", .params = number, .results = any, .query = true}, verb, "half"));
  OK(weft_declare(engine, &(weft_verb){.name = "dig", .undoes = true}, verb, "dig"));
  OK(weft_declare(engine, &(weft_verb){.name = "walk", .holds = true}, verb, "walk"));
  OK(weft_declare_saver(engine, saver, NULL));
  weft_story story = start(engine, "It is {half(2.5)}.\n[dig]\nDug.\n[walk]\nThere.");
  weft_game game = story.game;
  CHECK(hears(game, "It is 1.25."));
  OK(weft_story_advance(story));
  CHECK(hears(game, "Dug.") && ore == 1);
  const char *save;
  OK(weft_game_save(game, &save));
  OK(weft_story_back(story));
  CHECK(hears(game, "It is 1.25.") && ore == 0);
  OK(weft_game_load(game, save));
  CHECK(hears(game, "Dug.") && ore == 1);
  OK(weft_story_advance(story));
  CHECK(hears(game, "") && hold != 0);
  OK(weft_game_finish(game, hold, weft_null()));
  FAILS(weft_game_finish(game, hold, weft_null()), "not_held");
  CHECK(hears(game, "There."));
  OK(weft_game_reload(game, load(engine, "New.\nIt is {half(2.5)}.\n[dig]\nDug.\n[walk]\nThere.\nOn.")));
  CHECK(hears(game, "There."));

  char *faulty[] = {"error", "cycle", "broken", "absent"};
  for (int i = 0; i < 4; i++) {
    char script[32];
    snprintf(script, sizeof script, "{%s()}", faulty[i]);
    OK(weft_declare(engine, &(weft_verb){.name = faulty[i], .results = any, .query = true}, i < 3 ? verb : NULL, faulty[i]));
    CHECK(hears(start(engine, script).game, "verb_failed"));
  }
}

static char autosave[4096];

static void checkpoint(weft_game game, const weft_call *call, weft_outcome *outcome, void *data) {
  (void)data;
  const char *save;
  if (call->purpose == WEFT_PURPOSE_RUN) {
    weft_give_later(outcome, 7);
    return;
  }
  CHECK(call->purpose == WEFT_PURPOSE_LATER && call->later == 7);
  OK(weft_game_save(game, &save));
  snprintf(autosave, sizeof autosave, "%s", save);
}

static void test_later(weft_engine engine) {
  OK(weft_declare(engine, &(weft_verb){.name = "checkpoint"}, checkpoint, NULL));
  weft_game game = start(engine, "[checkpoint]\nSaved.").game;
  CHECK(hears(game, "Saved."));
  OK(weft_game_load(game, autosave));
  CHECK(hears(game, "Saved."));
}

static void test_values(weft_engine engine) {
  weft_game game = start(engine, "Hi.").game;
  weft_value members[] = {weft_member("a\n", weft_text("\"é\1")), weft_member("b", weft_json("[1.5e-7, true, null]"))}, got;
  OK(weft_game_set(game, "x", weft_object(members, 2)));
  OK(weft_game_get(game, "x", &got));
  CHECK(strcmp(weft_field(got, "a\n").text, "\"é\1") == 0);
  CHECK(weft_field(got, "b").count == 3 && weft_field(got, "b").items[0].number == 1.5e-7 && weft_field(got, "c").type == WEFT_NULL);
  weft_entity entity;
  OK(weft_world_spawn(game, "Ann", weft_json("{\"Transform\":{}}"), &entity));
  OK(weft_world_set(game, entity, "Transform.position.x", weft_number(-0.1)));
  OK(weft_world_get(game, entity, "Transform.position.x", &got));
  CHECK(got.number == -0.1);
}

static void *intrude(void *story) {
  FAILS(weft_story_advance(*(weft_story *)story), "wrong_thread");
  return NULL;
}

static void *take_over(void *story) {
  OK(weft_adopt(((weft_story *)story)->game.engine));
  OK(weft_story_advance(*(weft_story *)story));
  return NULL;
}

static void test_misuse(weft_engine engine) {
  weft_story story = start(engine, "Hi.\n* A");
  CHECK(hears(story.game, "Hi."));
  FAILS(weft_story_pick(story, 7), "not_offered");
  FAILS(weft_game_load(story.game, NULL), "bad_save");
  FAILS(weft_game_set(story.game, "x", weft_text("\xff")), "bad_request");
  FAILS(weft_game_set_skip(story.game, (weft_skip_mode)9), "bad_request");
  FAILS(weft_load_folder(engine, "no such folder", NULL), "missing_file");
  CHECK(strstr(weft_load_folder(engine, "no such folder", NULL)->message, "no such folder"));
  FAILS(weft_story_advance((weft_story){0}), "stale_handle");
  size_t size;
  const char *reply = weft_send(engine, "{\"op\":", 6, &size);
  CHECK(size > 9 && strncmp(reply, "{\"error\":", 9) == 0);

  pthread_t thread;
  CHECK(!pthread_create(&thread, NULL, intrude, &story) && !pthread_join(thread, NULL));
  CHECK(!pthread_create(&thread, NULL, take_over, &story) && !pthread_join(thread, NULL));
  FAILS(weft_story_advance(story), "wrong_thread");
  OK(weft_adopt(engine));

  OK(weft_game_free(story.game));
  FAILS(weft_story_pick(story, 0), "stale_handle");
  weft_engine closed, next;
  OK(weft_open(&closed));
  story = start(closed, "Hi.");
  OK(weft_close(closed));
  OK(weft_open(&next));
  FAILS(weft_game_update(story.game, 1), "stale_handle");
  FAILS(weft_close(closed), "stale_handle");
  FAILS(weft_game_reload(start(next, "Hi.").game, load(engine, "Hi.")), "stale_handle");
  OK(weft_close(next));
}

static long resident_kilobytes(void) {
  long pages = 0;
  FILE *status = fopen("/proc/self/statm", "r");
  CHECK(status && fscanf(status, "%*d %ld", &pages) == 1);
  fclose(status);
  return pages * 4;
}

static void test_memory_stays_flat(weft_engine engine) {
  const char *script = "# top\nAnn: It is {n}. [n += 1]\n* Again -> top";
  weft_project project = load(engine, script);
  weft_story story = start(engine, script);
  long before = 0;
  for (int round = 0; round < 11000; round++) {
    if (round == 1000) before = resident_kilobytes();
    const weft_event *e;
    for (int lines = 0; lines < 100; lines += e->kind == WEFT_EVENT_LINE) {
      OK(weft_game_next(story.game, &e));
      if (e->kind == WEFT_EVENT_CHOICES) OK(weft_story_pick(story, 0));
    }
    weft_game other;
    OK(weft_project_new_game(project, NULL, &other));
    OK(weft_game_begin(other));
    OK(weft_game_next(other, NULL));
    OK(weft_game_free(other));
  }
  long after = resident_kilobytes();
  printf("a million lines and ten thousand games took memory from %ld to %ld KB\n", before, after);
  CHECK(after - before < 4096);
}

/* One call makes 400 MB of garbage. */
static void test_one_long_call(weft_engine engine) {
  static char text[100001];
  memset(text, 'x', sizeof text - 1);
  weft_game game = start(engine, "[n = 0]\n# top\n[copy = big + n] [n += 1]\n[if n < 4000]\n-> top\n[endif]\nDone.").game;
  OK(weft_game_set(game, "big", weft_text(text)));
  long before = resident_kilobytes();
  CHECK(hears(game, "Done."));
  CHECK(resident_kilobytes() - before < 20000);
}

/* With an argument it tests memory alone, since AddressSanitizer holds on to what is freed. */
int main(int argc, char **argv) {
  (void)argv;
  setlocale(LC_ALL, ""); /* which may have a decimal comma */
  void (*tests[])(weft_engine) = {test_memory_stays_flat, test_one_long_call, test_verbs, test_later, test_values, test_misuse};
  for (int i = argc > 1 ? 0 : 2; i < (argc > 1 ? 2 : 6); i++) {
    weft_engine engine;
    OK(weft_open(&engine));
    tests[i](engine);
    OK(weft_close(engine));
  }
}
