#include "objects/object.h"

// The Makefile defines EACH_KIND from the folders that hold a kind.c.
#define DECLARE(kind) extern const ObjectKind kind;
EACH_KIND(DECLARE)

#define LIST(kind) &(kind).type,
const ObjectType *const OBJECT_TYPES[] = {EACH_KIND(LIST) NULL};
