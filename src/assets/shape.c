#include "assets/shape.h"

void points_fit(Vec3 *points, size_t count) {
    Box box = box_empty();
    for (size_t i = 0; i < count; i++) {
        box = box_add(box, points[i]);
    }
    const Vec3 size = box_size(box), centre = box_centre(box);
    const double longest = MAX(MAX(size.x, size.y), size.z);
    for (size_t i = 0; i < count; i++) {
        points[i] = vec3_div(vec3_sub(points[i], centre), (Vec3){longest, longest, longest});
    }
}

void shape_free(Shape *shape) {
    for (size_t i = 0; i < shape->parts.count; i++) {
        image_release(shape->parts.items[i].texture);
    }
    free(shape->positions.items);
    free(shape->uvs.items);
    free(shape->colors.items);
    free(shape->indices.items);
    free(shape->parts.items);
    *shape = (Shape){0};
}
