#include "base/deferred.h"

#include <dlfcn.h>
#include <stdlib.h>

static void (*failure_handler)(const Error *error) = error_print;

void deferred_on_failure(void (*handler)(const Error *error)) {
    failure_handler = handler;
}

void *deferred_find(Deferred *function) {
    void *const library = dlopen(function->library, RTLD_LAZY);
    void *const address = library ? dlsym(library, function->name) : NULL;
    if (!address) {
        Error error;
        error_set(&error, STATUS_ENVIRONMENT, "%s; `foldreel doctor` names the missing packages", dlerror());
        failure_handler(&error);
        abort();
    }
    function->address = address;
    return address;
}
