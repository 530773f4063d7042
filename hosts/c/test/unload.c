#include <assert.h>
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

#include "../weft.h"

static bool file_has(const char *name, const char *text) {
  char line[512];
  bool found = false;
  FILE *file = fopen(name, "r");
  while (fgets(line, sizeof line, file)) found = found || strstr(line, text);
  fclose(file);
  return found;
}

#define CALL(name, ...) ((__typeof__(&name))dlsym(library, #name))(__VA_ARGS__)

int main(int argc, char **argv) {
  void *library = dlopen(argv[argc - 1], RTLD_NOW);
  weft_engine engine;
  weft_project project;
  assert(library && !CALL(weft_open, &engine));
  assert(!CALL(weft_load_files, engine, &(weft_file){.path = "script.txt", .text = "Hi."}, 1, &project));
  assert(file_has("/proc/self/status", "Threads:\t1\n") && file_has("/proc/self/status", "SigCgt:\t0000000000000000"));
  assert(file_has("/proc/self/maps", "libweft") && !CALL(weft_close, engine) && dlclose(library) == 0);
  assert(!file_has("/proc/self/maps", "libweft"));
}
