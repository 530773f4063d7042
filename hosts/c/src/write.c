#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "json.h"

enum { deepest_value = 500 };

void weft_put(buffer *b, const char *literal) { weft_put_bytes(b, literal, strlen(literal)); }

static void put_text(buffer *b, const char *text, size_t size) {
  size_t from = 0;
  weft_put(b, "\"");
  for (size_t i = 0; i < size; i++) {
    unsigned char c = (unsigned char)text[i];
    if (c >= ' ' && c != '"' && c != '\\') continue;
    char escape[] = {'\\', 'u', '0', '0', "0123456789abcdef"[c >> 4], "0123456789abcdef"[c & 15]};
    weft_put_bytes(b, text + from, i - from);
    weft_put_bytes(b, escape, sizeof escape);
    from = i + 1;
  }
  weft_put_bytes(b, text + from, size - from);
  weft_put(b, "\"");
}

void weft_put_quoted(buffer *b, const char *text) { put_text(b, text ? text : "", text ? strlen(text) : 0); }

void weft_put_integer(buffer *b, int64_t n) {
  char digits[24];
  snprintf(digits, sizeof digits, "%" PRId64, n);
  weft_put(b, digits);
}

void weft_put_number(buffer *b, double n) {
  if (!isfinite(n)) {
    weft_put(b, "null");
    return;
  }
  char digits[40];
  snprintf(digits, sizeof digits, "%.17g", n);
  /* The host's locale may have put anything for the decimal point. */
  const char *allowed = "0123456789+-e";
  size_t whole = strspn(digits, allowed);
  weft_put_bytes(b, digits, whole);
  if (digits[whole]) {
    weft_put(b, ".");
    weft_put(b, digits + whole + strcspn(digits + whole, allowed));
  }
}

void weft_put_base64(buffer *b, weft_bytes bytes) {
  static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const unsigned char *in = bytes.items;
  weft_put(b, "\"");
  for (size_t i = 0; in && i < bytes.count; i += 3) {
    size_t left = bytes.count - i;
    uint32_t bits = (uint32_t)in[i] << 16 | (left > 1 ? in[i + 1] << 8 : 0) | (left > 2 ? in[i + 2] : 0);
    char out[] = {letters[bits >> 18], letters[bits >> 12 & 63], left > 1 ? letters[bits >> 6 & 63] : '=', left > 2 ? letters[bits & 63] : '='};
    weft_put_bytes(b, out, sizeof out);
  }
  weft_put(b, "\"");
}

void weft_put_comma(buffer *b) {
  if (b->size > 0 && b->data[b->size - 1] != '[' && b->data[b->size - 1] != '{') weft_put(b, ",");
}

void weft_put_key(buffer *b, const char *key) {
  weft_put_comma(b);
  weft_put_quoted(b, key);
  weft_put(b, ":");
}

static void put_value(buffer *b, const weft_value *v, int depth) {
  if (depth > deepest_value) {
    b->failure = "the value nests too deep, or holds itself";
    return;
  }
  switch (v->type) {
  case WEFT_BOOL:
    weft_put(b, v->boolean ? "true" : "false");
    break;
  case WEFT_NUMBER:
    weft_put_number(b, v->number);
    break;
  case WEFT_TEXT:
    put_text(b, v->text ? v->text : "", v->text && v->count == 0 ? strlen(v->text) : v->text ? v->count : 0);
    break;
  case WEFT_JSON:
    weft_put(b, v->text ? v->text : "null");
    break;
  case WEFT_LIST:
  case WEFT_OBJECT:
    weft_put(b, v->type == WEFT_LIST ? "[" : "{");
    for (size_t i = 0; v->items && i < v->count && !b->failure; i++) {
      if (v->type == WEFT_LIST) {
        weft_put_comma(b);
      } else {
        weft_put_key(b, v->items[i].key);
      }
      put_value(b, &v->items[i], depth + 1);
    }
    weft_put(b, v->type == WEFT_LIST ? "]" : "}");
    break;
  default:
    weft_put(b, "null");
  }
}

void weft_put_value(buffer *b, const weft_value *v) { put_value(b, v, 0); }
