/* Maps, entity text, meshes and the palette, from C. */
#include <string.h>

#include "check.h"

#define MISSING(call) CHECK((call) == QUAKE_ERROR_NOT_FOUND)
#define NO_POINTER(call) CHECK((call) == QUAKE_ERROR_POINTER)
#define TOO_SMALL(call) CHECK((call) == QUAKE_ERROR_BUFFER)

static void check_layouts(void) {
    const size_t word = sizeof(void *);
    CHECK(sizeof(QuakeBspInfo) == 64 && sizeof(QuakeBspPlane) == 20 && sizeof(QuakeBspTexInfo) == 40);
    CHECK(sizeof(QuakeBspFace) == 36 && sizeof(QuakeBspNode) == 44 && sizeof(QuakeBspLeaf) == 40);
    CHECK(sizeof(QuakeBspClipNode) == 12 && sizeof(QuakeBspModel) == 68);
    CHECK(sizeof(QuakeBspTexture) == 3 * word + 16 && sizeof(QuakeBspLightmap) == word + 80);
    CHECK(sizeof(QuakeBspxLump) == 2 * word + 32 && sizeof(QuakeBspBrush) == 2 * word + 32);
    CHECK(sizeof(QuakeMeshVertex) == 40 && sizeof(QuakeMeshSurface) == 64 && sizeof(QuakeMeshData) == 7 * word + 8);
    CHECK(sizeof(QuakeEntityField) == 4 * word);
}

/* The world's first face lies in its plane, and its texture coordinates lie within its extents. */
static void check_face(const QuakeBsp *bsp) {
    QuakeBspFace face;
    QuakeBspPlane plane;
    QuakeBspTexInfo texinfo;
    CHECK_OK(quake_bsp_faces(bsp, 0, 1, &face));
    CHECK_OK(quake_bsp_planes(bsp, face.plane, 1, &plane));
    CHECK_OK(quake_bsp_texinfos(bsp, face.texinfo, 1, &texinfo));
    CHECK(face.edge_count >= 3);
    for (uint32_t i = 0; i < face.edge_count; i++) {
        int32_t side;
        uint32_t edge[2];
        float p[3];
        CHECK_OK(quake_bsp_surface_edges(bsp, face.first_edge + i, 1, &side));
        CHECK_OK(quake_bsp_edges(bsp, (size_t)abs(side), 1, &edge));
        CHECK_OK(quake_bsp_vertices(bsp, edge[side < 0], 1, &p));
        const float *n = plane.normal, *s = texinfo.axes[0];
        float height = p[0] * n[0] + p[1] * n[1] + p[2] * n[2] - plane.dist;
        float texel = p[0] * s[0] + p[1] * s[1] + p[2] * s[2] + s[3] - (float)face.texture_min[0];
        CHECK(height > -0.1f && height < 0.1f && texel > -0.1f && texel < (float)face.extents[0] + 0.1f);
    }
}

static void check_trees(const QuakeBsp *bsp, const QuakeBspInfo *info) {
    QuakeBspModel world;
    QuakeBspNode node;
    QuakeBspClipNode clip;
    QuakeBspLeaf leaf;
    uint32_t face;
    CHECK_OK(quake_bsp_models(bsp, 0, 1, &world));
    CHECK(world.mins[2] < world.maxs[2] && (world.visible_leaves + 7) / 8 == info->visibility_row_size);
    int32_t child = world.root;
    for (; child >= 0; child = node.children[0]) CHECK_OK(quake_bsp_nodes(bsp, (size_t)child, 1, &node));
    CHECK_OK(quake_bsp_leaves(bsp, (size_t)(-1 - child), 1, &leaf));
    CHECK(leaf.contents < 0);
    for (child = world.clip_roots[0]; child >= 0; child = clip.children[0]) {
        CHECK_OK(quake_bsp_clip_nodes(bsp, (size_t)child, 1, &clip));
    }
    CHECK(child == -1 || child == -2);
    CHECK_OK(quake_bsp_leaf_faces(bsp, info->leaf_faces - 1, 1, &face));
    CHECK(face < info->faces);

    CHECK_OK(quake_bsp_nodes(bsp, info->nodes, 0, NULL));
    MISSING(quake_bsp_nodes(bsp, info->nodes, 1, &node));
    MISSING(quake_bsp_nodes(bsp, (size_t)-1, 1, &node));
    NO_POINTER(quake_bsp_nodes(bsp, 0, 1, NULL));
    NO_POINTER(quake_bsp_nodes(NULL, 0, 1, &node));
}

static void append(uint8_t **end, const void *bytes, size_t size) {
    memcpy(*end, bytes, size);
    *end += size;
}

static void append_u32(uint8_t **end, size_t value) {
    for (int i = 0; i < 4; i++) *(*end)++ = (uint8_t)(value >> 8 * i);
}

/* Patches the map so that nothing is visible. Returns the patch, which the map then borrows. */
static uint8_t *check_visibility(QuakeBsp *bsp, const QuakeBspInfo *info) {
    uint8_t row[1024];
    CHECK_OK(quake_bsp_visible_from(bsp, 1, row, sizeof row));
    CHECK(row[0] & 1);
    TOO_SMALL(quake_bsp_visible_from(bsp, 1, row, info->visibility_row_size - 1));
    MISSING(quake_bsp_visible_from(bsp, info->leaves, row, sizeof row));

    QuakeBytes leaves;
    MISSING(quake_bsp_lump(bsp, 15, &leaves));
    CHECK_OK(quake_bsp_lump(bsp, 10, &leaves));
    const size_t size = leaves.size;
    const char name[32] = "SAMPLE.BSP";
    const uint8_t nothing[2] = {0, 255};
    uint8_t *patch = (uint8_t *)malloc(size + 46), *end = patch;
    CHECK(patch);
    append(&end, name, sizeof name);
    append_u32(&end, size + 10);
    append_u32(&end, 2);
    append(&end, nothing, 2);
    append_u32(&end, size);
    memset((uint8_t *)memcpy(end, leaves.data, size) + 28 + 4, 0, 4); /* leaf 1's row starts at byte 0 */
    MISSING(quake_bsp_use_vis(bsp, patch, size + 46, "e1m1.bsp", NULL));
    NO_POINTER(quake_bsp_use_vis(bsp, patch, size + 46, NULL, NULL));
    CHECK_OK(quake_bsp_use_vis(bsp, patch, size + 46, "sample.bsp", NULL));
    CHECK_OK(quake_bsp_visible_from(bsp, 1, row, sizeof row));
    CHECK(row[0] == 0);
    return patch;
}

static void check_textures(const QuakeBsp *bsp, const QuakeBspInfo *info) {
    static uint8_t pixels[512 * 512];
    QuakeBspTexture texture;
    size_t skies = 0, missing = 0, warnings;
    for (uint32_t slot = 0; slot < info->textures; slot++) {
        if (quake_bsp_texture(bsp, slot, &texture) == QUAKE_ERROR_NOT_FOUND) {
            missing++;
            continue;
        }
        CHECK(texture.has_pixels && !texture.palette);
        CHECK((texture.kind == QUAKE_BSP_TEXTURE_SKY) == (memcmp(texture.name.data, "sky", 3) == 0));
        skies += texture.kind == QUAKE_BSP_TEXTURE_SKY;
        size_t size = (size_t)texture.width * texture.height / 4;
        CHECK_OK(quake_bsp_texture_pixels(bsp, slot, 1, pixels, size));
        TOO_SMALL(quake_bsp_texture_pixels(bsp, slot, 1, pixels, size - 1));
        MISSING(quake_bsp_texture_pixels(bsp, slot, 4, pixels, sizeof pixels));
    }
    QuakeError first;
    CHECK_OK(quake_bsp_warnings(bsp, &first, 1, &warnings));
    CHECK(skies == 1 && warnings == missing && (!missing || strstr(first.message, "missing")));
}

static void check_mesh(const QuakeBsp *bsp, const QuakeBspInfo *info, uint32_t sample_size) {
    QuakeMesh *mesh;
    QuakeMeshData data;
    QuakeBspLightmap lightmap;
    NO_POINTER(quake_mesh_new(NULL, &mesh, NULL));
    CHECK_OK(quake_mesh_new(bsp, &mesh, NULL));
    NO_POINTER(quake_mesh_data(mesh, NULL));
    CHECK_OK(quake_mesh_data(mesh, &data));
    CHECK(data.surface_count == info->faces && data.triangle_count == data.vertex_count - 2 * data.surface_count);
    CHECK(data.triangles[3 * data.triangle_count - 2] == data.vertex_count - 1);

    uint32_t face = 0;
    while (data.surfaces[face].style_count != 1 || data.surfaces[face].styles[0] != 0) CHECK(++face < info->faces);
    const uint32_t *tile = data.surfaces[face].tile;
    size_t texel = 3 * ((size_t)tile[1] * data.atlas_width + tile[0]), size = 3u * data.atlas_width * data.atlas_height;
    CHECK_OK(quake_bsp_lightmap(bsp, face, &lightmap));
    CHECK(lightmap.sample_size == sample_size && lightmap.width == tile[2] && lightmap.samples[0] == data.atlas[texel]);
    MISSING(quake_bsp_lightmap(bsp, info->faces, &lightmap));

    const float half = 0.5f;
    uint8_t *blended = (uint8_t *)malloc(size);
    TOO_SMALL(quake_mesh_blend_atlas(mesh, &half, 1, blended, size - 1));
    CHECK_OK(quake_mesh_blend_atlas(mesh, &half, 1, blended, size));
    CHECK(blended[texel] == (data.atlas[texel] + 1) / 2);
    free(blended);
    quake_mesh_free(mesh);
    quake_mesh_free(NULL);
}

/* Where the map's BSPX header starts. */
static size_t bspx_offset(const uint8_t *map, size_t size) {
    size_t offset = 0;
    while (memcmp(map + offset, "BSPX", 4) != 0) CHECK((offset += 4) + 4 <= size);
    return offset;
}

/* Appends a BSPX list of one brush to a copy of a map that has no BSPX lumps. */
static void check_brushes(const uint8_t *map, size_t size) {
    const char name[24] = "BRUSHLIST";
    const float box[6] = {0, 0, 0, 8, 16, 32}, side[4] = {0.6f, 0, 0.8f, 4};
    uint8_t *bytes = (uint8_t *)malloc(size + 100), *end = bytes;
    CHECK(bytes && size % 4 == 0);
    append(&end, map, size);
    append(&end, "BSPX\1\0\0", 8);
    append(&end, name, sizeof name);
    append_u32(&end, size + 40);
    append_u32(&end, 60);
    for (int i = 0; i < 4; i++) append_u32(&end, i != 1); /* version 1, model 0, one brush, one plane */
    append(&end, box, sizeof box);
    append(&end, "\xFE\xFF\1", 4);
    append(&end, side, sizeof side);

    QuakeBsp *bsp;
    QuakeBspxLump lump;
    QuakeBspBrushes *brushes;
    const QuakeBspBrush *brush;
    size_t count;
    CHECK_OK(quake_bsp_load(bytes, size + 100, &bsp, NULL));
    CHECK_OK(quake_bsp_bspx_lump(bsp, 0, &lump));
    CHECK(strcmp(lump.name, name) == 0 && lump.size == 60);
    MISSING(quake_bsp_bspx_lump(bsp, 1, &lump));
    CHECK_OK(quake_bsp_brushes_new(bsp, &brushes, NULL));
    quake_bsp_free(bsp);
    free(bytes);
    NO_POINTER(quake_bsp_brushes_get(NULL, &brush, &count));
    CHECK_OK(quake_bsp_brushes_get(brushes, &brush, &count));
    CHECK(count == 1 && brush->contents == -2 && brush->maxs[2] == 32);
    CHECK(brush->plane_count == 1 && brush->planes[0][3] == 4);
    quake_bsp_brushes_free(brushes);
}

static void check_entities(void) {
    const uint8_t source[] = "{}\r\n{ \"message\" \"a\\nb\" \"origin\" \"1 2.5\" angle 90 }";
    QuakeEntities *entities;
    QuakeEntityField field;
    QuakeError error;
    size_t count;
    CHECK(quake_entities_load(source, sizeof source - 2, &entities, &count, &error) == QUAKE_ERROR_FORMAT);
    CHECK(strstr(error.message, "line 2"));
    CHECK_OK(quake_entities_load(source, sizeof source, &entities, &count, NULL));
    CHECK(count == 2);
    CHECK_OK(quake_entities_field(entities, 1, 1, &field));
    CHECK(field.key.size == 6 && field.value.size == 5 && memcmp(field.value.data, "1 2.5", 5) == 0);
    MISSING(quake_entities_field(entities, 1, 3, &field));

    char text[4];
    float vector[3];
    int32_t integer;
    CHECK_OK(quake_entities_text(entities, 1, "message", text, 4));
    CHECK(strcmp(text, "a\nb") == 0);
    TOO_SMALL(quake_entities_text(entities, 1, "message", text, 3));
    CHECK(quake_entities_vector(entities, 1, "origin", vector) == QUAKE_OK && vector[1] == 2.5f && vector[2] == 0);
    CHECK(quake_entities_angles(entities, 1, vector) == QUAKE_OK && vector[1] == 90);
    CHECK(quake_entities_number(entities, 1, "angle", vector) == QUAKE_OK && vector[0] == 90);
    CHECK(quake_entities_integer(entities, 1, "angle", &integer) == QUAKE_OK && integer == 90);
    MISSING(quake_entities_number(entities, 0, "angle", vector));
    MISSING(quake_entities_number(entities, 2, "angle", vector));
    NO_POINTER(quake_entities_number(entities, 1, NULL, vector));
    quake_entities_free(entities);
    quake_entities_free(NULL);
}

static void check_palette(const char *game) {
    size_t size;
    uint8_t rgb[768], fullbright[256], *bytes = read_file(game, "gfx/palette.lmp", &size);
    CHECK(quake_palette_read(bytes, 767, rgb, NULL) == QUAKE_ERROR_FORMAT);
    NO_POINTER(quake_palette_read(bytes, size, NULL, NULL));
    CHECK(quake_palette_read(bytes, size, rgb, NULL) == QUAKE_OK && memcmp(rgb, bytes, sizeof rgb) == 0);
    CHECK(quake_colormap_read(bytes, size, fullbright, NULL) == QUAKE_ERROR_FORMAT);
    free(bytes);
    bytes = read_file(game, "gfx/colormap.lmp", &size);
    CHECK(quake_colormap_read(bytes, size, fullbright, NULL) == QUAKE_OK && !fullbright[10] && fullbright[240]);
    free(bytes);
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    check_layouts();
    check_entities();
    check_palette(argv[1]);

    size_t size, lit_size;
    uint8_t *bytes = read_file(argv[1], "maps/sample.bsp", &size);
    uint8_t *lit = read_file(argv[1], "maps/sample.lit", &lit_size);
    QuakeBsp *bsp = NULL;
    QuakeBspInfo info;
    QuakeError error;
    CHECK(quake_bsp_load(bytes, size / 2, &bsp, &error) == QUAKE_ERROR_FORMAT && strstr(error.message, "cut short"));
    CHECK(quake_bsp_load(NULL, size, &bsp, NULL) == QUAKE_ERROR_POINTER && !bsp);
    CHECK_OK(quake_bsp_load(bytes, size, &bsp, NULL));
    NO_POINTER(quake_bsp_info(NULL, &info));
    CHECK(quake_bsp_info(bsp, &info) == QUAKE_OK && info.format == QUAKE_BSP_FORMAT_29 && !info.hexen2);

    check_face(bsp);
    check_trees(bsp, &info);
    check_textures(bsp, &info);
    check_brushes(bytes, bspx_offset(bytes, size));
    CHECK(quake_bsp_use_lit(bsp, lit, lit_size - 3, &error) == QUAKE_ERROR_FORMAT && strstr(error.message, "out of date"));
    check_mesh(bsp, &info, 1);
    CHECK_OK(quake_bsp_use_lit(bsp, lit, lit_size, NULL));
    check_mesh(bsp, &info, 3);
    uint8_t *patch = check_visibility(bsp, &info);

    quake_bsp_free(bsp);
    quake_bsp_free(NULL);
    free(patch);
    free(lit);
    free(bytes);
    return 0;
}
