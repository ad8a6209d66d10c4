/* The bytes of a log, from a job or a file, each delivered once and in order. */
#pragma once

#include "core/job/deck.h"

typedef void (*FeedSink)(void *context, const char *bytes, size_t length);

struct Feed {
    Feed *next;
    Deck *deck;
    FeedSink sink;
    void *context;
    bool follow;
    size_t offset;
    bool finished; /* every byte has been delivered */
    Error error;   /* why bytes are not arriving */
    Timer pause;
    bool paused;

    Job *job;
    Stream *stream;
    bool draining; /* this stream ends with the log */

    Watch file;
};

/* A followed job's feed finishes when the job has. */
Feed *feed_from_job(Deck *deck, Job *job, bool follow, FeedSink sink, void *context);
/* "-" is stdin. A followed regular file never finishes. */
Feed *feed_from_file(Deck *deck, const char *path, bool follow, FeedSink sink, void *context,
                     Error *error);
void feed_close(Feed *feed);
/* Tries again now, also after a failure that traindeck would not retry by itself. */
void feed_retry(Feed *feed);
/* Whether it has failed and nothing more will be tried. */
bool feed_is_stuck(const Feed *feed);

void feeds_advance(Deck *deck);
