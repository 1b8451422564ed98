// Software Mesa pays for each triangle, and again for each block of pixels that an edge crosses. A chord of length h
// strays from a curve by h^2 / 8 times its second derivative, so lines are dropped until they reach a tolerance by
// that.
#include "objects/flag/tessellation.h"

// For positions, in pixels, and for unit normals.
static const double STRAY = 0.2, NORMAL_STRAY = 0.012;

// An error along the line of sight moves only shadows, and counts for this much.
static const double DEPTH_WEIGHT = 0.2;

// A finer grid is first thinned evenly, to cells of this many pixels but no fewer than this many along a side.
enum { CELL_PIXELS = 4, FEWEST_CELLS = 160 };

// Rising indices of rows or of columns, with the first and the last.
typedef struct Lines {
    size_t count;
    size_t *index;
} Lines;

static Lines even_lines(Arena *arena, size_t all, size_t stride) {
    const size_t count = (all + stride - 2) / stride + 1;
    const Lines lines = {count, ARENA_RAW(arena, size_t, count)};
    for (size_t i = 0; i < count; i++) {
        lines.index[i] = i * (all - 1) / (count - 1);
    }
    return lines;
}

// A mesh, and its vertices to fill in.
typedef struct Sheet {
    Mesh mesh;
    Vec3f *positions, *normals;
    Vec2f *uvs;
} Sheet;

// Cells are cut from top left to bottom right, the way that folds run, so that their crests are not notched.
static Sheet blank_sheet(Arena *arena, size_t column_count, size_t row_count) {
    const uint32_t columns = (uint32_t)column_count, count = columns * (uint32_t)row_count;
    Triangle *const triangles = ARENA_RAW(arena, Triangle, 2 * (size_t)count);
    size_t made = 0;
    for (uint32_t first = columns; first < count; first += columns) {
        for (uint32_t i = first + 1; i < first + columns; i++) {
            triangles[made++] = (Triangle){{i - 1, i - columns - 1, i - columns}};
            triangles[made++] = (Triangle){{i - 1, i - columns, i}};
        }
    }
    Vec3f *const positions = ARENA_RAW(arena, Vec3f, count), *const normals = ARENA_RAW(arena, Vec3f, count);
    Vec2f *const uvs = ARENA_RAW(arena, Vec2f, count);
    return (Sheet){{count, made, positions, normals, uvs, NULL, triangles}, positions, normals, uvs};
}

static Mesh mesh_of_lines(Arena *arena, const FlagSurface *surface, FlagGrid grid, Lines columns, Lines rows) {
    const Sheet sheet = blank_sheet(arena, columns.count, rows.count);
    for (size_t row = 0, i = 0; row < rows.count; row++) {
        const float v = (float)flag_place(surface, 0, rows.index[row]).y;
        for (size_t column = 0; column < columns.count; column++, i++) {
            const float u = row > 0 ? sheet.uvs[column].x : (float)flag_place(surface, columns.index[column], 0).x;
            sheet.positions[i] = vec3_narrow(grid.points[rows.index[row] * grid.columns + columns.index[column]]);
            sheet.uvs[i] = (Vec2f){u, v};
        }
    }
    mesh_normals(&sheet.mesh, sheet.normals);
    return sheet.mesh;
}

Mesh tessellate_whole(Arena *arena, const FlagSurface *surface, FlagGrid grid) {
    return mesh_of_lines(arena, surface, grid, even_lines(arena, grid.columns, 1), even_lines(arena, grid.rows, 1));
}

// The camera, in the flag's own axes but at the world's scale.
typedef struct Eye {
    Vec3 place, forward, scale;
    double focal; // In pixels.
} Eye;

static Eye eye_of(Pose pose, const Moment *moment) {
    const Vec3 forward = quat_rotate(moment->camera.rotation, (Vec3){0, 0, -1});
    return (Eye){vec3_mul(pose_undo(pose, moment->camera.position), pose.scale),
                 quat_rotate(quat_inverse(pose.rotation), forward), pose.scale,
                 moment_pixels(moment, vec3_add(moment->camera.position, forward), 1)};
}

// One direction of the grid.
typedef struct Axis {
    size_t count, stride;
    double *place; // Of each line on the flat sheet, 0 to 1.
    double *bend;  // The most on each line: a second derivative, in tolerances.
} Axis;

static Axis axis_of(Arena *arena, const Mesh *mesh, size_t count, size_t stride) {
    const Axis axis = {count, stride, ARENA_RAW(arena, double, count), ARENA_NEW(arena, double, count)};
    for (size_t i = 0; i < count; i++) {
        axis.place[i] = stride == 1 ? mesh->uvs[i].x : mesh->uvs[i * stride].y;
    }
    return axis;
}

INLINE Vec3 second_derivative(const Vec3f *here, const Axis *axis, size_t line) {
    const double before = axis->place[line] - axis->place[line - 1], after = axis->place[line + 1] - axis->place[line];
    const Vec3 back = vec3_sub(vec3_widen(*(here - axis->stride)), vec3_widen(*here));
    const Vec3 ahead = vec3_sub(vec3_widen(here[axis->stride]), vec3_widen(*here));
    return vec3_scale(vec3_add_scaled(vec3_scale(back, after), ahead, before), 2 / (before * after * (before + after)));
}

INLINE void note_bend(const Mesh *mesh, const Eye *eye, size_t vertex, const Axis *axis, size_t line) {
    if (line == 0 || line + 1 == axis->count) {
        return;
    }
    const Vec3 ray = vec3_sub(vec3_mul(vec3_widen(mesh->positions[vertex]), eye->scale), eye->place);
    const Vec3 curve = vec3_mul(second_derivative(mesh->positions + vertex, axis, line), eye->scale);
    const Vec3 turn = second_derivative(mesh->normals + vertex, axis, line);
    const double along = vec3_dot(curve, ray),
                 gain = eye->focal / (STRAY * MAX(fabs(vec3_dot(ray, eye->forward)), 1e-9));
    const double unseen = (1 - DEPTH_WEIGHT * DEPTH_WEIGHT) * along * along / MAX(vec3_dot(ray, ray), 1e-18);
    const double squared =
        MAX(gain * gain * (vec3_dot(curve, curve) - unseen), vec3_dot(turn, turn) / (NORMAL_STRAY * NORMAL_STRAY));
    axis->bend[line] = MAX(axis->bend[line], sqrt(squared));
}

// Each chord goes as far as the mean bend of the lines that it skips allows.
static Lines needed_lines(Arena *arena, const Axis *axis) {
    Lines lines = {1, ARENA_NEW(arena, size_t, axis->count)};
    double total = 0;
    for (size_t line = 1; line + 1 < axis->count; line++) {
        const size_t from = lines.index[lines.count - 1];
        const double chord = axis->place[line + 1] - axis->place[from];
        total += axis->bend[line];
        if (chord * chord * total > 8 * (double)(line - from)) {
            lines.index[lines.count++] = line;
            total = 0;
        }
    }
    lines.index[lines.count++] = axis->count - 1;
    return lines;
}

// The normals stay those of the finer mesh, so the shading does not flicker as lines come and go.
static Mesh thinned(Arena *arena, const Mesh *fine, size_t fine_columns, Lines columns, Lines rows) {
    const Sheet sheet = blank_sheet(arena, columns.count, rows.count);
    for (size_t i = 0; i < sheet.mesh.vertex_count; i++) {
        const size_t from = rows.index[i / columns.count] * fine_columns + columns.index[i % columns.count];
        sheet.positions[i] = fine->positions[from];
        sheet.normals[i] = fine->normals[from];
        sheet.uvs[i] = fine->uvs[from];
    }
    return sheet.mesh;
}

static Lines candidate_lines(Arena *arena, size_t all, double pixels) {
    return even_lines(arena, all, (size_t)MAX((double)(all - 1) / MAX(pixels / CELL_PIXELS, FEWEST_CELLS), 1));
}

Mesh tessellate_seen(Arena *arena, Arena *scratch, const FlagSurface *surface, FlagGrid grid, Pose pose,
                     const Moment *moment) {
    arena_reset(scratch);
    const Vec2 size = flag_size(surface);
    const Lines columns =
        candidate_lines(scratch, grid.columns, moment_pixels(moment, pose.position, size.x * pose.scale.x));
    const Lines rows = candidate_lines(scratch, grid.rows, moment_pixels(moment, pose.position, size.y * pose.scale.y));
    const Mesh fine = mesh_of_lines(scratch, surface, grid, columns, rows);
    const Axis across = axis_of(scratch, &fine, columns.count, 1),
               up = axis_of(scratch, &fine, rows.count, columns.count);
    const Eye eye = eye_of(pose, moment);
    for (size_t row = 0, vertex = 0; row < rows.count; row++) {
        for (size_t column = 0; column < columns.count; column++, vertex++) {
            note_bend(&fine, &eye, vertex, &across, column);
            note_bend(&fine, &eye, vertex, &up, row);
        }
    }
    return thinned(arena, &fine, columns.count, needed_lines(scratch, &across), needed_lines(scratch, &up));
}
