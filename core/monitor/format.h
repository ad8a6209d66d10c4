/* Log formats from profiles/logs: an anchor that marks a line, and fields found by their labels. */
#pragma once

#include "core/profile/catalogue.h"

typedef enum {
    FIELD_STEP,
    FIELD_TOTAL_STEPS,
    FIELD_RANK,
    FIELD_LOSS,
    FIELD_SECONDS,
    FIELD_TOKENS_PER_SECOND,
    FIELD_GLOBAL_BATCH,
    FIELD_SEQUENCE,
    FIELD_DEVICES,
    FIELD_COUNT,
} Field;

typedef enum {
    RECORD_STEP,
    RECORD_TIMING,
    RECORD_EVAL,
    RECORD_CHECKPOINT,
    RECORD_FACTS
} RecordKind;

typedef struct {
    Field field;
    const char *text;
    double scale;
    bool after_step; /* the label follows the step's number directly, like the / of 3/100 */
    bool per_device;
} Label;

typedef struct {
    const char *anchor;
    RecordKind kind;
    bool clock;
    LIST(Label) labels;
} LineRule;

typedef struct {
    const char *framework;
    long first_step, warmup_steps;
    LIST(LineRule) rules;
} LogFormat;

typedef LIST(LogFormat) LogFormats;

/* What one line says. */
typedef struct {
    RecordKind kind;
    bool has[FIELD_COUNT];
    double values[FIELD_COUNT];
    bool rate_per_device;
    double clock; /* seconds since midnight, or NaN */
} Record;

bool formats_load(Arena *arena, Catalogue *catalogue, LogFormats *formats, Error *error);
/* False if the line is none of this format's. */
bool format_read_line(const LogFormat *format, const char *line, Record *record);
