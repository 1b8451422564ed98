#include "objects/flag/overlay.h"

static Vec3 placed(FlagGrid grid, size_t column, size_t row, Pose pose) {
    return pose_apply(pose, grid.points[row * grid.columns + column]);
}

static void add_grid_lines(FlagGrid grid, size_t every, Pose pose, DrawLine line, DrawList *list) {
    for (size_t row = 0; row < grid.rows; row++) {
        for (size_t column = 0; column < grid.columns; column++) {
            line.from = placed(grid, column, row, pose);
            if (row % every == 0 && column + 1 < grid.columns) {
                line.to = placed(grid, column + 1, row, pose);
                draw_list_add_line(list, line);
            }
            if (column % every == 0 && row + 1 < grid.rows) {
                line.to = placed(grid, column, row + 1, pose);
                draw_list_add_line(list, line);
            }
        }
    }
}

// Marks grow finer as they grow more, so that they never cover the flag.
static double fineness(size_t lines) {
    return MIN(1, sqrt(13 / (double)lines));
}

void overlay_control_net(FlagGrid control_points, Pose pose, DrawList *list) {
    const double scale = fineness(MAX(control_points.columns, control_points.rows));
    const DrawLine line = {.color = COLOR_HEX(0xff9d1c), .width = 0.0022 * scale, .on_top = true};
    add_grid_lines(control_points, 1, pose, line, list);
    for (size_t row = 0; row < control_points.rows; row++) {
        for (size_t column = 0; column < control_points.columns; column++) {
            const bool corner = row % 3 == 0 && column % 3 == 0;
            const Vec3 point = placed(control_points, column, row, pose);
            const Color color = corner ? COLOR_HEX(0xe8402a) : line.color;
            draw_list_add_line(list, (DrawLine){point, point, color, (corner ? 0.017 : 0.011) * scale, true});
        }
    }
}

void overlay_patch_borders(FlagGrid vertices, size_t samples, Pose pose, DrawList *list) {
    const double width = 0.0035 * fineness(MAX(vertices.columns, vertices.rows) / samples);
    add_grid_lines(vertices, samples, pose, (DrawLine){.color = COLOR_HEX(0x10161f), .width = width}, list);
}
