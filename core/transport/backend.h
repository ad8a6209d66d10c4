/* What a transport provides: channels, each a bash that reads commands from its stdin. */
#pragma once

#include "core/transport/connection.h"

/* Every login shell, tcsh and fish included, reads this the same way. */
#define REMOTE_SHELL "exec bash --noprofile --norc -s"

/* Each takes the owner as its context. The owner may close the backend from any of them. */
typedef struct {
    void (*output)(void *owner, unsigned channel, const char *bytes, size_t length);
    void (*diagnostics)(void *owner, unsigned channel, const char *bytes, size_t length);
    void (*channel_ended)(void *owner, unsigned channel);
    void (*question)(void *owner, const Question *question);
    /* `unsupported` means that the system's ssh may succeed. A refused host key never is. */
    void (*failed)(void *owner, const Error *error, bool unsupported);
    void *owner;
} BackendEvents;

typedef struct Backend Backend;

struct Backend {
    bool (*open_channel)(Backend *backend, unsigned channel, Error *error);
    void (*write)(Backend *backend, unsigned channel, const char *text);
    void (*close_channel)(Backend *backend, unsigned channel);
    void (*reply)(Backend *backend, const char *reply); /* NULL if it never asks */
    void (*close)(Backend *backend);
};

/* One process for each channel: bash itself, or the system's ssh. */
Backend *process_backend_new(Loop *loop, const Destination *destination, BackendEvents events);
Backend *libssh2_backend_new(Loop *loop, const Destination *destination, BackendEvents events,
                             Error *error);
