// A stroke with round ends. `shape` is as in src/render/lines.c.

VARYING vec4 shape;
flat VARYING vec4 color;

#if VERTEX

layout(location = 0) in vec3 own_position;
layout(location = 2) in vec4 own_shape;
layout(location = 3) in vec4 own_color;

void main() {
    gl_Position = vec4(own_position, 1.0);
    shape = own_shape;
    color = own_color;
}

#else

out vec4 result;

void main() {
    float from_core = length(vec2(max(abs(shape.x) - shape.z, 0.0), shape.y));
    result = color * clamp(shape.w + 0.5 - from_core, 0.0, 1.0);
}

#endif
