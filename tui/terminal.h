/* The terminal itself: input, signals, and leaving it as it was found. */
#pragma once

#include "core/base/error.h"
#include "core/base/loop.h"

#include <stdint.h>

typedef enum { INPUT_KEY, INPUT_CLICK, INPUT_WHEEL, INPUT_RESIZE, INPUT_QUIT } InputKind;

typedef struct {
    InputKind kind;
    char key[16];       /* as the action table spells it: "a", "enter", "ctrl-d" */
    uint32_t character; /* 0 unless the key is text */
    bool pasted;        /* text to insert, and never a command */
    int x, y;
    int direction; /* of the wheel: -1 is up */
} Input;

typedef void (*InputHandler)(void *context, const Input *input);

bool terminal_open(Loop *loop, InputHandler handler, void *context, Error *error);
/* Returns the signal that asked traindeck to end, or 0. */
int terminal_close(void);
/* Through the terminal (OSC 52), so that it works over SSH. */
void terminal_copy(const char *text);
void terminal_repaint(void);
