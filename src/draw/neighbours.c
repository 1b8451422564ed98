#include "draw/neighbours.h"

#include <string.h>

static uint32_t edge_start(const Mesh *mesh, uint32_t edge) {
    return mesh->triangles[edge / 3].corner[edge % 3];
}

static uint32_t edge_end(const Mesh *mesh, uint32_t edge) {
    return mesh->triangles[edge / 3].corner[(edge + 1) % 3];
}

void mesh_neighbours(const Mesh *mesh, Arena *scratch, uint32_t *neighbours) {
    // Unpaired edges wait in a list at their end of lower valence, which keeps the lists short even round a fan.
    const uint32_t edge_count = (uint32_t)(3 * mesh->triangle_count);
    uint32_t *const valence = ARENA_NEW(scratch, uint32_t, mesh->vertex_count);
    uint32_t *const waiting = ARENA_RAW(scratch, uint32_t, mesh->vertex_count);
    uint32_t *const next = ARENA_RAW(scratch, uint32_t, edge_count);
    memset(waiting, 0xff, mesh->vertex_count * sizeof *waiting);
    for (uint32_t edge = 0; edge < edge_count; edge++) {
        valence[edge_start(mesh, edge)]++;
    }
    for (uint32_t edge = 0; edge < edge_count; edge++) {
        const uint32_t from = edge_start(mesh, edge), to = edge_end(mesh, edge);
        const uint32_t home = valence[from] == valence[to] ? MIN(from, to) : valence[from] < valence[to] ? from : to;
        uint32_t *link = &waiting[home];
        while (*link != NO_NEIGHBOUR && (edge_start(mesh, *link) != to || edge_end(mesh, *link) != from)) {
            link = &next[*link];
        }
        if (*link == NO_NEIGHBOUR) {
            neighbours[edge] = NO_NEIGHBOUR;
            next[edge] = waiting[home];
            waiting[home] = edge;
        } else {
            neighbours[edge] = *link / 3;
            neighbours[*link] = edge / 3;
            *link = next[*link];
        }
    }
}
