#include "render/lines.h"

typedef struct StrokeVertex {
    Vec3f clip;
    Vec4f shape; // In pixels: along and across from the stroke's middle, half its length, half its width.
    Rgba color;
} StrokeVertex;

enum { VERTICES_PER_STROKE = 6 };

// Cuts a projected segment to a little more than the frame, so that its numbers stay small.
static bool clip_to_frame(const View *view, double margin, Vec3 *from, Vec3 *to) {
    const Vec3 step = vec3_sub(*to, *from);
    const double room[] = {from->x + margin, view->width + margin - from->x, from->y + margin,
                           view->height + margin - from->y};
    const double rate[] = {step.x, -step.x, step.y, -step.y};
    double enter = 0, leave = 1;
    for (int side = 0; side < 4; side++) {
        if (rate[side] > 0) {
            enter = MAX(enter, -room[side] / rate[side]);
        } else if (room[side] + rate[side] < 0) {
            leave = MIN(leave, room[side] < 0 ? -1 : -room[side] / rate[side]);
        }
    }
    *to = vec3_add_scaled(*from, step, leave);
    *from = vec3_add_scaled(*from, step, enter);
    return enter <= leave;
}

static bool project_line(const DrawLine *line, const View *view, const Affine *to_view, double reach, Vec3 ends[2]) {
    ends[0] = affine_apply(to_view, line->from);
    ends[1] = affine_apply(to_view, line->to);
    if (!view_clip_segment(&ends[0], &ends[1])) {
        return false;
    }
    for (int i = 0; i < 2; i++) {
        const Projected point = view_project(view, ends[i]);
        // Lifted by a few times its width, so that it shows on a slanted surface that it lies on.
        ends[i] = (Vec3){point.x, point.y, line->on_top ? 1 : MIN(point.depth * (1 + 3 * reach / view->focal), 1)};
    }
    return clip_to_frame(view, reach + 1, &ends[0], &ends[1]);
}

static bool add_stroke(const DrawLine *line, const View *view, const Affine *to_view, StrokeVertex *vertices,
                       Box *box) {
    static const int CORNERS[VERTICES_PER_STROKE][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
    // One thinner than a pixel is drawn a pixel wide and fainter.
    const double width = line->width * view->height, half_width = MAX(width, 1) / 2, reach = half_width + 0.5;
    Vec3 ends[2];
    if (!project_line(line, view, to_view, reach, ends)) {
        return false;
    }
    const Vec2 span = {ends[1].x - ends[0].x, ends[1].y - ends[0].y};
    const double length = vec2_length(span);
    const Vec2 along = length > 0 ? vec2_scale(span, reach / length) : (Vec2){reach, 0};
    Color color = line->color;
    color.a *= MIN(width, 1);
    for (int i = 0; i < VERTICES_PER_STROKE; i++) {
        const int end = CORNERS[i][0], side = CORNERS[i][1];
        const Vec3 at =
            vec3_add(ends[end > 0], (Vec3){end * along.x - side * along.y, end * along.y + side * along.x, 0});
        *box = box_add(*box, at);
        vertices[i] = (StrokeVertex){
            vec3_narrow((Vec3){2 * at.x / view->width - 1, 2 * at.y / view->height - 1, at.z}),
            {(float)(end * (length / 2 + reach)), (float)(side * reach), (float)(length / 2), (float)half_width},
            color_premultiplied(color)};
    }
    return true;
}

Strokes lines_lay_out(const DrawList *list, const View *view, Arena *scratch) {
    const Affine to_view = affine_between(POSE_IDENTITY, view->camera.position, view->camera.rotation);
    StrokeVertex *const vertices = ARENA_RAW(scratch, StrokeVertex, VERTICES_PER_STROKE * list->lines.count);
    size_t count = 0;
    Box box = box_empty();
    for (size_t i = 0; i < list->lines.count; i++) {
        count += add_stroke(&list->lines.items[i], view, &to_view, vertices + count, &box) ? VERTICES_PER_STROKE : 0;
    }
    return (Strokes){count, vertices, view_pixels(view, box)};
}

bool lines_draw(Renderer *renderer, const Strokes *strokes, Error *error) {
    const Gl *const gl = &renderer->gl;
    if (strokes->count == 0) {
        return true;
    }
    if (!programs_use(&renderer->programs, gl, FEATURE(LINES), &(Uniforms){0}, error)) {
        return false;
    }
    gl_attribute(gl, ATTRIBUTE_POSITION, 3, GL_FLOAT, sizeof(StrokeVertex), &strokes->vertices->clip);
    gl_attribute(gl, ATTRIBUTE_NORMAL, 0, 0, 0, NULL);
    gl_attribute(gl, ATTRIBUTE_UV, 4, GL_FLOAT, sizeof(StrokeVertex), &strokes->vertices->shape);
    gl_attribute(gl, ATTRIBUTE_PAINT, 4, GL_UNSIGNED_BYTE, sizeof(StrokeVertex), &strokes->vertices->color);
    gl->Enable(GL_BLEND);
    gl->DepthMask(GL_FALSE);
    gl->DrawArrays(GL_TRIANGLES, 0, (GLsizei)strokes->count);
    return true;
}
