#include "objects/flag/course.h"

// A loop eases back to its first attitude over this long, or half its length if that is less.
static const Ticks RETURN_TIME = 2 * TICKS_PER_SECOND;

// At the middle of the hoist, which is carried along by the flag's own motion.
static Air air_now(const Course *course) {
    const Ticks time = course->wind.time;
    const Vec3 hoist = {-course->width / 2, 0, 0};
    const Pose pose = motion_pose(course->motion, time);
    const Vec3 place = pose_apply(pose, hoist);
    const Vec3 moved = vec3_sub(place, pose_apply(motion_pose(course->motion, MAX(time - TICKS_PER_STEP, 0)), hoist));
    const Vec3 felt = vec3_add_scaled(wind_at(&course->wind, place), moved, -STEPS_PER_SECOND);
    const Quat inward = quat_inverse(pose.rotation);
    return (Air){quat_rotate(inward, felt), quat_rotate(inward, course->scene->gravity)};
}

void course_start(Course *course) {
    course->wind = wind_start(&course->scene->wind, 0);
    course->response = flight_settled(air_now(course));
    course->first = course->response.attitude;
    course->before = course->flight = (Flight){.attitude = course->first};
}

// The return is complete at the last whole step, and the flag starts from rest, so its speed has no jump either.
static Attitude looped(const Course *course, Attitude attitude) {
    const Ticks end = course->loop - course->loop % TICKS_PER_STEP, length = MIN(RETURN_TIME, end / 2);
    const double progress = (double)(course->wind.time - (end - length)) / (double)length;
    return attitude_lerp(attitude, course->first, maths_smoothstep(progress));
}

static Flight advance(Course *course, Ticks time) {
    if (time <= course->wind.time - TICKS_PER_STEP) {
        course_start(course);
    }
    while (course->wind.time < time) {
        course->wind = wind_step(&course->scene->wind, &course->wind);
        course->response = flight_respond(course->response, air_now(course), course->width);
        const Attitude own = course->response.attitude;
        course->before = course->flight;
        course->flight = flight_step(course->flight, course->loop ? looped(course, own) : own, course->width);
    }
    return flight_lerp(course->flight, course->before, ticks_seconds(course->wind.time - time) * STEPS_PER_SECOND);
}

Flight course_at(Course *course, Ticks time) {
    return advance(course, course->loop ? time % course->loop : time);
}

Flight course_loop_end(Course *course) {
    return advance(course, course->loop);
}
