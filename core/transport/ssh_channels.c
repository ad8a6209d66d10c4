/* Moves bytes between traindeck and the session's channels. */
#include "core/base/loop.h"
#include "core/transport/backend.h"
#include "core/transport/message.h"
#include "core/transport/ssh_session.h"

#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { MOST_CHANNELS = 16, KEEPALIVE_SECONDS = 8, LONGEST_SILENCE_SECONDS = 22, READ_SIZE = 32768 };

typedef struct {
    LIBSSH2_CHANNEL *ssh; /* NULL if the place is free */
    unsigned number;
} Channel;

typedef struct {
    SshSession *session;
    Channel channels[MOST_CHANNELS];
} Server;

_Noreturn static void lose_connection(SshSession *session, const char *cause)
{
    error_set(&session->error, "the connection to %s was lost (%s)", session->config.host, cause);
    error_fix(&session->error, "Check your network. Jobs on the cluster are not affected.");
    ssh_fail(session, "talking to the cluster", false);
}

static Channel *find_channel(Server *server, unsigned number)
{
    for (Channel *channel = server->channels; channel < server->channels + MOST_CHANNELS; channel++)
        if (channel->ssh && channel->number == number)
            return channel;
    return NULL;
}

static void open_channel(Server *server, unsigned number)
{
    Channel *channel = server->channels;
    while (channel < server->channels + MOST_CHANNELS && channel->ssh)
        channel++;
    LIBSSH2_CHANNEL *ssh = channel < server->channels + MOST_CHANNELS
                               ? libssh2_channel_open_session(server->session->ssh)
                               : NULL;
    if (ssh && libssh2_channel_exec(ssh, REMOTE_SHELL) == 0) {
        *channel = (Channel){ssh, number};
        return;
    }
    const char *cause = ssh_last_error(server->session);
    parent_send(MESSAGE_DIAGNOSTICS, number, cause, strlen(cause));
    parent_send(MESSAGE_ENDED, number, "", 0);
}

static void close_channel(Channel *channel)
{
    libssh2_channel_send_eof(channel->ssh);
    libssh2_channel_free(channel->ssh);
    channel->ssh = NULL;
}

static void write_channel(Server *server, const Channel *channel, const Message *message)
{
    for (size_t sent = 0; sent < message->header.length;) {
        ssize_t written = libssh2_channel_write(channel->ssh, message->bytes + sent,
                                                message->header.length - sent);
        if (written == LIBSSH2_ERROR_CHANNEL_CLOSED)
            return;
        if (written < 0)
            lose_connection(server->session, ssh_last_error(server->session));
        sent += (size_t)written;
    }
}

/* These calls block, up to the session's timeout. */
static void obey_parent(Server *server)
{
    Buffer *wire = &server->session->from_parent;
    libssh2_session_set_blocking(server->session->ssh, 1);
    size_t offset = 0;
    for (Message message; message_next(wire, &offset, &message);) {
        Channel *channel = find_channel(server, message.header.number);
        if (message.header.kind == MESSAGE_OPEN)
            open_channel(server, message.header.number);
        else if (message.header.kind == MESSAGE_INPUT && channel)
            write_channel(server, channel, &message);
        else if (message.header.kind == MESSAGE_CLOSE && channel)
            close_channel(channel);
    }
    buffer_drop_front(wire, offset);
    libssh2_session_set_blocking(server->session->ssh, 0);
}

/* Returns whether anything happened. */
static bool forward(Server *server, Channel *channel)
{
    bool moved = false;
    for (int stream = 0; stream <= SSH_EXTENDED_DATA_STDERR; stream++) {
        char block[READ_SIZE];
        ssize_t length = libssh2_channel_read_ex(channel->ssh, stream, block, sizeof block);
        if (length > 0)
            parent_send(stream ? MESSAGE_DIAGNOSTICS : MESSAGE_OUTPUT, channel->number, block,
                        (size_t)length);
        else if (length < 0 && length != LIBSSH2_ERROR_EAGAIN)
            lose_connection(server->session, ssh_last_error(server->session));
        moved |= length > 0;
    }
    if (moved || libssh2_channel_eof(channel->ssh) != 1)
        return moved;
    parent_send(MESSAGE_ENDED, channel->number, "", 0);
    libssh2_session_set_blocking(server->session->ssh, 1);
    close_channel(channel);
    libssh2_session_set_blocking(server->session->ssh, 0);
    return true;
}

/* Reading one channel can take in another's data, which poll would then not show. */
static bool has_buffered_data(Server *server)
{
    for (Channel *channel = server->channels; channel < server->channels + MOST_CHANNELS;
         channel++) {
        unsigned long waiting = 0;
        if (channel->ssh)
            libssh2_channel_window_read_ex(channel->ssh, &waiting, NULL);
        if (waiting > 0 || (channel->ssh && libssh2_channel_eof(channel->ssh) == 1))
            return true;
    }
    return false;
}

void ssh_serve_channels(SshSession *session)
{
    Server server = {.session = session};
    libssh2_keepalive_config(session->ssh, 1, KEEPALIVE_SECONDS);
    for (double last_heard = clock_now();;) {
        obey_parent(&server);
        bool moved = false;
        for (size_t i = 0; i < MOST_CHANNELS; i++)
            moved |= server.channels[i].ssh && forward(&server, &server.channels[i]);
        int quiet_seconds = KEEPALIVE_SECONDS;
        libssh2_keepalive_send(session->ssh, &quiet_seconds);

        bool sending =
            libssh2_session_block_directions(session->ssh) & LIBSSH2_SESSION_BLOCK_OUTBOUND;
        struct pollfd polled[] = {{STDIN_FILENO, POLLIN, 0},
                                  {session->socket, sending ? POLLIN | POLLOUT : POLLIN, 0}};
        bool busy = moved || has_buffered_data(&server);
        poll(polled, COUNT(polled), busy ? 0 : MAX(quiet_seconds, 1) * 1000);
        /* Each keepalive is answered, so a long silence is a link that died without a word. */
        if (busy || polled[1].revents & POLLIN)
            last_heard = clock_now();
        else if (clock_now() - last_heard > LONGEST_SILENCE_SECONDS)
            lose_connection(session, "it stopped answering");
        if (polled[0].revents)
            parent_receive(&session->from_parent);
        if (!busy && polled[1].revents && recv(session->socket, &(char){0}, 1, MSG_PEEK) == 0)
            lose_connection(session, "closed by the server");
    }
}
