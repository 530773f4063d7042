#include <string.h>

#include "../weft.h"

weft_value weft_null(void) { return (weft_value){.text = "", .key = ""}; }

weft_value weft_bool(bool boolean) { return (weft_value){.type = WEFT_BOOL, .boolean = boolean, .text = "", .key = ""}; }

weft_value weft_number(double number) {
  int64_t whole = number > -0x1p63 && number < 0x1p63 ? (int64_t)number : 0;
  return (weft_value){.type = WEFT_NUMBER, .number = number, .integer = whole, .text = "", .key = ""};
}

weft_value weft_text(const char *text) {
  return (weft_value){.type = WEFT_TEXT, .text = text ? text : "", .key = "", .count = text ? strlen(text) : 0};
}

weft_value weft_json(const char *json) {
  weft_value v = weft_text(json ? json : "null");
  v.type = WEFT_JSON;
  return v;
}

weft_value weft_list(const weft_value *items, size_t count) {
  return (weft_value){.type = WEFT_LIST, .text = "", .key = "", .items = items, .count = items ? count : 0};
}

weft_value weft_object(const weft_value *members, size_t count) {
  weft_value v = weft_list(members, count);
  v.type = WEFT_OBJECT;
  return v;
}

weft_value weft_member(const char *key, weft_value value) {
  value.key = key;
  return value;
}

weft_value weft_field(weft_value object, const char *key) {
  for (size_t i = 0; key && object.type == WEFT_OBJECT && i < object.count; i++) {
    if (object.items[i].key && strcmp(object.items[i].key, key) == 0) return object.items[i];
  }
  return weft_null();
}
