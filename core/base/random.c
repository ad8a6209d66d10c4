#include "core/base/random.h"

#include <stdlib.h>
#include <sys/random.h>
#include <unistd.h>

const char *random_word(Arena *arena, size_t length)
{
    static const char alphabet[] = "abcdefghjkmnpqrstuvwxyz23456789";
    char *word = arena_zeroed(arena, length + 1);
    if (getentropy(word, length) != 0)
        abort();
    for (size_t i = 0; i < length; i++)
        word[i] = alphabet[(unsigned char)word[i] % (sizeof alphabet - 1)];
    return word;
}
