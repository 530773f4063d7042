/* One instance of the engine: wasm2c's output, with the runtime and the little of WASI that it needs. */
#ifndef WEFT_INSTANCE_H
#define WEFT_INSTANCE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct instance instance;

typedef struct {
  const char *json; /* in the instance's memory, until its next call */
  size_t size;
} reply;

/* Returns NULL if there is no memory. */
instance *weft_instance_new(void);
void weft_instance_free(instance *in);

/* These fail if the instance has stopped, as when it runs out of memory. It cannot go on after that. */
bool weft_instance_send(instance *in, const char *request, size_t size, reply *out);
bool weft_instance_quick(instance *in, int op, const double numbers[3], reply *out);

#endif
