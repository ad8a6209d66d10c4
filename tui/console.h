/* The console, as the command line sees it. */
#pragma once

#include "core/job/source.h"

bool console_is_possible(Error *error);
/* Takes over the source, if any, and opens on it. The terminal is restored on return. */
bool console_run(Deck *deck, Source *source, Error *error);
