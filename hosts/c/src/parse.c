/* The engine writes valid JSON with no spaces, so this parser checks nothing but depth. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "json.h"

enum { deepest_reply = 1024 };

typedef struct {
  arena *arena;
  buffer *stack; /* the items of the lists and objects that are open */
  char *at;      /* in a copy of the JSON, where strings are unescaped in place */
} parser;

static char unescape(parser *p) {
  char letter = *p->at++;
  static const char letters[] = "bfnrt";
  const char *known = strchr(letters, letter);
  if (known) return "\b\f\n\r\t"[known - letters];
  if (letter != 'u') return letter;
  char hex[] = {p->at[2], p->at[3], 0}; /* the engine escapes only control characters so */
  p->at += 4;
  return (char)strtol(hex, NULL, 16);
}

static const char *parse_text(parser *p, size_t *size) {
  char *start = ++p->at;
  while (*p->at != '"' && *p->at != '\\') p->at++;
  char *end = p->at;
  for (char c = *p->at++; c != '"'; c = *p->at++) *end++ = c == '\\' ? unescape(p) : c;
  *end = 0;
  *size = (size_t)(end - start);
  return start;
}

static void parse_number(parser *p, weft_value *v) {
  char *start = p->at;
  int64_t whole = strtoll(start, &p->at, 10);
  if (*p->at != '.' && *p->at != 'e' && whole != INT64_MAX && whole != INT64_MIN) {
    *v = weft_number((double)whole);
    v->integer = whole;
    return;
  }
  /* strtod would look for the decimal point of the host's locale, so 1.25 goes to it as 125e-2. */
  char digits[64];
  size_t size = 0;
  long exponent = 0;
  bool fraction = false;
  for (p->at = start; *p->at == '-' || *p->at == '.' || (*p->at >= '0' && *p->at <= '9'); p->at++) {
    if (*p->at == '.') {
      fraction = true;
    } else if (size < 40) {
      digits[size++] = *p->at;
      exponent -= fraction;
    }
  }
  if (*p->at == 'e') exponent += strtol(p->at + 1, &p->at, 10);
  snprintf(digits + size, sizeof digits - size, "e%ld", exponent);
  *v = weft_number(strtod(digits, NULL));
  if (!fraction && exponent == 0) v->integer = whole;
}

static bool parse_value(parser *p, weft_value *v, int depth);

static bool parse_items(parser *p, weft_value *v, int depth) {
  size_t base = p->stack->size;
  v->type = *p->at++ == '{' ? WEFT_OBJECT : WEFT_LIST;
  while (*p->at != '}' && *p->at != ']') {
    weft_value item;
    const char *key = "";
    size_t ignored;
    p->at += *p->at == ',';
    if (v->type == WEFT_OBJECT) {
      key = parse_text(p, &ignored);
      p->at++;
    }
    if (!parse_value(p, &item, depth + 1)) return false;
    item.key = key;
    weft_put_bytes(p->stack, (const char *)&item, sizeof item);
  }
  p->at++;
  size_t size = p->stack->size - base;
  void *items = weft_arena_take(p->arena, size);
  if (!items || p->stack->failure) return false;
  if (size > 0) memcpy(items, p->stack->data + base, size);
  p->stack->size = base;
  v->items = items;
  v->count = size / sizeof *v;
  return true;
}

static bool parse_value(parser *p, weft_value *v, int depth) {
  *v = (weft_value){.text = "", .key = ""};
  switch (*p->at) {
  case '{':
  case '[':
    return depth < deepest_reply && parse_items(p, v, depth);
  case '"':
    v->type = WEFT_TEXT;
    v->text = parse_text(p, &v->count);
    break;
  case 't':
  case 'f':
    *v = weft_bool(*p->at == 't');
    p->at += v->boolean ? 4 : 5;
    break;
  case 'n':
    p->at += 4;
    break;
  default:
    parse_number(p, v);
  }
  return true;
}

bool weft_parse(arena *a, buffer *stack, const char *json, size_t size, weft_value *v) {
  parser p = {a, stack, weft_arena_take(a, size + 1)};
  if (!p.at) return false;
  memcpy(p.at, json, size);
  p.at[size] = 0;
  stack->size = 0;
  stack->failure = NULL;
  return parse_value(&p, v, 0);
}
