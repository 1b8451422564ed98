// The built-in shapes.
#include "assets/shape.h"

#include "base/pose.h"

#include <string.h>

enum { AROUND = 64, MOST_PROFILE_POINTS = 96 };

static uint32_t add_vertex(Shape *shape, Vec3 position, double u, double v) {
    ARRAY_PUSH(shape->positions, position);
    ARRAY_PUSH(shape->uvs, (Vec2f){(float)u, (float)v});
    return (uint32_t)shape->positions.count - 1;
}

static void add_triangle(Shape *shape, uint32_t a, uint32_t b, uint32_t c) {
    ARRAY_PUSH(shape->indices, a);
    ARRAY_PUSH(shape->indices, b);
    ARRAY_PUSH(shape->indices, c);
}

static void add_quad(Shape *shape, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    add_triangle(shape, a, b, c);
    add_triangle(shape, a, c, d);
}

static void add_square(Shape *shape, Vec3 centre, Vec3 right, Vec3 up) {
    const uint32_t first = (uint32_t)shape->positions.count;
    for (int corner = 0; corner < 4; corner++) {
        const double u = corner & 1, v = corner >> 1;
        add_vertex(shape, vec3_add_scaled(vec3_add_scaled(centre, right, u - 0.5), up, v - 0.5), u, v);
    }
    add_quad(shape, first, first + 1, first + 3, first + 2);
}

// A face of a solid round the origin, in any order.
static void add_facet(Shape *shape, Vec3 a, Vec3 b, Vec3 c) {
    const bool outward = vec3_dot(a, vec3_cross(b, c)) > 0;
    const uint32_t first = add_vertex(shape, a, 0.5, 0.866);
    add_vertex(shape, outward ? b : c, 0, 0);
    add_vertex(shape, outward ? c : b, 1, 0);
    add_triangle(shape, first, first + 1, first + 2);
}

// The point `step` of `steps` round the unit circle, rounded so that it is exact on the axes and symmetrical.
static Vec2 on_circle(int step, int steps) {
    const double angle = 2 * PI * step / steps;
    return (Vec2){maths_nearest(maths_cos(angle) * 0x1p36) * 0x1p-36,
                  maths_nearest(maths_sin(angle) * 0x1p36) * 0x1p-36};
}

// Turns (radius, height) points about Y, with the outside on their right. The seam is at the back, and v goes by
// length.
static void add_lathe(Shape *shape, const Vec2 *profile, int count, int around) {
    double length = 0, run = 0;
    for (int row = 1; row < count; row++) {
        length += vec2_distance(profile[row - 1], profile[row]);
    }
    for (int row = 0; row < count; row++) {
        const Vec2 at = profile[row];
        run += row > 0 ? vec2_distance(profile[row - 1], at) : 0;
        for (int column = 0; column <= around; column++) {
            const Vec2 way = on_circle(column, around);
            const Vec3 position = {-at.x * way.y, at.y, -at.x * way.x};
            const uint32_t here = add_vertex(shape, position, (double)column / around, run / length);
            if (row > 0 && column > 0) {
                add_quad(shape, here - (uint32_t)around - 2, here - (uint32_t)around - 1, here, here - 1);
            }
        }
    }
}

// A level disc that faces up or down, with the texture laid flat on it.
static void add_cap(Shape *shape, double height, double facing) {
    const uint32_t centre = add_vertex(shape, (Vec3){0, height, 0}, 0.5, 0.5);
    for (int step = 0; step <= AROUND; step++) {
        const Vec2 at = vec2_scale(on_circle(step, AROUND), 0.5);
        const uint32_t here = add_vertex(shape, (Vec3){at.x, height, -facing * at.y}, 0.5 + at.x, 0.5 + at.y);
        if (step > 0) {
            add_triangle(shape, centre, here - 1, here);
        }
    }
}

static void make_plane(Shape *shape) {
    add_square(shape, (Vec3){0, 0, 0}, (Vec3){1, 0, 0}, (Vec3){0, 1, 0});
}

static void make_cube(Shape *shape) {
    static const Vec3 NORMALS[] = {{0, 0, 1}, {1, 0, 0}, {0, 0, -1}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
    for (size_t i = 0; i < COUNT_OF(NORMALS); i++) {
        const Vec3 up = NORMALS[i].y == 0 ? (Vec3){0, 1, 0} : (Vec3){0, 0, -NORMALS[i].y};
        add_square(shape, vec3_scale(NORMALS[i], 0.5), vec3_cross(up, NORMALS[i]), up);
    }
}

static void make_sphere(Shape *shape) {
    Vec2 profile[AROUND / 2 + 1];
    for (int row = 0; row <= AROUND / 2; row++) {
        profile[row] = vec2_scale(on_circle(row - AROUND / 4, AROUND), 0.5);
    }
    add_lathe(shape, profile, COUNT_OF(profile), AROUND);
}

static void make_cylinder(Shape *shape) {
    add_lathe(shape, (const Vec2[]){{0.5, -0.5}, {0.5, 0.5}}, 2, AROUND);
    add_cap(shape, -0.5, -1);
    add_cap(shape, 0.5, 1);
}

static void make_cone(Shape *shape) {
    add_lathe(shape, (const Vec2[]){{0.5, -0.5}, {0, 0.5}}, 2, AROUND);
    add_cap(shape, -0.5, -1);
}

// On alternate corners of the cube.
static void make_tetrahedron(Shape *shape) {
    static const Vec3 CORNERS[] = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
    for (int i = 0; i < 4; i++) {
        add_facet(shape, CORNERS[i], CORNERS[(i + 1) % 4], CORNERS[(i + 2) % 4]);
    }
}

static void make_octahedron(Shape *shape) {
    for (int i = 0; i < 8; i++) {
        const Vec3 signs = box_corner((Box){{-1, -1, -1}, {1, 1, 1}}, i);
        add_facet(shape, (Vec3){0, signs.y, 0}, (Vec3){signs.x, 0, 0}, (Vec3){0, 0, signs.z});
    }
}

static void make_torus(Shape *shape) {
    Vec2 profile[AROUND / 2 + 1];
    for (int row = 0; row <= AROUND / 2; row++) {
        profile[row] = vec2_add((Vec2){0.35, 0}, vec2_scale(on_circle(row + AROUND / 4, AROUND / 2), 0.15));
    }
    add_lathe(shape, profile, COUNT_OF(profile), AROUND);
}

// A chain of quadratic Bezier curves: an end, a control point, the next end...
static void make_goblet(Shape *shape) {
    static const Vec2 OUTLINE[] = {
        {0.24, 0},     {0.25, 0.025},  {0.2, 0.035},   {0.04, 0.06},  {0.035, 0.17}, {0.033, 0.2}, {0.055, 0.225},
        {0.08, 0.255}, {0.055, 0.285}, {0.033, 0.31},  {0.035, 0.35}, {0.04, 0.42},  {0.12, 0.47}, {0.3, 0.58},
        {0.3, 0.985},  {0.287, 1.015}, {0.274, 0.985}, {0.27, 0.53},  {0, 0.5},
    };
    Vec2 profile[MOST_PROFILE_POINTS] = {{0, 0}, OUTLINE[0]};
    int count = 2;
    for (size_t i = 0; i + 2 < COUNT_OF(OUTLINE); i += 2) {
        const int steps = vec2_distance(OUTLINE[i], OUTLINE[i + 2]) > 0.2 ? 9 : 4;
        for (int step = 1; step <= steps; step++) {
            const double t = (double)step / steps;
            profile[count++] =
                vec2_lerp(vec2_lerp(OUTLINE[i], OUTLINE[i + 1], t), vec2_lerp(OUTLINE[i + 1], OUTLINE[i + 2], t), t);
        }
    }
    add_lathe(shape, profile, count, 48);
}

// Evans and Fung's fit to a human red cell, of radius 3.91 micrometres.
static void make_blood_cell(Shape *shape) {
    Vec2 profile[41];
    for (int row = 0; row <= 20; row++) {
        // Rows are spread so that the dimple and the tight rim both have enough.
        const double angle = PI / 2 * row / 20, radius = row == 20 ? 1 : maths_sin(angle), square = radius * radius;
        const double height = sqrt(1 - square) * (0.81 + 7.83 * square - 4.39 * square * square) / (2 * 3.91);
        profile[row] = (Vec2){radius, -height};
        profile[40 - row] = (Vec2){radius, height};
    }
    add_lathe(shape, profile, COUNT_OF(profile), AROUND);
}

static void add_spike(Shape *shape, Vec3 a, Vec3 b, Vec3 c) {
    const Vec3 tip = vec3_scale(vec3_unit(vec3_add(vec3_add(a, b), c)), 1.75);
    add_facet(shape, tip, a, b);
    add_facet(shape, tip, b, c);
    add_facet(shape, tip, c, a);
}

// A spike on each quarter of each face of an icosahedron.
static void make_spiky_ball(Shape *shape) {
    const double golden = (1 + sqrt(5)) / 2;
    Vec3 points[12];
    for (int i = 0; i < 4; i++) {
        const Vec3 point = vec3_unit((Vec3){0, i & 1 ? 1 : -1, i & 2 ? golden : -golden});
        points[i] = point;
        points[4 + i] = (Vec3){point.y, point.z, point.x};
        points[8 + i] = (Vec3){point.z, point.x, point.y};
    }
    for (int trio = 0; trio < 12 * 12 * 12; trio++) {
        const int i = trio / 144, j = trio / 12 % 12, k = trio % 12;
        const Vec3 a = points[i], b = points[j], c = points[k];
        if (i < j && j < k && vec3_dot(a, b) > 0 && vec3_dot(b, c) > 0 && vec3_dot(c, a) > 0) {
            const Vec3 ab = vec3_unit(vec3_add(a, b)), bc = vec3_unit(vec3_add(b, c)), ca = vec3_unit(vec3_add(c, a));
            add_spike(shape, a, ab, ca);
            add_spike(shape, b, bc, ab);
            add_spike(shape, c, ca, bc);
            add_spike(shape, ab, bc, ca);
        }
    }
}

// A ball with three rings sunk into it, a third of a turn apart. The parts overlap, which a sum does not mind.
static void make_handles(Shape *shape) {
    enum { TUBE = 20, BALL = 24 };
    Vec2 tube[TUBE + 1], ball[BALL + 1];
    for (int row = 0; row <= TUBE; row++) {
        tube[row] = vec2_add((Vec2){0.2, 0}, vec2_scale(on_circle(row, TUBE), 0.06));
    }
    for (int ring = 0; ring < 3; ring++) {
        const size_t first = shape->positions.count;
        const Quat turn = quat_about((Vec3){0, 0, 1}, 2 * PI * ring / 3);
        add_lathe(shape, tube, COUNT_OF(tube), 40);
        for (size_t i = first; i < shape->positions.count; i++) {
            const Vec3 at = shape->positions.items[i];
            shape->positions.items[i] = quat_rotate(turn, (Vec3){at.x, 0.36 - at.z, at.y});
        }
    }
    for (int row = 0; row <= BALL; row++) {
        ball[row] = vec2_scale(on_circle(row - BALL / 2, 2 * BALL), 0.3);
    }
    add_lathe(shape, ball, COUNT_OF(ball), 2 * BALL);
}

const char *const SHAPE_NAMES[] = {"plane",       "cube",       "sphere", "cylinder", "cone",
                                   "tetrahedron", "octahedron", "torus",  "goblet",   "spiky-ball",
                                   "handles",     "blood-cell", NULL};

// In the order of the names.
static void (*const MAKERS[COUNT_OF(SHAPE_NAMES) - 1])(Shape *) = {
    make_plane,      make_cube,  make_sphere, make_cylinder,   make_cone,    make_tetrahedron,
    make_octahedron, make_torus, make_goblet, make_spiky_ball, make_handles, make_blood_cell,
};

bool shape_generate(const char *name, Shape *shape) {
    for (size_t i = 0; SHAPE_NAMES[i]; i++) {
        if (strcmp(name, SHAPE_NAMES[i]) == 0) {
            MAKERS[i](shape);
            ARRAY_PUSH(shape->parts, (ShapePart){shape->indices.count / 3, NULL, COLOR_WHITE});
            points_fit(shape->positions.items, shape->positions.count);
            return true;
        }
    }
    return false;
}
