#include "models/cloth/obstacle.h"

#include "base/memory.h"
#include "models/cloth/tree.h"

// In spans. An edge or a corner can poke between particles, so they keep further from it than from a face; the
// clearance tapers over several triangles so that it makes no lip.
static const double SHARP_CLEARANCE = 0.42, TAPER = 8;

struct Shell {
    Vec3f (*triangles)[3];
    BoxTree tree;
};

Shell *shell_create(const Vec3f *positions, const uint32_t *corners, size_t triangle_count) {
    Shell *const shell = NEW(Shell);
    shell->triangles = memory_zeroed(triangle_count, sizeof *shell->triangles);
    Box *const boxes = NEW_ARRAY(Box, triangle_count);
    for (size_t i = 0; i < triangle_count; i++) {
        boxes[i] = box_empty();
        for (size_t corner = 0; corner < 3; corner++) {
            shell->triangles[i][corner] = positions[corners[3 * i + corner]];
            boxes[i] = box_add(boxes[i], vec3_widen(shell->triangles[i][corner]));
        }
    }
    shell->tree = box_tree_create(boxes, triangle_count);
    free(boxes);
    return shell;
}

void shell_destroy(Shell *shell) {
    if (shell) {
        free(shell->triangles);
        free(shell->tree.nodes);
        free(shell);
    }
}

Pose obstacle_pose(const Obstacle *obstacle, double fraction) {
    return (Pose){vec3_lerp(obstacle->from.position, obstacle->to.position, fraction),
                  quat_slerp(obstacle->from.rotation, obstacle->to.rotation, fraction),
                  vec3_lerp(obstacle->from.scale, obstacle->to.scale, fraction)};
}

double obstacle_travel(const Obstacle *obstacle) {
    const bool searched = obstacle->shape == OBSTACLE_SHELL && obstacle->shell->tree.count > 0;
    const Box box =
        searched ? obstacle->shell->tree.nodes[0].box : (Box){vec3_scale(obstacle->half_size, -1), obstacle->half_size};
    double travel = 0;
    for (int corner = 0; corner < 8; corner++) {
        const Vec3 point = box_corner(box, corner);
        const double moved = vec3_distance(pose_apply(obstacle->from, point), pose_apply(obstacle->to, point));
        travel = MAX(travel, moved);
    }
    return travel;
}

static double clearance_near_edge(double edge_distance, double span) {
    const double nearness = 1 - maths_smoothstep(edge_distance / (TAPER * span));
    return span * maths_lerp(OBSTACLE_FLAT_CLEARANCE, SHARP_CLEARANCE, nearness);
}

// A chord as long as the span must clear the circle.
static double clearance_on_curve(double radius, double span) {
    return sqrt(radius * radius + span * span / 4) - radius + OBSTACLE_FLAT_CLEARANCE * span;
}

static Nearest nearest_on_sphere(Vec3 point, double radius, double span) {
    const double length = vec3_length(point);
    const Vec3 normal = length > 0 ? vec3_scale(point, 1 / length) : (Vec3){0, 1, 0};
    return (Nearest){length - radius, normal, clearance_on_curve(radius, span)};
}

static Nearest nearest_on_box(Vec3 point, Vec3 half, double span) {
    const Vec3 sign = {copysign(1, point.x), copysign(1, point.y), copysign(1, point.z)};
    const Vec3 beyond = vec3_sub(vec3_mul(point, sign), half), outside = vec3_max(beyond, (Vec3){0, 0, 0});
    const double most = MAX(MAX(beyond.x, beyond.y), beyond.z);
    const double middle = MAX(MIN(beyond.x, beyond.y), MIN(MAX(beyond.x, beyond.y), beyond.z));
    const double clearance = clearance_near_edge(-middle, span), length = vec3_length(outside);
    if (length > 0) {
        return (Nearest){length, vec3_mul(vec3_scale(outside, 1 / length), sign), clearance};
    }
    const Vec3 axis = most == beyond.y ? (Vec3){0, 1, 0} : most == beyond.z ? (Vec3){0, 0, 1} : (Vec3){1, 0, 0};
    return (Nearest){most, vec3_mul(axis, sign), clearance};
}

// A slab one span deep, so that cloth that hangs over the border can swing beneath it.
static Nearest nearest_on_plane(Vec3 point, Vec3 half, double span) {
    return nearest_on_box((Vec3){point.x, point.y, point.z + span / 2}, (Vec3){half.x, half.y, span / 2}, span);
}

// Its section through the axis is a rectangle.
static Nearest nearest_on_cylinder(Vec3 point, Vec3 half, double span) {
    const double radial = vec2_length((Vec2){point.x, point.z});
    const Vec2 outward = radial > 0 ? (Vec2){point.x / radial, point.z / radial} : (Vec2){1, 0};
    const Nearest flat = nearest_on_box((Vec3){radial, point.y, 0}, (Vec3){half.x, half.y, INFINITY}, span);
    const double curved = flat.normal.x > 0 ? clearance_on_curve(half.x, span) : 0;
    return (Nearest){flat.distance,
                     {outward.x * flat.normal.x, flat.normal.y, outward.y * flat.normal.x},
                     MAX(flat.clearance, curved)};
}

typedef struct Search {
    const Shell *shell;
    Vec3 point, scale;
    Vec3 offset;   // From the nearest point so far.
    double square; // Its length squared, or the limit's.
    bool hasty;    // Any point within the limit will do.
} Search;

INLINE void consider(Search *search, Vec3 offset) {
    const double square = vec3_dot(offset, offset);
    if (square < search->square) {
        search->square = search->hasty ? 0 : square;
        search->offset = offset;
    }
}

// The nearest point is on a side that the point is outside of, or else in the face. With no area, all sides count.
static void search_triangle(Search *search, const Vec3f *triangle) {
    Vec3 from[3];
    for (int i = 0; i < 3; i++) {
        from[i] = vec3_sub(search->point, vec3_mul(vec3_widen(triangle[i]), search->scale));
    }
    const Vec3 normal = vec3_cross(vec3_sub(from[0], from[1]), vec3_sub(from[0], from[2]));
    const double height = vec3_dot(from[0], normal), area = vec3_dot(normal, normal);
    if (height * height > search->square * area) {
        return;
    }
    bool within = true;
    for (int i = 0; i < 3; i++) {
        const Vec3 side = vec3_sub(from[i], from[(i + 1) % 3]);
        if (vec3_dot(vec3_cross(side, from[i]), normal) <= 0) {
            const double along = vec3_dot(from[i], side) / (vec3_dot(side, side) + 1e-300);
            consider(search, vec3_add_scaled(from[i], side, -maths_clamp(along, 0, 1)));
            within = false;
        }
    }
    if (within) {
        consider(search, vec3_scale(normal, height / area));
    }
}

INLINE double square_to_node(const Search *search, uint32_t node) {
    const Box box = search->shell->tree.nodes[node].box;
    const Vec3 low = vec3_mul(box.low, search->scale), high = vec3_mul(box.high, search->scale);
    const Vec3 offset = vec3_sub(search->point, vec3_min(vec3_max(search->point, low), high));
    return vec3_dot(offset, offset);
}

static void search_node(Search *search, uint32_t node) {
    const BoxNode *const nodes = search->shell->tree.nodes;
    if (nodes[node].end == node + 1) {
        search_triangle(search, search->shell->triangles[nodes[node].item]);
        return;
    }
    const uint32_t children[2] = {node + 1, nodes[node + 1].end};
    const double squares[2] = {square_to_node(search, children[0]), square_to_node(search, children[1])};
    const int nearer = squares[1] < squares[0];
    for (int i = 0; i < 2; i++) {
        if (squares[i ^ nearer] < search->square) {
            search_node(search, children[i ^ nearer]);
        }
    }
}

static Nearest nearest_on_shell(const Shell *shell, Vec3 point, Vec3 scale, double span, double limit, bool hasty) {
    Search search = {.shell = shell, .point = point, .scale = scale, .square = limit * limit, .hasty = hasty};
    if (shell->tree.count > 0) {
        search_node(&search, 0);
    }
    const double length = vec3_length(search.offset);
    const Vec3 normal = length > 0 ? vec3_scale(search.offset, 1 / length) : (Vec3){0, 1, 0};
    return (Nearest){search.square < limit * limit ? length : limit, normal, SHARP_CLEARANCE * span};
}

static Nearest find(const Obstacle *obstacle, const Pose *pose, Vec3 point, double span, double limit, bool hasty) {
    const Vec3 local = quat_rotate(quat_inverse(pose->rotation), vec3_sub(point, pose->position));
    const Vec3 half = vec3_mul(obstacle->half_size, pose->scale);
    Nearest nearest = obstacle->shape == OBSTACLE_PLANE    ? nearest_on_plane(local, half, span)
                      : obstacle->shape == OBSTACLE_SPHERE ? nearest_on_sphere(local, half.x, span)
                      : obstacle->shape == OBSTACLE_BOX    ? nearest_on_box(local, half, span)
                      : obstacle->shape == OBSTACLE_CYLINDER
                          ? nearest_on_cylinder(local, half, span)
                          : nearest_on_shell(obstacle->shell, local, pose->scale, span, limit, hasty);
    nearest.normal = quat_rotate(pose->rotation, nearest.normal);
    return nearest;
}

Nearest obstacle_nearest(const Obstacle *obstacle, const Pose *pose, Vec3 point, double span, double limit) {
    return find(obstacle, pose, point, span, limit, false);
}

bool obstacle_nears(const Obstacle *obstacle, const Pose *pose, Box box, double span, double margin) {
    const double limit = vec3_length(box_size(box)) / 2 + margin;
    return find(obstacle, pose, box_centre(box), span, limit, true).distance < limit;
}
