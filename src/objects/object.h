// What the world knows of an object, and what it hands to one. A kind is a folder and a line in kinds.c.
#pragma once

#include "base/file.h"
#include "objects/motion.h"
#include "objects/snapshot.h"
#include "objects/wind.h"

// The start of every kind's settings. `set` moves the first three as `move` would on a straight path.
typedef struct Placement {
    const Json *source;
    Vec3 position;
    Quat rotation;
    Vec3 scale;
    bool wireframe, normals; // The world draws these over the object's items.
} Placement;

extern const FieldTable PLACEMENT_TABLE;

typedef struct ObjectKind ObjectKind;

typedef struct Object {
    const ObjectKind *kind;
    const ObjectDef *def;
    Motion *motion;
    void *state;    // The kind's own.
    Ticks begins;   // `create` may set it to a negative time to be stepped from there: a pre-roll.
    Ticks settles;  // `create` may set it to when its motion ends, if that is after its last action.
    Vec3 viewpoint; // `create` may set it: from where, in world space, the object looks best. Zero: no preference.
    double fov;     // `create` may set it: the field of view, in degrees, that suits it. Zero: no preference.
    bool followed;  // `create` may set it: an automatic camera keeps up with its extent, and is still while that is.
    bool glides;    // `create` may set it: its extent changes so smoothly that such a camera need not look far ahead.
} Object;

// The surroundings. They outlive the objects.
typedef struct Stage {
    const Scene *scene;
    const Object *objects; // In the scene's order. All have their motion before any is created.
    size_t object_count;
    Inputs *inputs; // Add each file and folder that the object depends on, in `create`.
} Stage;

typedef enum ColliderShape {
    COLLIDER_PLANE, // A rectangle in its XY plane, solid on the -Z side.
    COLLIDER_SPHERE,
    COLLIDER_BOX,
    COLLIDER_CYLINDER, // About its Y axis.
    COLLIDER_MESH,
} ColliderShape;

// A solid in its object's own space, centred on the origin unless it is a mesh.
typedef struct Collider {
    const Object *object;
    ColliderShape shape;
    Vec3 half_size;
    const Mesh *mesh; // For every shape. Unchanging while the world lives, so its address can key a cache.
} Collider;

// One fixed step, from `time` to `time + TICKS_PER_STEP`.
typedef struct Step {
    const Stage *stage;
    Ticks time;
    Wind wind, next_wind; // At its start and its end.
} Step;

// The time to show. The last step taken ends at it or less than a step after it.
typedef struct Moment {
    const Stage *stage;
    Ticks time;
    double blend; // Where `time` lies in the last step: above 0, and 1 at its end or when no step has been taken.
    Wind wind;    // At the end of the last step.
    // The rest is for drawing only, and must not change the exported geometry.
    Camera camera;
    int width, height;
    Quality quality;
} Moment;

// How many pixels a length in metres covers when seen squarely at a place in the world.
double moment_pixels(const Moment *moment, Vec3 place, double metres);

// World-space points whose hull holds an object.
typedef struct Extent {
    ARRAY(Vec3) points;
} Extent;

void extent_add(Extent *extent, Vec3 point);
void extent_add_box(Extent *extent, Pose pose, Box local);
Box extent_bounds(const Extent *extent);

// `create`, `destroy`, `extent`, `draw` and `snapshot` are required. One world's objects are used by one thread.
struct ObjectKind {
    ObjectType type; // Its settings start with a Placement, and its verbs include VERB_MOVE.

    // Loads, plans, and finds every error that can be found without stepping. Sets `state` before it can fail.
    bool (*create)(Object *object, const Stage *stage, Error *error);
    // Accepts a half-built state, and NULL.
    void (*destroy)(void *state);
    // Adds where the object can be at `time`, without simulating; nothing for a floor. Called a few hundred times,
    // after every object is created.
    void (*extent)(const Object *object, const Stage *stage, Ticks time, Extent *extent);
    // Steps all objects of this kind that have begun. NULL for a kind that is a function of time.
    bool (*step)(Object *const *objects, size_t count, const Step *step, Error *error);
    // The result depends on the moment alone, never on which moments were drawn before.
    bool (*draw)(Object *object, const Moment *moment, DrawList *list, Error *error);
    // Adds the exact geometry, for export and hashing.
    bool (*snapshot)(Object *object, const Moment *moment, Snapshot *snapshot, Error *error);
    // Whether cloth meets the object at `time`, and as what. Callable once every object is created.
    bool (*collider)(const Object *object, Ticks time, Collider *collider);
    // A number that a caption can show, such as a morph's "t". False for a name that the kind does not have.
    bool (*value)(const Object *object, const char *name, Ticks time, double *value);
    // A file format of the kind's own for `export`, such as ".fold".
    const char *extension;
    bool (*write)(Object *object, const Moment *moment, FILE *stream, Error *error);
};

// Each is the `type` of an ObjectKind. Ends with NULL.
extern const ObjectType *const OBJECT_TYPES[];
