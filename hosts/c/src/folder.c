/* Answers to the engine's questions about a folder on disk. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine.h"

static void put_name(buffer *b, const char *name, bool is_folder) {
  if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0) return;
  weft_put_comma(b);
  weft_put_quoted(b, name);
  if (!is_folder || b->failure) return;
  b->size--; /* back inside the quotes */
  weft_put(b, "/\"");
}

/* Returns root/path and an ending, for the caller to free, or NULL. */
static char *join(const char *root, const char *path, const char *ending) {
  errno = ENOENT;
  if (!root || !*root) return NULL;
  size_t size = strlen(root) + strlen(path) + strlen(ending) + 2;
  char *joined = malloc(size);
  if (joined) snprintf(joined, size, "%s/%s%s", root, path, ending);
  return joined;
}

#ifdef _WIN32

#include <windows.h>

/* Returns a path in UTF-16, for the caller to free, or NULL. It frees the one that it is given. */
static wchar_t *widen(char *path) {
  int size = path ? MultiByteToWideChar(CP_UTF8, 0, path, -1, NULL, 0) : 0;
  wchar_t *wide = size > 0 ? malloc(size * sizeof *wide) : NULL;
  if (wide) MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, size);
  free(path);
  return wide;
}

static FILE *open_file(const char *root, const char *path) {
  wchar_t *wide = widen(join(root, path, ""));
  FILE *file = wide ? _wfopen(wide, L"rb") : NULL;
  free(wide);
  return file;
}

static bool list_names(buffer *b, const char *root, const char *path) {
  WIN32_FIND_DATAW found;
  wchar_t *pattern = widen(join(root, path, "/*"));
  HANDLE search = pattern ? FindFirstFileW(pattern, &found) : INVALID_HANDLE_VALUE;
  free(pattern);
  errno = ENOENT;
  if (search == INVALID_HANDLE_VALUE) return false;
  do {
    char name[3 * MAX_PATH + 1];
    bool named = WideCharToMultiByte(CP_UTF8, 0, found.cFileName, -1, name, sizeof name, NULL, NULL) > 0;
    if (named) put_name(b, name, found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY);
  } while (FindNextFileW(search, &found));
  FindClose(search);
  return true;
}

#else

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

static FILE *open_file(const char *root, const char *path) {
  struct stat info;
  char *joined = join(root, path, "");
  bool found = joined && stat(joined, &info) == 0;
  if (found) errno = EINVAL; /* a pipe, say, would be waited on for ever */
  FILE *file = found && S_ISREG(info.st_mode) ? fopen(joined, "rb") : NULL;
  free(joined);
  return file;
}

static bool list_names(buffer *b, const char *root, const char *path) {
  char *joined = join(root, path, "");
  DIR *dir = joined ? opendir(joined) : NULL;
  free(joined);
  if (!dir) return false;
  for (struct dirent *entry = readdir(dir); entry; entry = readdir(dir)) {
    struct stat info;
    bool is_folder = fstatat(dirfd(dir), entry->d_name, &info, AT_SYMLINK_NOFOLLOW) == 0 && S_ISDIR(info.st_mode);
    put_name(b, entry->d_name, is_folder);
  }
  closedir(dir);
  return true;
}

#endif

static void put_errno(buffer *b) {
  const char *reason = strerror(errno);
  weft_put_key(b, "error");
  weft_put_quoted(b, reason);
}

void weft_answer_list(buffer *b, const char *root, const char *path) {
  weft_put(b, "\"names\":[");
  bool listed = list_names(b, root, path);
  weft_put(b, "]");
  if (listed) return;
  char reason[1024]; /* the engine does not know where the project is, so the reason names the folder */
  snprintf(reason, sizeof reason, "%s: %s", root ? root : "", strerror(errno));
  weft_put_key(b, "error");
  weft_put_quoted(b, reason);
}

void weft_answer_read(buffer *b, const char *root, const char *path) {
  enum { most = 128 << 20 }; /* beyond what the engine takes, which then says that the file is too large */
  FILE *file = open_file(root, path);
  if (!file) {
    put_errno(b);
    return;
  }
  buffer contents = {0};
  char piece[4096];
  while (contents.size < most && !contents.failure && !feof(file) && !ferror(file)) {
    weft_put_bytes(&contents, piece, fread(piece, 1, sizeof piece, file));
  }
  if (ferror(file) || contents.failure) {
    put_errno(b);
  } else {
    weft_put_key(b, "bytes");
    weft_put_base64(b, (weft_bytes){contents.data, contents.size});
  }
  fclose(file);
  free(contents.data);
}
