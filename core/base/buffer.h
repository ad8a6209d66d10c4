/* A growable run of bytes on the heap, always followed by a NUL. A zeroed Buffer is empty. */
#pragma once

#include "core/base/memory.h"

typedef struct {
    char *bytes;
    size_t length, capacity;
} Buffer;

void buffer_add_bytes(Buffer *buffer, const void *bytes, size_t length);
void buffer_add(Buffer *buffer, const char *text);
void buffer_add_char(Buffer *buffer, char character);
PRINTF_LIKE(2, 3) void buffer_format(Buffer *buffer, const char *format, ...);
void buffer_add_base64(Buffer *buffer, const void *bytes, size_t length);
/* Adds the separator first, unless the buffer is empty. */
void buffer_add_item(Buffer *buffer, const char *separator, const char *text);

NEVER_NULL const char *buffer_text(const Buffer *buffer);
void buffer_drop_front(Buffer *buffer, size_t length);
void buffer_truncate(Buffer *buffer, size_t length);
/* Moves the text into the arena and frees the buffer. */
NEVER_NULL char *buffer_finish(Buffer *buffer, Arena *arena);
void buffer_free(Buffer *buffer);
