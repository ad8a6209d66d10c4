/* Allocation that aborts when memory runs out, arenas, and lists that live in an arena. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(format_at, arguments_at) \
    __attribute__((format(printf, format_at, arguments_at)))
#define NEVER_NULL __attribute__((returns_nonnull))
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MAX(low, MIN(value, high))

NEVER_NULL void *heap_zeroed(size_t size);
NEVER_NULL void *heap_resize(void *block, size_t size);
NEVER_NULL char *heap_copy(const char *text);
NEVER_NULL PRINTF_LIKE(1, 0) char *heap_vformat(const char *format, va_list arguments);

/* A zeroed Arena is empty and ready. Everything in it is freed at once. */
typedef struct {
    struct ArenaChunk *chunks;
} Arena;

NEVER_NULL void *arena_zeroed(Arena *arena, size_t size);
NEVER_NULL char *arena_copy_bytes(Arena *arena, const char *bytes, size_t length);
/* NULL stays NULL. */
char *arena_copy(Arena *arena, const char *text);
NEVER_NULL PRINTF_LIKE(2, 3) char *arena_format(Arena *arena, const char *format, ...);
NEVER_NULL void *arena_make_room(Arena *arena, void *items, size_t count, size_t *capacity,
                                 size_t item_size);
void arena_free(Arena *arena);

#define NEW(arena, Type) ((Type *)arena_zeroed(arena, sizeof(Type)))

#define LIST(Type) \
    struct { \
        Type *items; \
        size_t count, capacity; \
    }

/* Adding may move the items, so pointers into the list do not last. */
#define LIST_ADD(arena, list, ...) \
    do { \
        __typeof__(*(list).items) added_ = __VA_ARGS__; \
        (list).items = arena_make_room(arena, (list).items, (list).count, &(list).capacity, \
                                       sizeof(__typeof__(added_))); \
        (list).items[(list).count++] = added_; \
    } while (0)

/* `item` points at each element in turn. */
#define EACH(item, list) \
    for (__typeof__(&*(list).items) item = (list).items; \
         (item) && (item) < (list).items + (list).count; (item)++)

typedef LIST(const char *) Strings;
