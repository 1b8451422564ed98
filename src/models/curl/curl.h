// A leaf of paper bent without stretching: flat, then round a cone or a cylinder, then flat again, and turned about
// its spine. The cone is from Hong, Card and Chen, "Turning Pages of 3D Electronic Books" (2006); joining it to a
// cylinder and an inverted cone is from Eric Brumer, "Real-Time, Realistic Page Curling" (2013). Blending their
// positions would shrink the paper, so here they are one family of surfaces.
//
// The spine is the Y axis. A flat point is (distance from the spine, height above mid-spine). An unturned leaf lies
// along +X with its front toward +Z, and it turns through +Z to -X. Any unit of length will do.
#pragma once

#include "base/vector.h"

// The paper is straight along its rulings, which all pass through the apex (0, -1 / taper). A ruling is named by its
// arc: how far it is from the spine along the circle about the apex through mid-spine. Flat when zeroed.
typedef struct Curl {
    double taper;     // 0 is a cylinder. Below 0 the apex is above the page. |taper| < 2 / height.
    double curvature; // Along that circle, toward the front.
    double from, to;  // The arcs between which the paper is bent; 0 <= from <= to.
    double angle;     // About the spine, in radians.
} Curl;

// The largest arc on a leaf of this width and height.
double curl_reach(double taper, Vec2 size);

Vec3 curl_point(const Curl *curl, Vec2 flat);

// The same bits as curl_point, several points at a time, with the unit normals of the front.
void curl_points(const Curl *curl, const Vec2 *flat, size_t count, Vec3 *positions, Vec3 *normals);

// A point of the whole cone or cylinder that the bent part lies on, for a curvature that is not zero. `turns` go round
// it from the ruling at `from`, and `along` is the distance up the ruling from the circle through mid-spine.
Vec3 curl_cone_point(const Curl *curl, double turns, double along);
