/* A log being monitored: a job's, a file or stdin. */
#pragma once

#include "core/job/feed.h"
#include "core/monitor/figures.h"

typedef struct {
    const char *title;
    Job *job; /* or NULL */
    Feed *feed;
    Monitor *monitor;
    Workload workload;
    const char *device_kind;
} Source;

/* A live source follows the log and keeps its last lines. */
Source *source_from_job(Deck *deck, Job *job, bool live, Error *error);
/* `name` is a job, a file or "-". `hints` says what a foreign log ran, if it has a model. */
Source *source_open(Deck *deck, const char *name, const Choices *hints, bool live, Error *error);
void source_close(Source *source);
const char *source_framework(const Source *source);
