#include "render/outlines.h"

#include "draw/neighbours.h"

static Topology *find_topology(const Outlines *outlines, uint64_t hash) {
    for (size_t i = 0; i < outlines->known.count; i++) {
        if (outlines->known.items[i].hash == hash) {
            return &outlines->known.items[i];
        }
    }
    return NULL;
}

void outlines_begin(Outlines *outlines, const Placed *placed, size_t count) {
    outlines->edges.count = 0;
    for (size_t i = 0; i < outlines->known.count; i++) {
        outlines->known.items[i].used = false;
    }
    for (size_t i = 0; i < count; i++) {
        Topology *const topology = find_topology(outlines, placed[i].footprint.topology);
        if (topology) {
            topology->used = true;
        }
    }
}

static const uint32_t *neighbours_of(Outlines *outlines, const Placed *placed, Arena *scratch) {
    const Topology *const known = find_topology(outlines, placed->footprint.topology);
    if (known) {
        return known->neighbours.items;
    }
    size_t slot = 0;
    while (slot < outlines->known.count && outlines->known.items[slot].used) {
        slot++;
    }
    if (slot == outlines->known.count) {
        ARRAY_PUSH(outlines->known, (Topology){0});
    }
    Topology *const topology = &outlines->known.items[slot];
    topology->hash = placed->footprint.topology;
    topology->used = true;
    ARRAY_RESIZE(topology->neighbours, 3 * placed->item->mesh.triangle_count);
    mesh_neighbours(&placed->item->mesh, scratch, topology->neighbours.items);
    return topology->neighbours.items;
}

static void add_edge(Outlines *outlines, const Placed *placed, const View *view, uint32_t from, uint32_t to) {
    Outline edge = {placed->points[from], placed->points[to]};
    if (edge.from.depth == 0 || edge.to.depth == 0) {
        Vec3 start = affine_apply(&placed->to_view, vec3_widen(placed->item->mesh.positions[from]));
        Vec3 end = affine_apply(&placed->to_view, vec3_widen(placed->item->mesh.positions[to]));
        if (!view_clip_segment(&start, &end)) {
            return;
        }
        edge = (Outline){view_project(view, start), view_project(view, end)};
    }
    ARRAY_PUSH(outlines->edges, edge);
}

void outlines_add(Outlines *outlines, const Placed *placed, const bool *backs, const View *view, Arena *scratch) {
    const DrawItem *const item = placed->item;
    const uint32_t *const neighbours = neighbours_of(outlines, placed, scratch);
    const bool hidden[] = {item->front.hidden, item->back.hidden};
    for (size_t i = 0; i < item->mesh.triangle_count; i++) {
        const uint32_t *const corner = item->mesh.triangles[i].corner;
        // Where a front meets a back, the front reports the edge unless it is hidden.
        const bool reports_turns = !backs[i] || hidden[0];
        for (size_t k = 0; k < 3 && !hidden[backs[i]]; k++) {
            const uint32_t other = neighbours[3 * i + k];
            if (other == NO_NEIGHBOUR || (reports_turns && backs[other] != backs[i])) {
                add_edge(outlines, placed, view, corner[k], corner[(k + 1) % 3]);
            }
        }
    }
}

void outlines_free(Outlines *outlines) {
    for (size_t i = 0; i < outlines->known.count; i++) {
        free(outlines->known.items[i].neighbours.items);
    }
    free(outlines->known.items);
    free(outlines->edges.items);
}
