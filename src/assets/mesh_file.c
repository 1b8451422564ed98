// Flattens assimp's tree of nodes, meshes and materials into a Shape.
#include "assets/mesh_check.h"
#include "assets/mesh_import.h"
#include "assets/picture.h"
#include "assets/shape.h"
#include "base/groups.h"

#include <assimp/cimport.h>
#include <string.h>

typedef struct Affine {
    Vec3 x, y, z, origin;
} Affine;

typedef struct Instance {
    const struct aiMesh *mesh;
    Affine place;
} Instance;

typedef struct Finish {
    Color color; // Transparent when the file gives none.
    const char *texture_name;
    Image *texture;
} Finish;

typedef struct Reader {
    const char *path;
    Inputs *inputs;
    const struct aiScene *scene;
    MeshColors colors;
    ARRAY(Instance) instances;
    double face_count;
    Finish *finishes; // One for each material.
    Arena arena;
} Reader;

static Vec3 turn(const Affine *affine, Vec3 vector) {
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(affine->x, vector.x), affine->y, vector.y), affine->z, vector.z);
}

static void gather(Reader *reader, const struct aiNode *node, const Affine *parent) {
    const struct aiMatrix4x4 m = node->mTransformation;
    const Affine place = {turn(parent, (Vec3){m.a1, m.b1, m.c1}), turn(parent, (Vec3){m.a2, m.b2, m.c2}),
                          turn(parent, (Vec3){m.a3, m.b3, m.c3}),
                          vec3_add(parent->origin, turn(parent, (Vec3){m.a4, m.b4, m.c4}))};
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *const mesh = reader->scene->mMeshes[node->mMeshes[i]];
        ARRAY_PUSH(reader->instances, (Instance){mesh, place});
        reader->face_count += mesh->mNumFaces;
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        gather(reader, node->mChildren[i], &place);
    }
}

static double encode_srgb(double linear) {
    return linear > 0.0031308 ? 1.055 * maths_exp(maths_log(linear) / 2.4) - 0.055 : 12.92 * linear;
}

static Color color_of(const Reader *reader, struct aiColor4D color) {
    const Color given = {color.r > 0 ? MIN(color.r, 255) : 0, color.g > 0 ? MIN(color.g, 255) : 0,
                         color.b > 0 ? MIN(color.b, 255) : 0, 1};
    if (reader->colors == MESH_COLORS_GLTF) {
        return (Color){encode_srgb(given.r), encode_srgb(given.g), encode_srgb(given.b), 1};
    }
    // OFF and OBJ files write colours either up to 1 or up to 255.
    const double range = MAX(MAX(given.r, given.g), given.b) > 1.5 ? 255 : 1;
    return (Color){given.r / range, given.g / range, given.b / range, 1};
}

// A mesh is still of use without its texture, and many are passed round that way.
static Image *load_texture(Reader *reader, const char *name) {
    Error error;
    Image *image = NULL;
    const unsigned long embedded = name[0] == '*' ? strtoul(name + 1, NULL, 10) : reader->scene->mNumTextures;
    if (embedded < reader->scene->mNumTextures) {
        const struct aiTexture *const texture = reader->scene->mTextures[embedded];
        image = picture_decode(texture->pcData, texture->mWidth, &error);
    } else {
        const char *const path = mesh_companion(&reader->arena, reader->path, name);
        image = picture_load(path, &error);
        if (image) {
            inputs_add(reader->inputs, path);
        }
    }
    if (!image) {
        error_note("\"%s\" is drawn without its texture: %s", reader->path, error.message);
    }
    return image;
}

static void read_finish(Reader *reader, unsigned index) {
    const struct aiMaterial *const material = reader->scene->mMaterials[index];
    Finish *const finish = &reader->finishes[index];
    struct aiColor4D color = {1, 1, 1, 1};
    aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &color);
    // assimp makes up a grey for OBJ faces without a material, and a last material for glTF ones.
    const bool made_up = reader->colors == MESH_COLORS_GLTF ? index + 1 == reader->scene->mNumMaterials
                                                            : color.r == 0.6F && color.g == 0.6F && color.b == 0.6F;
    if (reader->colors != MESH_COLORS_VERTICES && !made_up) {
        finish->color = color_of(reader, color);
    }
    struct aiString name;
    if (aiGetMaterialString(material, AI_MATKEY_TEXTURE_DIFFUSE(0), &name) != aiReturn_SUCCESS) {
        return;
    }
    finish->texture_name = arena_format(&reader->arena, "%s", name.data);
    for (const Finish *other = reader->finishes; other < finish; other++) {
        if (other->texture_name && strcmp(other->texture_name, name.data) == 0) {
            finish->texture = image_retain(other->texture);
            return;
        }
    }
    finish->texture = load_texture(reader, name.data);
}

static Rgba vertex_color(const Reader *reader, const struct aiMesh *mesh, unsigned vertex) {
    const Color base = reader->finishes[mesh->mMaterialIndex].color;
    if (!mesh->mColors[0]) {
        return color_bytes(base);
    }
    const Color own = color_of(reader, mesh->mColors[0][vertex]);
    const bool tinted = reader->colors == MESH_COLORS_GLTF && base.a > 0;
    return color_bytes(tinted ? (Color){own.r * base.r, own.g * base.g, own.b * base.b, 1} : own);
}

static void add_instance(const Reader *reader, const Instance *instance, bool with_uvs, Shape *shape) {
    const struct aiMesh *const mesh = instance->mesh;
    const Affine *const place = &instance->place;
    const uint32_t first = (uint32_t)shape->positions.count;
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        const struct aiVector3D at = mesh->mVertices[i];
        ARRAY_PUSH(shape->positions, vec3_add(place->origin, turn(place, (Vec3){at.x, at.y, at.z})));
        ARRAY_PUSH(shape->colors, vertex_color(reader, mesh, i));
        if (with_uvs) {
            const struct aiVector3D uv = mesh->mTextureCoords[0] ? mesh->mTextureCoords[0][i] : (struct aiVector3D){0};
            ARRAY_PUSH(shape->uvs, isfinite(uv.x + uv.y) ? (Vec2f){uv.x, uv.y} : (Vec2f){0, 0});
        }
    }
    const bool mirrored = vec3_dot(place->x, vec3_cross(place->y, place->z)) < 0;
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        for (unsigned corner = 0; corner < 3 && face->mNumIndices == 3; corner++) {
            ARRAY_PUSH(shape->indices, first + face->mIndices[mirrored ? 2 - corner : corner]);
        }
    }
}

// There is a part for each textured material, and a last one for all the rest.
static void add_parts(const Reader *reader, Shape *shape) {
    const unsigned plain = reader->scene->mNumMaterials;
    uint32_t *const part_of = NEW_ARRAY(uint32_t, reader->instances.count);
    bool with_uvs = false;
    for (size_t i = 0; i < reader->instances.count; i++) {
        const struct aiMesh *const mesh = reader->instances.items[i].mesh;
        with_uvs = with_uvs || mesh->mTextureCoords[0];
        part_of[i] =
            mesh->mTextureCoords[0] && reader->finishes[mesh->mMaterialIndex].texture ? mesh->mMaterialIndex : plain;
    }
    Arena scratch = {0};
    const Groups parts = groups_create(&scratch, part_of, reader->instances.count, plain + 1);
    for (unsigned part = 0; part <= plain; part++) {
        for (uint32_t i = 0; i < groups_size(parts, part); i++) {
            add_instance(reader, &reader->instances.items[groups_items(parts, part)[i]], with_uvs, shape);
        }
        if (groups_size(parts, part) > 0) {
            // MTL files give a grey or a black beside their textures, which viewers ignore.
            const Finish finish = part < plain ? reader->finishes[part] : (Finish){0};
            const Color tint = reader->colors == MESH_COLORS_GLTF && finish.color.a > 0 ? finish.color : COLOR_WHITE;
            ARRAY_PUSH(shape->parts, (ShapePart){shape->indices.count / 3, image_retain(finish.texture), tint});
        }
    }
    arena_free(&scratch);
    free(part_of);
}

static bool check_shape(const Shape *shape, Error *error) {
    for (size_t i = 0; i < shape->positions.count; i++) {
        const Vec3 at = shape->positions.items[i];
        if (!(fabs(at.x) + fabs(at.y) + fabs(at.z) < 1e30)) {
            return error_input(error, "it has a coordinate that is NaN or infinite");
        }
    }
    return shape->indices.count > 0 || error_input(error, "it has no triangles");
}

bool shape_load(const char *path, bool with_colors, Inputs *inputs, Shape *shape, Error *error) {
    Reader reader = {.path = path, .inputs = inputs};
    reader.scene = mesh_import(path, inputs, &reader.colors, error);
    if (!reader.scene) {
        return false;
    }
    gather(&reader, reader.scene->mRootNode, &(Affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}});
    reader.finishes = ARENA_NEW(&reader.arena, Finish, reader.scene->mNumMaterials);
    bool done = mesh_check_count(reader.face_count, error);
    if (done) {
        for (unsigned i = 0; i < reader.scene->mNumMaterials && with_colors; i++) {
            read_finish(&reader, i);
        }
        add_parts(&reader, shape);
        shape->colors.count = with_colors ? shape->colors.count : 0;
        done = check_shape(shape, error);
    }
    if (!done) {
        error_prefix(error, "cannot use \"%s\"", path);
    }
    for (unsigned i = 0; i < reader.scene->mNumMaterials; i++) {
        image_release(reader.finishes[i].texture);
    }
    aiReleaseImport(reader.scene);
    free(reader.instances.items);
    arena_free(&reader.arena);
    return done;
}
