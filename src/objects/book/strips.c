#include "objects/book/strips.h"

// A ruling is named here by where it crosses mid-height, since it is the line x = crossing (1 + taper y).
typedef struct Crossings {
    double *items;
    size_t count;
} Crossings;

// Every ruling enters at the edge nearer to the apex, and x grows along it.
typedef struct Fan {
    double taper, entry_y, width;
    double tolerance;
    Columns columns;
} Fan;

static double spread_at(const Fan *fan, double y) {
    return 1 + fan->taper * y;
}

static void insert_crossing(Crossings *crossings, double crossing, double clearance) {
    size_t at = 0;
    while (at < crossings->count && crossings->items[at] < crossing - clearance) {
        at++;
    }
    if (at == crossings->count || crossings->items[at] > crossing + clearance) {
        for (size_t i = crossings->count++; i > at; i--) {
            crossings->items[i] = crossings->items[i - 1];
        }
        crossings->items[at] = crossing;
    }
}

// The rulings through both ends of each column, and evenly round the bend.
static Crossings choose_crossings(Arena *arena, const Fan *fan, const Curl *curl, double step) {
    const double bend = fabs(curl->curvature) * (curl->to - curl->from);
    const size_t strips = (size_t)ceil(bend / step);
    Crossings crossings = {ARENA_RAW(arena, double, 2 * fan->columns.count + strips + 1), 0};
    for (size_t i = 0; i < fan->columns.count; i++) {
        insert_crossing(&crossings, fan->columns.x[i] / spread_at(fan, fan->entry_y), fan->tolerance / 4);
        insert_crossing(&crossings, fan->columns.x[i] / spread_at(fan, -fan->entry_y), fan->tolerance / 4);
    }
    const double last = crossings.items[crossings.count - 1];
    for (size_t i = 0; i <= strips && strips > 0; i++) {
        const double arc = maths_lerp(curl->from, curl->to, (double)i / (double)strips);
        const double crossing = arc * maths_sinc(fan->taper * arc) / maths_cos(fan->taper * arc);
        const double clearance = 0.2 * (curl->to - curl->from) / (double)strips;
        insert_crossing(&crossings, maths_clamp(crossing, 0, last), MAX(clearance, fan->tolerance));
    }
    return crossings;
}

static double snap_to_column(const Fan *fan, double x) {
    for (size_t i = 0; i < fan->columns.count; i++) {
        if (fabs(x - fan->columns.x[i]) <= fan->tolerance) {
            return fan->columns.x[i];
        }
    }
    return x;
}

// Where the ruling enters the leaf, crosses each column, and leaves.
static void add_ruling(LeafMesh *mesh, const Fan *fan, double crossing) {
    const double entry = snap_to_column(fan, crossing * spread_at(fan, fan->entry_y));
    const double exit = snap_to_column(fan, crossing * spread_at(fan, -fan->entry_y));
    mesh->flat[mesh->vertex_count++] = (Vec2){entry, fan->entry_y};
    for (size_t i = 0; i < fan->columns.count; i++) {
        const double x = fan->columns.x[i];
        if (x > entry && x < exit) {
            mesh->flat[mesh->vertex_count++] = (Vec2){x, (x / crossing - 1) / fan->taper};
        }
    }
    if (exit <= fan->width) {
        mesh->flat[mesh->vertex_count++] = (Vec2){exit, -fan->entry_y};
    }
}

// Joins the vertices from `first` to `middle` to those after them, in order of x, so that columns become edges.
static void join_rulings(LeafMesh *mesh, const Fan *fan, uint32_t first, uint32_t middle) {
    const uint32_t end = (uint32_t)mesh->vertex_count;
    for (uint32_t inner = first, outer = middle; inner + 1 < middle || outer + 1 < end;) {
        const bool inner_next =
            outer + 1 == end || (inner + 1 < middle && mesh->flat[inner + 1].x <= mesh->flat[outer + 1].x);
        const uint32_t added = inner_next ? inner + 1 : outer + 1;
        mesh->triangles[mesh->triangle_count++] =
            fan->entry_y > 0 ? (Triangle){{inner, added, outer}} : (Triangle){{inner, outer, added}};
        *(inner_next ? &inner : &outer) = added;
    }
}

LeafMesh leaf_strips(Arena *arena, const Curl *curl, double height, Columns columns, double step) {
    const double width = columns.x[columns.count - 1];
    const double taper = fabs(curl->taper) * height < 1e-3 ? 0 : curl->taper; // Or the strips would be slivers.
    const Fan fan = {taper, taper < 0 ? height / 2 : -height / 2, width, 1e-9 * width, columns};
    const Crossings crossings = choose_crossings(arena, &fan, curl, step);
    const size_t most = crossings.count * (columns.count + 2);
    LeafMesh mesh = {.flat = ARENA_RAW(arena, Vec2, most), .triangles = ARENA_RAW(arena, Triangle, 2 * most)};
    uint32_t first = 0;
    for (size_t i = 0; i < crossings.count; i++) {
        const uint32_t middle = (uint32_t)mesh.vertex_count;
        add_ruling(&mesh, &fan, crossings.items[i]);
        if (i > 0) {
            join_rulings(&mesh, &fan, first, middle);
        }
        first = middle;
    }
    return mesh;
}
