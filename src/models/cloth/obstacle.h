// The things that cloth cannot pass through, and how far a point is from them.
#pragma once

#include "base/pose.h"

#include <stdint.h>

// Triangles, ready to be searched. They need not enclose anything: cloth stays on the side that it comes from.
typedef struct Shell Shell;

// Copies the triangles, which have three of `corners` each.
Shell *shell_create(const Vec3f *positions, const uint32_t *corners, size_t triangle_count);
void shell_destroy(Shell *shell);

typedef enum ObstacleShape {
    OBSTACLE_PLANE, // A rectangle in its XY plane, facing +Z.
    OBSTACLE_SPHERE,
    OBSTACLE_BOX,
    OBSTACLE_CYLINDER, // About its Y axis.
    OBSTACLE_SHELL,
} ObstacleShape;

typedef struct Obstacle {
    ObstacleShape shape;
    Vec3 half_size;     // Before scaling. A sphere or cylinder must be round after it.
    const Shell *shell; // For OBSTACLE_SHELL.
    Pose from, to;      // At the start and the end of the step.
} Obstacle;

typedef struct Nearest {
    double distance;  // To the surface; negative inside.
    Vec3 normal;      // The way out.
    double clearance; // How far off particles must stay for the triangles between them to clear the surface too.
} Nearest;

Pose obstacle_pose(const Obstacle *obstacle, double fraction);

// A bound on how far any of its points moves in the step.
double obstacle_travel(const Obstacle *obstacle);

// `span` is the longest side of the cloth's triangles. Beyond `limit`, the distance may be given as `limit`.
Nearest obstacle_nearest(const Obstacle *obstacle, const Pose *pose, Vec3 point, double span, double limit);

// False only if all of the box is further off than `margin`.
bool obstacle_nears(const Obstacle *obstacle, const Pose *pose, Box box, double span, double margin);

// The least and the greatest clearance, in spans. The least leaves room for the curved surface that is drawn.
#define OBSTACLE_FLAT_CLEARANCE 0.1
#define OBSTACLE_MOST_CLEARANCE 0.6
