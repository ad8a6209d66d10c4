#include "core/base/child.h"
#include "core/transport/backend.h"
#include "core/transport/ssh_config.h"

#include <string.h>

typedef struct ProcessBackend ProcessBackend;

typedef struct Channel {
    struct Channel *next;
    ProcessBackend *backend;
    unsigned number;
    Child *child;
} Channel;

struct ProcessBackend {
    Backend interface;
    Loop *loop;
    Destination destination;
    BackendEvents events;
    Channel *channels;
};

static void on_output(void *context, const char *bytes, size_t length)
{
    const Channel *channel = context;
    const BackendEvents *events = &channel->backend->events;
    events->output(events->owner, channel->number, bytes, length);
}

static void on_diagnostics(void *context, const char *bytes, size_t length)
{
    const Channel *channel = context;
    const BackendEvents *events = &channel->backend->events;
    events->diagnostics(events->owner, channel->number, bytes, length);
}

static void on_ended(void *context)
{
    const Channel *channel = context;
    const BackendEvents *events = &channel->backend->events;
    events->channel_ended(events->owner, channel->number);
}

static Strings shell_command(Arena *arena, const Destination *destination)
{
    static const char *const local[] = {"bash", "--noprofile", "--norc", "-s"};
    /* The shell's stdin carries our requests, so ssh must neither prompt nor run anything else. */
    static const char *const remote[] = {"-T",
                                         "-oBatchMode=yes",
                                         "-oConnectTimeout=20",
                                         "-oServerAliveInterval=7",
                                         "-oClearAllForwardings=yes",
                                         "-oRemoteCommand=none",
                                         "--"};
    Strings words = destination->host ? ssh_command(arena, destination) : (Strings){0};
    for (size_t i = 0; i < (destination->host ? COUNT(remote) : COUNT(local)); i++)
        LIST_ADD(arena, words, destination->host ? remote[i] : local[i]);
    if (destination->host) {
        LIST_ADD(arena, words, destination->host);
        LIST_ADD(arena, words, REMOTE_SHELL);
    }
    LIST_ADD(arena, words, NULL);
    return words;
}

static bool open_channel(Backend *interface, unsigned number, Error *error)
{
    ProcessBackend *backend = (ProcessBackend *)interface;
    Arena scratch = {0};
    Channel *channel = heap_zeroed(sizeof *channel);
    *channel = (Channel){backend->channels, backend, number, NULL};
    channel->child = child_run(backend->loop, shell_command(&scratch, &backend->destination).items,
                               (ChildEvents){on_output, on_diagnostics, on_ended, channel}, error);
    arena_free(&scratch);
    if (channel->child)
        backend->channels = channel;
    else
        loop_free_later(backend->loop, channel);
    return channel->child != NULL;
}

static void write_channel(Backend *interface, unsigned number, const char *text)
{
    for (Channel *channel = ((ProcessBackend *)interface)->channels; channel;
         channel = channel->next)
        if (channel->number == number)
            child_write(channel->child, text, strlen(text));
}

static void close_channel(Backend *interface, unsigned number)
{
    ProcessBackend *backend = (ProcessBackend *)interface;
    for (Channel **link = &backend->channels; *link; link = &(*link)->next)
        if ((*link)->number == number) {
            Channel *channel = *link;
            *link = channel->next;
            child_close(channel->child, backend->destination.host != NULL);
            loop_free_later(backend->loop, channel);
            return;
        }
}

static void close_backend(Backend *interface)
{
    ProcessBackend *backend = (ProcessBackend *)interface;
    while (backend->channels)
        close_channel(interface, backend->channels->number);
    loop_free_later(backend->loop, backend);
}

Backend *process_backend_new(Loop *loop, const Destination *destination, BackendEvents events)
{
    ProcessBackend *backend = heap_zeroed(sizeof *backend);
    *backend = (ProcessBackend){{open_channel, write_channel, close_channel, NULL, close_backend},
                                loop,
                                *destination,
                                events,
                                NULL};
    return &backend->interface;
}
