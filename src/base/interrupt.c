#include "base/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>

static atomic_int arrived;

static void record(int number) {
    arrived = number;
}

void interrupt_watch(void) {
    const struct sigaction action = {.sa_handler = record};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) { // nohup's choice stands.
        sigaction(SIGHUP, &action, NULL);
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

int interrupt_signal(void) {
    return arrived;
}

bool interrupt_check(Error *error) {
    return arrived == 0 || error_environment(error, "stopped by a signal (%s)", strsignal(arrived));
}
