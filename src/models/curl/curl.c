#include "models/curl/curl.h"

#include "base/wide.h"

// A place on the circle through mid-spine, with the directions across the ruling, along it, and out of the front.
typedef struct Ruling {
    Vec3 place, across, along, normal;
} Ruling;

typedef struct Sample {
    Vec3 position, normal;
} Sample;

// The ruling `arc` further on, in the axes of the one before. With taper q and curvature k the axes obey
// across' = k normal - q along, along' = q across and normal' = -k across: a steady rotation. Writing it with sinc
// keeps it exact as q and k go to zero.
INLINE Ruling ruling_after(double q, double k, double arc) {
    const double rate_squared = q * q + k * k;
    const double half_angle = arc * sqrt(rate_squared) / 2;
    const double chord = arc * maths_sinc(half_angle);
    const double a = chord * maths_cos(half_angle), b = chord * chord / 2;
    return (Ruling){
        .place = {a, -q * b, k * b},
        .across = {1 - rate_squared * b, -q * a, k * a},
        .along = {q * a, 1 - q * q * b, q * k * b},
        .normal = {-k * a, q * k * b, 1 - k * k * b},
    };
}

INLINE Vec3 ruling_direction(const Ruling *ruling, Vec3 local) {
    const Vec3 in_plane = vec3_add_scaled(vec3_scale(ruling->across, local.x), ruling->along, local.y);
    return vec3_add_scaled(in_plane, ruling->normal, local.z);
}

INLINE Vec3 ruling_place(const Ruling *ruling, Vec3 local) {
    return vec3_add(ruling->place, ruling_direction(ruling, local));
}

static Ruling first_bent_ruling(const Curl *curl) {
    const double sine = maths_sin(curl->angle), cosine = maths_cos(curl->angle);
    const Ruling spine = {.across = {cosine, 0, sine}, .along = {0, 1, 0}, .normal = {-sine, 0, cosine}};
    const Ruling flat = ruling_after(curl->taper, 0, curl->from);
    return (Ruling){ruling_place(&spine, flat.place), ruling_direction(&spine, flat.across),
                    ruling_direction(&spine, flat.along), spine.normal};
}

INLINE double arc_of(double q, Vec2 flat) {
    const double arc = maths_atan2(q * flat.x, 1 + q * flat.y) / (q == 0 ? 1 : q);
    return q == 0 ? flat.x : arc;
}

// Without branches: each point goes some way round the bend, perhaps none, and the rest of its way on the flat.
INLINE Sample sample_at(const Curl *curl, const Ruling *first, double x, double y) {
    const double q = curl->taper;
    const double spread = sqrt(q * x * q * x + (1 + q * y) * (1 + q * y));
    const double along = (2 * y + q * (x * x + y * y)) / (spread + 1);
    const double past = arc_of(q, (Vec2){x, y}) - curl->from;
    const double bent_arc = maths_clamp(past, 0, curl->to - curl->from);
    const Ruling bent = ruling_after(q, curl->curvature, bent_arc);
    const Ruling flat = ruling_after(q, 0, past - bent_arc);
    const Vec3 position = ruling_place(first, ruling_place(&bent, vec3_add_scaled(flat.place, flat.along, along)));
    // Rounding would otherwise move the spine in its last bits.
    return (Sample){{x == 0 ? 0 : position.x, x == 0 ? y : position.y, x == 0 ? 0 : position.z},
                    ruling_direction(first, bent.normal)};
}

double curl_reach(double taper, Vec2 size) {
    return arc_of(fabs(taper), (Vec2){size.x, -size.y / 2});
}

Vec3 curl_point(const Curl *curl, Vec2 flat) {
    const Ruling first = first_bent_ruling(curl);
    return sample_at(curl, &first, flat.x, flat.y).position;
}

// A function of its own, because GCC does not vectorise a loop whose body takes the address of its own variables.
INLINE void store_sample(const Curl *curl, const Ruling *first, const Vec2 *flat, Vec3 *position, Vec3 *normal) {
    const Sample sample = sample_at(curl, first, flat->x, flat->y);
    position->x = sample.position.x;
    position->y = sample.position.y;
    position->z = sample.position.z;
    normal->x = sample.normal.x;
    normal->y = sample.normal.y;
    normal->z = sample.normal.z;
}

WIDE_KERNEL(sample_all, (Curl curl, Ruling first, const Vec2 *flat, size_t count, Vec3 *positions, Vec3 *normals),
            (curl, first, flat, count, positions, normals)) {
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        store_sample(&curl, &first, &flat[i], &positions[i], &normals[i]);
    }
}

void curl_points(const Curl *curl, const Vec2 *flat, size_t count, Vec3 *positions, Vec3 *normals) {
    sample_all(*curl, first_bent_ruling(curl), flat, count, positions, normals);
}

Vec3 curl_cone_point(const Curl *curl, double turns, double along) {
    const Ruling first = first_bent_ruling(curl);
    const double arc = 2 * PI * turns / vec2_length((Vec2){curl->taper, curl->curvature});
    const Ruling bent = ruling_after(curl->taper, curl->curvature, arc);
    return ruling_place(&first, vec3_add_scaled(bent.place, bent.along, along));
}
