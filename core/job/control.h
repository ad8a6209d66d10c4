/* Submitting and cancelling. Each sets the job's `busy` until it is over, and then its `error`. */
#pragma once

#include "core/job/deck.h"

/* The caller has judged the plan's checks. NULL if the record cannot be written. */
Job *job_submit(Deck *deck, const Plan *plan, Error *error);
bool job_cancel(Deck *deck, Job *job, Error *error);

/* "Submit X to lab? 4 nodes, 32 x H100, ..." as paragraphs. */
Strings submit_question(const Plan *plan);
const char *cancel_question(Arena *arena, const Job *job);
