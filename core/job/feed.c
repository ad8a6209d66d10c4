#include "core/job/feed.h"

#include "core/base/text.h"
#include "core/job/refresh.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const double RECONNECT_SECONDS = 3, FILE_POLL_SECONDS = 0.2;

static void deliver(void *context, const char *bytes, size_t length)
{
    Feed *feed = context;
    feed->offset += length;
    feed->deck->changes++;
    error_clear(&feed->error);
    feed->sink(feed->context, bytes, length);
}

static void on_pause_over(void *context)
{
    Feed *feed = context;
    feed->paused = false;
    feed->file.events = POLLIN;
}

static void pause_for(Feed *feed, double seconds)
{
    feed->paused = true;
    feed->file.events = 0;
    loop_start_timer(feed->deck->loop, &feed->pause, seconds, on_pause_over, feed);
}

static Feed *feed_new(Deck *deck, bool follow, FeedSink sink, void *context)
{
    Feed *feed = heap_zeroed(sizeof *feed);
    *feed = (Feed){.next = deck->feeds, .deck = deck, .sink = sink, .context = context};
    feed->follow = follow;
    feed->file.fd = -1;
    deck->feeds = feed;
    return feed;
}

static Link *link_of(const Feed *feed)
{
    return link_for(feed->deck, &feed->job->cluster);
}

static void on_hint(void *context)
{
    Link *link = link_of(context);
    link->poll_seconds = 0.25;
    refresh_link(link);
}

static void on_stream_ended(void *context, const Error *error)
{
    Feed *feed = context;
    feed->stream = NULL;
    feed->finished = feed->draining && !error;
    feed->deck->changes++;
    if (error)
        link_explain_failure(link_of(feed), error, &feed->error);
    if (!feed->finished)
        pause_for(feed, RECONNECT_SECONDS);
}

static void on_log_checked(void *context, const Answer *answer)
{
    /* Without an answer nothing is known, and the stream is tried once there is a connection. */
    ((Job *)context)->log = answer->error || answer->status == 0 ? LOG_PRESENT : LOG_MISSING;
}

static void wake_connection(const Feed *feed)
{
    Arena scratch = {0};
    Job *job = feed->job;
    JobPlace place = job_place(job);
    job->log = LOG_UNCHECKED;
    connection_request(link_of(feed)->connection,
                       job_scheduler(job)->log_exists_script(&scratch, &place), on_log_checked,
                       job);
    arena_free(&scratch);
}

static void advance_job(Feed *feed)
{
    const Job *job = feed->job;
    Link *link = link_of(feed);
    JobState state = job->status.state;
    bool over =
        !feed->follow || state_is_final(state) || (state == STATE_UNKNOWN && job->checked > 0);
    /* A job that was unknown may turn up again. */
    feed->finished = job->discarded || (feed->finished && over);
    if (feed->stream && over && !feed->draining) {
        stream_close(feed->stream);
        feed->stream = NULL;
    }
    if (feed->finished || feed->stream || feed->paused || (job->busy && state == STATE_SUBMITTING))
        return;
    ConnectionState connection = connection_state(link->connection);
    if (connection == CONNECTION_FAILED) {
        link_explain_failure(link, connection_error(link->connection), &feed->error);
        if (connection_may_retry(link->connection)) {
            wake_connection(feed);
            pause_for(feed, RECONNECT_SECONDS);
        }
    } else if (job->log == LOG_MISSING && !feed->error.message) {
        error_set(&feed->error, "the log is no longer in %s/%s", job->cluster.workdir, job->id);
        error_place(&feed->error, "%s", job->cluster.name);
        error_fix(&feed->error, "Put the job's directory back to see it.");
        feed->deck->changes++;
    } else if (connection == CONNECTION_READY && job->log == LOG_PRESENT) {
        Arena scratch = {0};
        JobPlace place = job_place(job);
        feed->draining = over;
        feed->stream = stream_open(
            link->connection, job_scheduler(job)->log_script(&scratch, &place, feed->offset, !over),
            (StreamEvents){deliver, on_hint, on_stream_ended, feed});
        if (!feed->stream)
            pause_for(feed, RECONNECT_SECONDS);
        arena_free(&scratch);
    }
}

void feeds_advance(Deck *deck)
{
    for (Feed *feed = deck->feeds; feed; feed = feed->next)
        if (feed->job)
            advance_job(feed);
}

Feed *feed_from_job(Deck *deck, Job *job, bool follow, FeedSink sink, void *context)
{
    Feed *feed = feed_new(deck, follow, sink, context);
    feed->job = job;
    feed_retry(feed);
    return feed;
}

void feed_retry(Feed *feed)
{
    if (!feed->job)
        return;
    feed->paused = false;
    error_clear(&feed->error);
    if (!feed->finished)
        wake_connection(feed);
    advance_job(feed);
}

bool feed_is_stuck(const Feed *feed)
{
    if (!feed->error.message || !feed->job || !feed->follow || feed->job->log == LOG_MISSING)
        return feed->error.message;
    const Connection *connection = link_of(feed)->connection;
    return connection_state(connection) == CONNECTION_FAILED && !connection_may_retry(connection);
}

static void restart_if_truncated(Feed *feed)
{
    static const char notice[] =
        "\n[traindeck: the file was truncated, and is read again from its start]\n";
    struct stat status;
    if (fstat(feed->file.fd, &status) == 0 && status.st_size < lseek(feed->file.fd, 0, SEEK_CUR) &&
        lseek(feed->file.fd, 0, SEEK_SET) == 0)
        deliver(feed, notice, sizeof notice - 1);
}

static void read_file(void *context)
{
    Feed *feed = context;
    char block[65536];
    ssize_t length = read(feed->file.fd, block, sizeof block);
    if (length > 0) {
        deliver(feed, block, (size_t)length);
    } else if (length == 0 && feed->follow) {
        restart_if_truncated(feed);
        pause_for(feed, FILE_POLL_SECONDS);
    } else if (length == 0 || (errno != EINTR && errno != EAGAIN)) {
        if (length < 0)
            error_set(&feed->error, "cannot read the log: %s", strerror(errno));
        feed->finished = length == 0;
        feed->deck->changes++;
        loop_unwatch(feed->deck->loop, &feed->file);
    }
}

Feed *feed_from_file(Deck *deck, const char *path, bool follow, FeedSink sink, void *context,
                     Error *error)
{
    int fd = text_equal(path, "-") ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) != 0 || S_ISDIR(status.st_mode)) {
        error_set(error, "cannot read it: %s", strerror(fd < 0 ? errno : EISDIR));
        error_place(error, "%s", path);
        error_fix(error, "Name a log file that you may read, or a job.");
        if (fd >= 0)
            close(fd);
        return NULL;
    }
    Feed *feed = feed_new(deck, follow && S_ISREG(status.st_mode), sink, context);
    feed->file = (Watch){fd, POLLIN, read_file, feed};
    loop_watch(deck->loop, &feed->file);
    return feed;
}

void feed_close(Feed *feed)
{
    Deck *deck = feed->deck;
    Feed **link = &deck->feeds;
    while (*link != feed)
        link = &(*link)->next;
    *link = feed->next;
    if (feed->stream)
        stream_close(feed->stream);
    if (feed->file.fd >= 0)
        close(feed->file.fd);
    loop_unwatch(deck->loop, &feed->file);
    loop_stop_timer(deck->loop, &feed->pause);
    error_clear(&feed->error);
    loop_free_later(deck->loop, feed);
}
