/* Times the novel through the library, for bench/. Usage: bench FOLDER */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "../weft.h"

static weft_story story;
static long lines, characters;

static void check(const weft_error *e) {
  if (!e) return;
  fprintf(stderr, "%s\n", e->message);
  exit(1);
}

static void to_menu(void) {
  for (;;) {
    const weft_event *e;
    check(weft_game_next(story.game, &e));
    if (!e) return;
    if (e->kind != WEFT_EVENT_LINE) continue;
    lines++;
    characters += (long)(strlen(e->speaker) + strlen(e->text));
    check(weft_story_advance(story));
  }
}

static double cpu(void) { return (double)clock() * 1e9 / CLOCKS_PER_SEC; }

int main(int argc, char **argv) {
  enum { rounds = 10, frames = 50000 };
  static int picks[100000];
  int count = 0;
  char name[4096];
  snprintf(name, sizeof name, "%s/.picks", argv[argc - 1]);
  FILE *file = fopen(name, "r");
  while (file && count < 100000 && fscanf(file, "%d,", &picks[count]) == 1) count++;

  weft_engine engine;
  weft_project project;
  weft_game game;
  check(weft_open(&engine));
  check(weft_declare(engine, &(weft_verb){.name = "unused"}, NULL, NULL)); /* a real game has verbs, which make each request a little dearer */
  check(weft_load_folder(engine, argv[argc - 1], &project));
  check(weft_project_new_game(project, &(weft_game_options){.history = -1, .backlog = -1}, &game));
  check(weft_game_start(game, NULL, &story));
  to_menu();
  double line = INFINITY, frame = INFINITY;
  for (int round = 0; round < rounds; round++) {
    double start = cpu();
    long before = lines;
    for (int i = round * count / rounds; i < (round + 1) * count / rounds; i++) {
      check(weft_story_pick(story, picks[i] - 1));
      to_menu();
    }
    line = fmin(line, (cpu() - start) / (double)(lines - before));
    start = cpu();
    for (int i = 0; i < frames; i++) {
      check(weft_game_update(game, 1.0 / 60));
      to_menu();
    }
    frame = fmin(frame, (cpu() - start) / frames);
  }
  long checksum = 0;
  for (int i = 0; i < 500; i++) {
    weft_value v;
    snprintf(name, sizeof name, "v%d", i);
    check(weft_game_get(game, name, &v));
    checksum += (i + 1) * v.integer;
  }
  printf("{\"line\":%f,\"frame\":%f,\"lines\":%ld,\"characters\":%ld,\"checksum\":%ld}\n", line, frame, lines, characters, checksum);
}
