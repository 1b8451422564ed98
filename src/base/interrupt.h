// Stopping cleanly on SIGINT, SIGTERM or SIGHUP: long loops ask, and fail like any other error.
#pragma once

#include "base/error.h"

// Installs the handlers. Also ignores SIGPIPE and SIGXFSZ, so that those writes fail with an error instead.
void interrupt_watch(void);

// The signal that arrived, or 0.
int interrupt_signal(void);

// False, with the error filled, once a signal has arrived. Thread-safe.
bool interrupt_check(Error *error);
