#include "world/overlay.h"

#include "draw/neighbours.h"

enum { MOST_NORMALS = 500 };

static Vec3 vertex_of(const DrawItem *item, size_t vertex) {
    return pose_apply(item->pose, vec3_widen(item->mesh.positions[vertex]));
}

void overlay_wireframe(DrawList *list, size_t first) {
    for (const DrawItem *item = list->items.items + first; item < list->items.items + list->items.count; item++) {
        const size_t count = item->shadow_only || item->accessory ? 0 : item->mesh.triangle_count;
        uint32_t *const neighbours = ARENA_RAW(&list->arena, uint32_t, 3 * item->mesh.triangle_count);
        mesh_neighbours(&item->mesh, &list->arena, neighbours);
        for (size_t edge = 0; edge < 3 * count; edge++) {
            const uint32_t *const corner = item->mesh.triangles[edge / 3].corner;
            if (neighbours[edge] > edge / 3) { // Each shared edge once; NO_NEIGHBOUR is larger than any index.
                draw_list_add_line(list, (DrawLine){.from = vertex_of(item, corner[edge % 3]),
                                                    .to = vertex_of(item, corner[(edge + 1) % 3]),
                                                    .color = {0.05, 0.06, 0.1, 0.7},
                                                    .width = 0.0013});
            }
        }
    }
}

void overlay_normals(DrawList *list, size_t first, double length) {
    for (const DrawItem *item = list->items.items + first; item < list->items.items + list->items.count; item++) {
        const size_t count = item->mesh.normals && !item->shadow_only && !item->accessory ? item->mesh.vertex_count : 0;
        for (size_t i = 0; i < count; i++) {
            // Multiples of the golden ratio thin a grid evenly, where a stride would leave stripes.
            if (fmod((double)i * 0.6180339887498949, 1) * (double)count < MOST_NORMALS) {
                const Vec3 normal = vec3_div(vec3_widen(item->mesh.normals[i]), item->pose.scale);
                const Vec3 from = vertex_of(item, i);
                const Vec3 to = vec3_add_scaled(from, vec3_unit(quat_rotate(item->pose.rotation, normal)), length);
                draw_list_add_line(list, (DrawLine){from, to, COLOR_HEX(0xffb020), .width = 0.002});
            }
        }
    }
}
