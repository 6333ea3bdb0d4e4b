/* Archives, models, sprites, pictures, demos and Doom's WADs through the C ABI. */
#include <stddef.h>
#include <string.h>

#include "check.h"

#define IS(bytes, text) ((bytes).size == sizeof(text) - 1 && memcmp((bytes).data, text, (bytes).size) == 0)

/* A file being laid out. */
typedef struct {
    uint8_t bytes[1024];
    uint32_t size;
} File;

static void put(File *file, const void *bytes, size_t size) {
    CHECK(file->size + size <= sizeof file->bytes);
    memcpy(file->bytes + file->size, bytes, size);
    file->size += (uint32_t)size;
}

static void put_number(File *file, uint32_t number) {
    const uint8_t bytes[] = {(uint8_t)number, (uint8_t)(number >> 8), (uint8_t)(number >> 16), (uint8_t)(number >> 24)};
    put(file, bytes, sizeof bytes);
}

static void put_name(File *file, const char *name, size_t size) {
    char field[56] = {0};
    memcpy(field, name, strlen(name));
    put(file, field, size);
}

static File header(const char *magic, uint32_t first, uint32_t second) {
    File file = {{0}, 0};
    put(&file, magic, 4);
    put_number(&file, first);
    put_number(&file, second);
    return file;
}

static void layouts(void) {
    const size_t bytes = sizeof(QuakeBytes);
    CHECK(bytes == 2 * sizeof(void *) && sizeof(QuakePicture) == bytes + 8 && sizeof(QuakePakEntry) == bytes + 8);
    CHECK(sizeof(QuakeMdlInfo) == 68 && sizeof(QuakeMdlTriangle) == 40 && sizeof(QuakeMdlPose) == 2 * bytes + 56);
    CHECK(sizeof(QuakeMdlSkin) == bytes + 16 && sizeof(QuakeSprPicture) == bytes + 24);
    CHECK(offsetof(QuakeSprInfo, frame_count) == bytes + 32 && offsetof(QuakeWadLump, lump_type) == 2 * bytes);
    CHECK(sizeof(QuakeDemoEntity) == 32 && sizeof(QuakeDemoClient) == 36);
    CHECK(offsetof(QuakeDemoMessage, client) == bytes + 100 && offsetof(QuakeDoomMap, is_hexen) == 10 * bytes);
    CHECK(sizeof(QuakeDoomLump) == 2 * bytes + 24 && sizeof(QuakeDoomTexture) == bytes + 8);
}

static void paks(void) {
    File file = header("PACK", 15, 64);
    put(&file, "abc", 3);
    put_name(&file, "Maps\\A.ENT", 56);
    put_number(&file, 12);
    put_number(&file, 3);

    QuakePak *both[2];
    QuakePakRange range;
    QuakeError error;
    CHECK(quake_pak_load(file.bytes, file.size - 1, &both[0], &error) == QUAKE_ERROR_FORMAT);
    CHECK(strstr(error.message, "PAK directory"));
    CHECK(quake_pak_load(NULL, file.size, &both[0], NULL) == QUAKE_ERROR_POINTER);
    CHECK(quake_pak_locate(file.bytes, 11, file.size, &range, NULL) == QUAKE_ERROR_FORMAT);
    CHECK_OK(quake_pak_load(file.bytes, file.size, &both[0], NULL));
    CHECK_OK(quake_pak_locate(file.bytes, QUAKE_PAK_HEADER_SIZE, file.size, &range, NULL));
    CHECK_OK(quake_pak_load_directory(file.bytes + range.offset, range.size, file.size, &both[1], NULL));
    memset(file.bytes, 0, file.size);
    for (int which = 0; which < 2; which++) {
        QuakePakEntry entry;
        uint32_t count;
        CHECK(quake_pak_count(both[which], &count) == QUAKE_OK && count == 1);
        CHECK(quake_pak_entry(both[which], 0, &entry) == QUAKE_OK && IS(entry.name, "Maps\\A.ENT"));
        CHECK_OK(quake_pak_find(both[which], "maps/a.ent", &entry));
        CHECK(entry.range.offset == 12 && entry.range.size == 3);
        CHECK(quake_pak_entry(both[which], 1, &entry) == QUAKE_ERROR_NOT_FOUND);
        CHECK(quake_pak_find(both[which], NULL, &entry) == QUAKE_ERROR_POINTER);
        quake_pak_free(both[which]);
    }
    quake_pak_free(NULL);
}

static void pictures(const char *game) {
    File file = header("WAD2", 1, 22);
    put(&file, "\2\0\0\0\1\0\0\0xy", 10);
    put(&file, "\14\0\0\0\12\0\0\0\12\0\0\0B\0\0\0", 16);
    put_name(&file, "DISC", 16);

    QuakeWad *wad;
    QuakeWadInfo info;
    QuakeWadLump lump;
    QuakePicture picture;
    uint32_t index;
    CHECK(quake_wad_load(file.bytes, 20, &wad, NULL) == QUAKE_ERROR_FORMAT);
    CHECK_OK(quake_wad_load(file.bytes, file.size, &wad, NULL));
    CHECK(quake_wad_info(wad, &info) == QUAKE_OK && info.version == 2 && info.lump_count == 1);
    CHECK_OK(quake_wad_find(wad, "disc", &index));
    CHECK(quake_wad_lump(wad, index, &lump, NULL) == QUAKE_OK && IS(lump.name, "DISC") && lump.lump_type == 0x42);
    CHECK_OK(quake_wad_picture(wad, index, 0, &picture, NULL));
    CHECK(picture.width == 2 && picture.height == 1 && picture.pixels[1] == 'y' && !picture.palette);
    CHECK(quake_wad_picture(wad, index, 1, &picture, NULL) == QUAKE_ERROR_NOT_FOUND);
    CHECK(quake_wad_info(NULL, &info) == QUAKE_ERROR_POINTER);
    quake_wad_free(wad);

    CHECK(quake_lmp_read("disc.lmp", lump.bytes.data, lump.bytes.size, &picture, NULL) == QUAKE_OK);
    CHECK(picture.pixels == lump.bytes.data + 8);
    CHECK(quake_lmp_read("disc.lmp", lump.bytes.data, 9, &picture, NULL) == QUAKE_ERROR_FORMAT);

    size_t size;
    QuakeTga *tga;
    uint8_t *bytes = read_file(game, "gfx/env/duskup.tga", &size);
    CHECK(quake_tga_load(bytes, size / 2, &tga, NULL) == QUAKE_ERROR_FORMAT);
    CHECK_OK(quake_tga_load(bytes, size, &tga, NULL));
    CHECK_OK(quake_tga_picture(tga, &picture));
    CHECK(picture.width == bytes[12] + 256u * bytes[13] && picture.pixels[4 * picture.width * picture.height - 1] == 255);
    quake_tga_free(tga);
    free(bytes);
}

static void models(const char *game) {
    size_t size;
    uint8_t *bytes = read_file(game, "progs/flame.mdl", &size);
    QuakeMdl *mdl;
    QuakeMdlInfo info;
    QuakeMdlSkin skin;
    QuakeMdlTriangle triangle;
    QuakeMdlPose pose;
    CHECK(quake_mdl_load(bytes, size - 1, &mdl, NULL) == QUAKE_ERROR_FORMAT);
    CHECK(quake_mdl_load(bytes, size, NULL, NULL) == QUAKE_ERROR_POINTER);
    CHECK_OK(quake_mdl_load(bytes, size, &mdl, NULL));
    CHECK(quake_mdl_info(mdl, &info) == QUAKE_OK && info.vertex_count == bytes[60] + 256u * bytes[61]);
    CHECK(quake_mdl_skin(mdl, 0, 0, &skin) == QUAKE_OK && skin.picture.width == bytes[52] + 256u * bytes[53]);
    CHECK_OK(quake_mdl_triangle(mdl, info.triangle_count - 1, &triangle));
    CHECK(triangle.vertices[2] < info.vertex_count);
    CHECK(quake_mdl_triangle(mdl, info.triangle_count, &triangle) == QUAKE_ERROR_NOT_FOUND);
    CHECK_OK(quake_mdl_pose(mdl, 0, 0, &pose));
    CHECK(pose.vertices.size == 4 * info.vertex_count && pose.member.count > 1 && pose.member.end > 0);
    CHECK(quake_mdl_pose(mdl, 0, pose.member.count, &pose) == QUAKE_ERROR_NOT_FOUND);
    CHECK(quake_mdl_normal(5)[2] == 1 && quake_mdl_normal(255)[2] == 1);
    quake_mdl_free(mdl);

    QuakeSpr *spr;
    QuakeSprInfo sprite;
    QuakeSprPicture picture;
    CHECK(quake_spr_load(bytes, size, &spr, NULL) == QUAKE_ERROR_FORMAT);
    free(bytes);
    bytes = read_file(game, "progs/s_light.spr", &size);
    CHECK_OK(quake_spr_load(bytes, size, &spr, NULL));
    CHECK(quake_spr_info(spr, &sprite) == QUAKE_OK && sprite.version == 1 && sprite.orientation == bytes[8]);
    CHECK(quake_spr_picture(spr, 0, 0, &picture) == QUAKE_OK && picture.pixels.size == picture.width * picture.height);
    CHECK(quake_spr_picture(spr, sprite.frame_count, 0, &picture) == QUAKE_ERROR_NOT_FOUND);
    quake_spr_free(spr);
    free(bytes);
}

static void demos(void) {
    static const char messages[] = "\13\17\0\0\0\1\0Title\0maps/a.bsp\0\0ding.wav\0\0" /* The level. */
                                   "\26\7\0\1\0\0\0\10\0\0\20\0\0\30\0\0"              /* Entity 7 at 1 2 3. */
                                   "\202\7\120\0"                                      /* It moves to x = 10. */
                                   "\143";                                             /* No such message. */
    File file = {"-1\n", 3};
    put_number(&file, sizeof messages - 1);
    put_name(&file, "", 12);
    put(&file, messages, sizeof messages - 1);

    QuakeDemo *demo;
    QuakeDemoMessage message;
    QuakeBytes name;
    QuakeError error;
    int32_t track;
    CHECK(quake_demo_load(file.bytes, 2, &demo, NULL) == QUAKE_ERROR_FORMAT);
    CHECK_OK(quake_demo_load(file.bytes, file.size, &demo, NULL));
    CHECK(quake_demo_track(demo, &track) == QUAKE_OK && track == -1);
    CHECK(quake_demo_next(demo, NULL, NULL) == QUAKE_ERROR_POINTER);
    CHECK_OK(quake_demo_next(demo, &message, NULL));
    CHECK(message.kind == QUAKE_DEMO_SERVER_INFO && message.values[0] == 15 && IS(message.text, "Title"));
    CHECK(quake_demo_model(demo, 1, &name) == QUAKE_OK && IS(name, "maps/a.bsp"));
    CHECK(quake_demo_sound(demo, 1, &name) == QUAKE_OK && IS(name, "ding.wav"));
    CHECK(quake_demo_sound(demo, 0, &name) == QUAKE_ERROR_NOT_FOUND);
    CHECK(quake_demo_next(demo, &message, NULL) == QUAKE_OK && message.kind == QUAKE_DEMO_SPAWN_BASELINE);
    CHECK(quake_demo_next(demo, &message, NULL) == QUAKE_OK && message.kind == QUAKE_DEMO_UPDATE);
    CHECK(message.entity == 7 && message.state.model == 1);
    CHECK(message.state.origin[0] == 10 && message.state.origin[2] == 3);
    CHECK(quake_demo_next(demo, &message, &error) == QUAKE_ERROR_FORMAT && strstr(error.message, "type 99"));
    CHECK(quake_demo_next(demo, &message, NULL) == QUAKE_ERROR_NOT_FOUND);
    quake_demo_free(demo);
}

static File doom_wad(void) {
#define LUMP(name, bytes) {name, bytes, sizeof bytes - 1}
    static const struct {
        const char *name, *bytes;
        uint32_t size;
    } lumps[] = {
        LUMP("DOT", "\1\0\2\0\3\0\4\0\14\0\0\0\1\1\0\11\0\377"),
        LUMP("PNAMES", "\1\0\0\0DOT\0\0\0\0\0"),
        LUMP("TEXTURE1", "\1\0\0\0\10\0\0\0WALL\0\0\0\0\0\0\0\0\2\0\1\0\0\0\0\0\1\0\0\0\377\377\0\0\0\0\0\0"),
        LUMP("E1M1", ""), LUMP("THINGS", "ten bytes."), LUMP("LINEDEFS", ""),
        LUMP("SIDEDEFS", ""), LUMP("VERTEXES", ""), LUMP("SECTORS", ""),
    };
    const uint32_t count = sizeof lumps / sizeof *lumps;
    File file = header("PWAD", count, 12);
    for (uint32_t index = 0, offset = 12 + 16 * count; index < count; offset += lumps[index++].size) {
        put_number(&file, offset);
        put_number(&file, lumps[index].size);
        put_name(&file, lumps[index].name, 8);
    }
    for (uint32_t index = 0; index < count; index++) put(&file, lumps[index].bytes, lumps[index].size);
    return file;
}

static void doom(void) {
    const File file = doom_wad();
    QuakeDoom *wad;
    QuakeDoomInfo info;
    QuakeDoomLump lump;
    QuakeDoomMap map;
    uint16_t pixels[2];
    uint32_t index;
    CHECK(quake_doom_load(file.bytes, 12, &wad, NULL) == QUAKE_ERROR_FORMAT);
    CHECK_OK(quake_doom_load(file.bytes, file.size, &wad, NULL));
    CHECK(quake_doom_info(wad, &info) == QUAKE_OK && !info.is_game && info.lump_count == 9);
    CHECK_OK(quake_doom_lump(wad, 0, &lump, NULL));
    CHECK(lump.kind == QUAKE_DOOM_PATCH && lump.size[1] == 2 && lump.offset[0] == 3);
    CHECK(quake_doom_patch(wad, 0, pixels, 1, NULL) == QUAKE_ERROR_BUFFER);
    CHECK(quake_doom_patch(wad, 0, pixels, 2, NULL) == QUAKE_OK && pixels[0] == QUAKE_DOOM_HOLE && pixels[1] == 9);
    CHECK_OK(quake_doom_find(wad, "e1m1", &index));
    CHECK(quake_doom_map(wad, index, &map, NULL) == QUAKE_OK && IS(map.things, "ten bytes.") && !map.nodes.data);
    CHECK(quake_doom_map(wad, 0, &map, NULL) == QUAKE_ERROR_NOT_FOUND);

    QuakeDoomTextures *textures;
    QuakeDoomTexture texture;
    CHECK_OK(quake_doom_textures_new(wad, NULL, &textures, NULL));
    quake_doom_free(wad);
    CHECK(quake_doom_textures_get(textures, 0, &texture) == QUAKE_OK && IS(texture.name, "WALL"));
    CHECK(quake_doom_textures_get(textures, 1, &texture) == QUAKE_ERROR_NOT_FOUND);
    CHECK(quake_doom_textures_compose(textures, 0, NULL, 2, NULL) == QUAKE_ERROR_POINTER);
    CHECK_OK(quake_doom_textures_compose(textures, 0, pixels, 2, NULL));
    CHECK(pixels[0] == 9 && pixels[1] == QUAKE_DOOM_HOLE);
    quake_doom_textures_free(textures);
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    layouts();
    paks();
    pictures(argv[1]);
    models(argv[1]);
    demos();
    doom();
    return EXIT_SUCCESS;
}
