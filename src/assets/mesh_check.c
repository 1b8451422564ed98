#include "assets/mesh_check.h"

#include "assets/shape.h"

#include <cJSON.h>
#include <string.h>

#define BLANKS " \t\r\n"

enum { DEEPEST_NODE = 500 };

static bool cut_off(Error *error) {
    return error_input(error, "it is cut off: the file ends before the mesh does");
}

bool mesh_check_count(double triangles, Error *error) {
    return triangles <= SHAPE_MOST_TRIANGLES ||
           error_input(error, "it has %.0f triangles and the limit is %d; simplify it in a mesh editor", triangles,
                       SHAPE_MOST_TRIANGLES);
}

static const char *skip_blanks(const char *text) {
    return text + strspn(text, BLANKS);
}

static const char *next_line(const char *text) {
    return skip_blanks(text + strcspn(text, "\r\n"));
}

static bool starts_with_word(const char *text, const char *word) {
    return strncmp(text, word, strlen(word)) == 0 && strchr(BLANKS, text[strlen(word)]);
}

// The word after the one at `text`, or NULL at the end of the line.
static const char *next_word(const char *text) {
    text += strcspn(text, BLANKS);
    text += strspn(text, " \t");
    return strchr("\r\n", *text) ? NULL : text;
}

static size_t count_words(const char *line) {
    size_t count = 0;
    for (const char *word = *line ? line : NULL; word; word = next_word(word)) {
        count++;
    }
    return count;
}

static uint32_t little_endian(const char *bytes) {
    const uint8_t *const at = (const uint8_t *)bytes;
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static bool most_vertices_are_used(const char *bytes, size_t vertex_count) {
    bool *const used = NEW_ARRAY(bool, vertex_count + 1);
    size_t used_count = 0;
    long so_far = 0;
    for (const char *line = skip_blanks(bytes); *line; line = next_line(line)) {
        so_far += starts_with_word(line, "v");
        for (const char *word = starts_with_word(line, "f") ? next_word(line) : NULL; word; word = next_word(word)) {
            const long written = strtol(word, NULL, 10), index = written < 0 ? so_far + 1 + written : written;
            if (index > 0 && (size_t)index <= vertex_count && !used[index]) {
                used[index] = true;
                used_count++;
            }
        }
    }
    free(used);
    return vertex_count - used_count < MAX(vertex_count / 8, 32);
}

// assimp would pass over any other line, and every later face would then use the wrong vertices.
static bool holds_a_point(const char *line) {
    const char *word = line;
    for (int i = 0; i < 3; i++) {
        word = next_word(word);
        if (!word || !strchr("0123456789+-nNiI\\", *word)) {
            return false;
        }
        if (*word == '\\') {
            break; // The line goes on below.
        }
    }
    return true;
}

// OBJ has no counts and no end mark. A last line without its end is suspect if it is short, or if many vertices are
// still waiting for their faces.
bool mesh_check_obj(const char *bytes, size_t size, Error *error) {
    size_t vertices = 0, faces = 0;
    const char *last = bytes;
    for (const char *line = skip_blanks(bytes); *line; line = next_line(line)) {
        vertices += starts_with_word(line, "v");
        faces += starts_with_word(line, "f");
        last = line;
        if (starts_with_word(line, "v") && *next_line(line) && !holds_a_point(line)) {
            return error_input(error, "vertex %zu does not have three numbers", vertices);
        }
    }
    if (faces == 0) {
        return error_input(error, "it has no triangles");
    }
    const bool unfinished =
        !strchr("\r\n", bytes[size - 1]) && (starts_with_word(last, "f") || starts_with_word(last, "v"));
    if (unfinished && (count_words(last) < 4 || bytes[size - 1] == '/' || !most_vertices_are_used(bytes, vertices))) {
        return cut_off(error);
    }
    return mesh_check_count((double)faces, error);
}

bool mesh_check_stl(const char *bytes, size_t size, Error *error) {
    enum { HEADER = 84, RECORD = 50 };
    const double declared = size >= HEADER ? little_endian(bytes + HEADER - 4) : 0;
    // A binary file's header may start with "solid" too.
    const bool is_text = strncmp(skip_blanks(bytes), "solid", 5) == 0 && strlen(bytes) == size;
    if (!is_text) {
        if ((double)size < HEADER + RECORD * declared) {
            return strlen(bytes) == size ? error_input(error, "it is not an STL file") : cut_off(error);
        }
        return declared > 0 ? mesh_check_count(declared, error) : error_input(error, "it has no triangles");
    }
    bool open = false;
    size_t facets = 0;
    for (const char *line = skip_blanks(bytes); *line; line = next_line(line)) {
        facets += starts_with_word(line, "facet");
        open = starts_with_word(line, "facet") || (open && strncmp(line, "endsolid", 8) != 0);
    }
    if (facets == 0) {
        return error_input(error, "it has no triangles");
    }
    return open ? cut_off(error) : mesh_check_count((double)facets, error);
}

bool mesh_check_off(const char *bytes, size_t size, Error *error) {
    (void)size;
    const char *line = bytes;
    const size_t prefix = strspn(line, "STCN");
    line = strncmp(line + prefix, "OFF", 3) == 0 ? skip_blanks(line + prefix + 3) : line;
    char *after = NULL;
    const long vertices = strtol(line, &after, 10), faces = strtol(after, NULL, 10);
    if (after == line) {
        return error_input(error, "it is not an OFF file");
    }
    if (vertices <= 0 || faces <= 0) {
        return error_input(error, "it has no triangles");
    }
    for (long i = -vertices; i < faces; i++) {
        line = next_line(line);
        const long corners = i < 0 ? 2 : strtol(line, NULL, 10);
        if (corners < 0 || count_words(line) <= (size_t)corners) {
            return *next_line(line) ? error_input(error, "one of its %s is incomplete", i < 0 ? "vertices" : "faces")
                                    : cut_off(error);
        }
        const char *word = line;
        for (long corner = 0; corner < corners && i >= 0; corner++) {
            word = next_word(word);
            if (strtoul(word, NULL, 10) >= (size_t)vertices) {
                return error_input(error, "face %ld uses a vertex that it does not have", i + 1);
            }
        }
    }
    return mesh_check_count((double)faces, error);
}

// The part of a PLY body that is still to be walked.
typedef struct PlyBody {
    const char *at, *end;
    bool text, big_endian;
} PlyBody;

// Bytes taken by one value; a list's length comes first.
typedef struct PlyProperty {
    size_t length_size, size;
} PlyProperty;

static size_t ply_type_size(const char *word) {
    static const struct {
        const char *name;
        size_t size;
    } TYPES[] = {{"char", 1},  {"uchar", 1},   {"int8", 1},   {"uint8", 1},  {"short", 2}, {"ushort", 2},
                 {"int16", 2}, {"uint16", 2},  {"int", 4},    {"uint", 4},   {"int32", 4}, {"uint32", 4},
                 {"float", 4}, {"float32", 4}, {"double", 8}, {"float64", 8}};
    for (size_t i = 0; i < COUNT_OF(TYPES) && word; i++) {
        if (starts_with_word(word, TYPES[i].name)) {
            return TYPES[i].size;
        }
    }
    return 0;
}

// Steps over one value, and reads it as a length.
static bool ply_take(PlyBody *body, size_t size, size_t *value) {
    if (body->text) {
        const char *const word = skip_blanks(body->at);
        *value = strtoul(word, NULL, 10);
        body->at = word + strcspn(word, BLANKS);
        return body->at > word;
    }
    if ((size_t)(body->end - body->at) < size) {
        return false;
    }
    *value = 0;
    for (size_t i = 0; i < size; i++) {
        *value = *value << 8 | (uint8_t)body->at[body->big_endian ? i : size - 1 - i];
    }
    body->at += size;
    return true;
}

static bool ply_walk_element(PlyBody *body, const char *heading, size_t count, Error *error) {
    ARRAY(PlyProperty) properties = {0};
    bool known = true, whole = true;
    for (const char *line = next_line(heading);
         *line && !starts_with_word(line, "element") && !starts_with_word(line, "end_header"); line = next_line(line)) {
        const char *const type = starts_with_word(line, "property") ? next_word(line) : NULL;
        const char *const length = type && starts_with_word(type, "list") ? next_word(type) : NULL;
        if (type) {
            const PlyProperty property = {ply_type_size(length), ply_type_size(length ? next_word(length) : type)};
            known = known && property.size > 0 && (!length || property.length_size > 0);
            ARRAY_PUSH(properties, property);
        }
    }
    for (size_t i = 0; i < count && properties.count > 0 && known && whole; i++) {
        for (const PlyProperty *property = properties.items; property < properties.items + properties.count;
             property++) {
            size_t length = 1, ignored = 0;
            whole = whole && (property->length_size == 0 || ply_take(body, property->length_size, &length));
            for (size_t item = 0; item < length && whole; item++) {
                whole = ply_take(body, property->size, &ignored);
            }
        }
    }
    free(properties.items);
    if (!known || (count > 0 && properties.count == 0)) {
        return error_input(error, "its header has an element whose properties are missing or of an unknown type");
    }
    return whole || cut_off(error);
}

const char *mesh_ply_body(const char *bytes, size_t size) {
    const char *line = bytes;
    while (*line && !starts_with_word(line, "end_header")) {
        line = next_line(line);
    }
    const char *const end = memchr(line, '\n', size - (size_t)(line - bytes));
    return *line && end ? end + 1 : NULL;
}

bool mesh_check_ply(const char *bytes, size_t size, Error *error) {
    const char *const start = mesh_ply_body(bytes, size);
    if (strncasecmp(bytes, "ply", 3) != 0 || !start) {
        return strncasecmp(bytes, "ply", 3) == 0 ? cut_off(error) : error_input(error, "it is not a PLY file");
    }
    PlyBody body = {.at = start, .end = bytes + size};
    size_t faces = 0;
    for (const char *line = bytes; !starts_with_word(line, "end_header"); line = next_line(line)) {
        const char *const name = next_word(line), *const number = name ? next_word(name) : NULL;
        if (number && starts_with_word(line, "format")) {
            body.text = starts_with_word(name, "ascii");
            body.big_endian = starts_with_word(name, "binary_big_endian");
        } else if (number && starts_with_word(line, "element")) {
            const size_t count = strtoul(number, NULL, 10);
            faces += starts_with_word(name, "face") || starts_with_word(name, "tristrips") ? count : 0;
            if (!ply_walk_element(&body, line, count, error)) {
                return false;
            }
        }
    }
    return faces > 0 ? mesh_check_count((double)faces, error) : error_input(error, "it has no triangles, only points");
}

// assimp follows nodes by recursion, and copies one for each parent that it has.
static bool check_nodes(const cJSON *nodes, Error *error) {
    const int count = cJSON_GetArraySize(nodes);
    int *const parents = NEW_ARRAY(int, (size_t)count + 1); // Both count from 1.
    int number = 0;
    bool is_tree = true;
    for (const cJSON *node = nodes ? nodes->child : NULL; node; node = node->next) {
        const cJSON *child = NULL;
        number++;
        cJSON_ArrayForEach(child, cJSON_GetObjectItemCaseSensitive(node, "children")) {
            if (child->valueint >= 0 && child->valueint < count) {
                is_tree = is_tree && parents[child->valueint + 1] == 0;
                parents[child->valueint + 1] = number;
            }
        }
    }
    for (int node = 1; node <= count && is_tree; node++) {
        for (int above = parents[node], depth = 1; above && is_tree; above = parents[above]) {
            is_tree = depth++ < DEEPEST_NODE;
        }
    }
    free(parents);
    return is_tree || error_input(error, "its nodes do not form a tree of at most %d levels", DEEPEST_NODE);
}

static bool check_gltf_json(const char *text, size_t size, Error *error) {
    cJSON *const root = cJSON_ParseWithLength(text, size);
    bool sound = root ? check_nodes(cJSON_GetObjectItemCaseSensitive(root, "nodes"), error)
                      : error_input(error, "it is damaged: its JSON is faulty, or nested too deeply");
    const cJSON *extension = NULL;
    cJSON_ArrayForEach(extension, cJSON_GetObjectItemCaseSensitive(root, "extensionsRequired")) {
        if (cJSON_IsString(extension) &&
            (strstr(extension->valuestring, "meshopt") || strstr(extension->valuestring, "quantization"))) {
            sound =
                error_input(error, "it needs the extension %s; export it without compression", extension->valuestring);
        }
    }
    cJSON_Delete(root);
    return sound;
}

bool mesh_check_gltf(const char *bytes, size_t size, Error *error) {
    if (*skip_blanks(bytes) != '{') {
        return error_input(error, "it is not a glTF file");
    }
    while (size > 1 && strchr(BLANKS, bytes[size - 1])) {
        size--;
    }
    return bytes[size - 1] == '}' ? check_gltf_json(bytes, size, error) : cut_off(error);
}

bool mesh_check_glb(const char *bytes, size_t size, Error *error) {
    enum { WHOLE_LENGTH = 8, JSON_LENGTH = 12, JSON_START = 20 };
    if (strncmp(bytes, "glTF", 4) != 0) {
        return error_input(error, "it is not a GLB file");
    }
    if (size < JSON_START || little_endian(bytes + WHOLE_LENGTH) > size ||
        little_endian(bytes + JSON_LENGTH) > size - JSON_START) {
        return cut_off(error);
    }
    return check_gltf_json(bytes + JSON_START, little_endian(bytes + JSON_LENGTH), error);
}
