// Frames kept on disk without loss, to be gone through again. Only what changed takes room.
#pragma once

#include "output/format.h"

typedef struct Spool Spool;

// On the disk that holds `beside`, which must outlive it and is named when a write fails.
Spool *spool_create(const Aside *beside, Error *error);

// Accepts NULL.
void spool_destroy(Spool *spool);

// `changed` is measured from the frame that was last added.
bool spool_add(Spool *spool, const Delivery *frame, Error *error);

// Gives `write` each frame in turn. Stops at a signal. Nothing may be added afterwards.
bool spool_replay(Spool *spool, bool (*write)(void *writer, const Delivery *frame, Error *error), void *writer,
                  Error *error);
