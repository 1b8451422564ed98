#include "objects/object.h"

#define EACH_KIND(X) X(BOOK_KIND) X(CLOTH_KIND) X(FLAG_KIND) X(MESH_KIND) X(ORIGAMI_KIND)

#define DECLARE(kind) extern const ObjectKind kind;
EACH_KIND(DECLARE)

#define LIST(kind) &(kind).type,
const ObjectType *const OBJECT_TYPES[] = {EACH_KIND(LIST) NULL};
