/* Quake II's part of quake.h. */
#include <string.h>

#include "check.h"

#define MASK_PLAYER 0x2010003u

/* The game's own structs, whose layouts ours promise to have. */
typedef struct {
    float normal[3], dist;
    unsigned char type, signbits, pad[2];
} GamePlane;
typedef struct {
    char name[16];
    int flags, value;
} GameSurface;
typedef struct {
    int allsolid, startsolid;
    float fraction, endpos[3];
    GamePlane plane;
    GameSurface *surface;
    int contents;
    void *ent;
} GameTrace;
typedef struct {
    int type;
    short origin[3], velocity[3];
    unsigned char flags, time;
    short gravity, delta[3];
} GameState;
typedef struct {
    unsigned char msec, buttons;
    short angles[3], forward, side, up;
    unsigned char impulse, light;
} GameCommand;

static void check_layouts(void) {
    CHECK(sizeof(QuakeQ2Trace) == sizeof(GameTrace) && sizeof(QuakeQ2Surface) == sizeof(GameSurface));
    CHECK(offsetof(QuakeQ2Trace, plane.sign_bits) == offsetof(GameTrace, plane.signbits));
    CHECK(offsetof(QuakeQ2Trace, surface) == offsetof(GameTrace, surface));
    CHECK(offsetof(QuakeQ2Trace, entity) == offsetof(GameTrace, ent));
    CHECK(sizeof(QuakeQ2Player) == sizeof(GameState) && offsetof(QuakeQ2Player, timer) == offsetof(GameState, time));
    CHECK(offsetof(QuakeQ2Player, delta_angles) == offsetof(GameState, delta));
    CHECK(sizeof(QuakeQ2Command) == sizeof(GameCommand) && offsetof(QuakeQ2Command, up) == offsetof(GameCommand, up));
    CHECK(sizeof(QuakeQ2Model) == 40 && sizeof(QuakeQ2Sweep) == 52 && sizeof(QuakeQ2TexInfo) == 80);
    CHECK(quake_q2_scene_default().size == sizeof(QuakeQ2Scene) && quake_q2_host_default().size == sizeof(QuakeQ2Host));
}

static void check_file(const uint8_t *bytes, size_t size) {
    QuakeQ2Bsp *bsp = NULL;
    QuakeError error;
    CHECK(quake_q2_bsp_load(bytes, 200, &bsp, &error) == QUAKE_ERROR_FORMAT && !bsp &&
          strstr(error.message, "cut short"));
    CHECK_OK(quake_q2_bsp_load(bytes, size, &bsp, NULL));

    uint32_t number = 0;
    size_t count = 1;
    QuakeQ2BspInfo info;
    QuakeBspxLump lump;
    CHECK_OK(quake_q2_bsp_checksum((const uint8_t *)"abc", 3, &number));
    CHECK(number == (0x7a0148a4u ^ 0x52d821afu ^ 0xe80ac15fu ^ 0x9d72a67au));
    CHECK(quake_q2_bsp_info(NULL, &info) == QUAKE_ERROR_POINTER);
    CHECK_OK(quake_q2_bsp_info(bsp, &info));
    CHECK(info.models == 2 && info.brushes == 9 && !info.extended && info.entity_text.data[0] == '{');
    CHECK(quake_q2_bsp_warnings(bsp, NULL, 0, &count) == QUAKE_OK && count == 0);
    CHECK(quake_q2_bsp_bspx_lump(bsp, 0, &lump) == QUAKE_ERROR_NOT_FOUND);

    QuakeQ2BspModel model;
    QuakeQ2BspNode node;
    QuakeQ2BspLeaf leaf;
    QuakeQ2Brush brush;
    QuakeQ2BrushSide side;
    QuakeQ2TexInfo texinfo;
    QuakeBspLightmap lightmap;
    CHECK(quake_q2_bsp_model(bsp, 1, &model) == QUAKE_OK && model.faces.count == 6 && model.model.maxs[2] == 97);
    CHECK(quake_q2_bsp_node(bsp, 0, &node) == QUAKE_OK && node.plane.normal[0] == 1 && node.children[0] == 1);
    CHECK(quake_q2_bsp_node(bsp, info.nodes, &node) == QUAKE_ERROR_NOT_FOUND);
    CHECK(quake_q2_bsp_leaf(bsp, 0, &leaf) == QUAKE_OK && leaf.leaf.contents == 1 && leaf.leaf.cluster == -1);
    CHECK(quake_q2_bsp_leaf_face(bsp, 0, &number) == QUAKE_ERROR_NOT_FOUND);
    CHECK(quake_q2_bsp_leaf_brush(bsp, 0, &number) == QUAKE_OK && number < info.brushes);
    CHECK(quake_q2_bsp_brush(bsp, 1, &brush) == QUAKE_OK && brush.sides.count == 6 && brush.contents == 1);
    CHECK(quake_q2_bsp_brush_side(bsp, brush.sides.first + 1, &side) == QUAKE_OK && side.plane.dist == 512);
    CHECK(quake_q2_bsp_texinfo(bsp, (uint32_t)side.texinfo, &texinfo) == QUAKE_OK && !strcmp(texinfo.name, "yard/ice"));
    CHECK(quake_q2_bsp_lightmap(bsp, 0, &lightmap) == QUAKE_OK && lightmap.sample_size == 3 && lightmap.height == 65);

    const uint32_t texture_size[2] = {64, 64};
    QuakeMesh *mesh;
    QuakeMeshData data;
    CHECK(quake_q2_bsp_mesh(bsp, NULL, 1, &mesh, NULL) == QUAKE_ERROR_POINTER);
    CHECK_OK(quake_q2_bsp_mesh(bsp, texture_size, 1, &mesh, NULL));
    CHECK(quake_mesh_data(mesh, &data) == QUAKE_OK && data.surface_count == info.faces &&
          data.vertices[0].texture[0] == -8);
    quake_mesh_free(mesh);
    quake_q2_bsp_free(bsp);
    quake_q2_bsp_free(NULL);
}

/* The yard, with a leaf face and a BSPX lump after its end. */
static void check_extended_file(const uint8_t *bytes, size_t size) {
    enum { LEAF_FACES_ENTRY = 8 + 9 * 8 };
    const uint32_t end = (uint32_t)(size + 3) / 4 * 4, leaf_faces[2] = {end, 4};
    const struct {
        uint16_t faces[2];
        char magic[4];
        uint32_t count;
        char name[24];
        uint32_t offset, size;
    } tail = {{3, 0}, {'B', 'S', 'P', 'X'}, 1, "NOTE", end, 4};
    uint8_t *longer = calloc(end + sizeof tail, 1);
    CHECK(longer);
    memcpy(longer, bytes, size);
    memcpy(longer + end, &tail, sizeof tail);
    memcpy(longer + LEAF_FACES_ENTRY, leaf_faces, sizeof leaf_faces);

    QuakeQ2Bsp *bsp;
    QuakeBspxLump lump;
    QuakeError warning;
    uint32_t face;
    size_t count;
    CHECK_OK(quake_q2_bsp_load(longer, end + sizeof tail, &bsp, NULL));
    CHECK(quake_q2_bsp_leaf_face(bsp, 0, &face) == QUAKE_OK && face == 3);
    CHECK(quake_q2_bsp_bspx_lump(bsp, 0, &lump) == QUAKE_OK && lump.bytes == longer + end);
    CHECK(quake_q2_bsp_warnings(bsp, &warning, 1, &count) == QUAKE_OK && count == 0);
    quake_q2_bsp_free(bsp);
    free(longer);
}

static void check_places(const QuakeQ2Map *map) {
    const float east[3] = {8, 8, 208}, west[3] = {-8, -8, 200}, pool[3] = {200, -300, 50};
    uint32_t value, leaves[4];
    uint8_t set;
    QuakeQ2MapInfo info;
    QuakeQ2Model model;
    QuakeQ2Leaf leaf;
    QuakeQ2BoxLeaves met;
    CHECK(quake_q2_map_info(map, &info) == QUAKE_OK && info.cluster_count == 2 && info.area_count == 3);
    CHECK(quake_q2_map_model(map, 0, &model) == QUAKE_OK && model.mins[0] == -513);
    CHECK(quake_q2_map_model(map, info.model_count, &model) == QUAKE_ERROR_NOT_FOUND);
    CHECK(quake_q2_map_contents(map, pool, &value) == QUAKE_OK && value == 32);
    CHECK(quake_q2_map_contents(map, NULL, &value) == QUAKE_ERROR_POINTER);
    CHECK_OK(quake_q2_map_leaf_at(map, east, &value));
    CHECK(quake_q2_map_leaf(map, value, &leaf) == QUAKE_OK && leaf.cluster == 0 && leaf.area == 1);
    CHECK_OK(quake_q2_map_leaves_in_box(map, model.head, west, east, leaves, 4, &met));
    CHECK(met.count == 2 && met.top == 0 && leaves[0] == value);
    CHECK(quake_q2_map_cluster_set(map, 1, QUAKE_Q2_PVS, &set, 0) == QUAKE_ERROR_BUFFER);
    CHECK(quake_q2_map_cluster_set(map, 2, QUAKE_Q2_PHS, &set, 1) == QUAKE_ERROR_NOT_FOUND);
    CHECK(quake_q2_map_cluster_set(map, 1, QUAKE_Q2_PVS, &set, 1) == QUAKE_OK && set == 2);
    CHECK(quake_q2_map_any_leaf_in_set(map, model.head, &set, 1, &value) == QUAKE_OK && value);

    QuakeQ2Portals *portals;
    CHECK_OK(quake_q2_portals_new(map, &portals));
    CHECK(quake_q2_portals_connected(portals, 1, 2, &value) == QUAKE_OK && !value);
    CHECK(quake_q2_portals_set_open(NULL, 1, 1) == QUAKE_ERROR_POINTER);
    CHECK_OK(quake_q2_portals_set_open(portals, 1, 1));
    CHECK(quake_q2_portals_is_open(portals, 1, &value) == QUAKE_OK && value);
    CHECK(quake_q2_portals_area_bits(portals, 1, &set, 0) == QUAKE_ERROR_BUFFER);
    CHECK(quake_q2_portals_area_bits(portals, 1, &set, 1) == QUAKE_OK && set == 6);
    quake_q2_portals_free(portals);
}

static void check_traces(const QuakeQ2Scene *scene) {
    const QuakeQ2Sweep sweep = {{48, 0, 40}, {304, 0, 40}, {-16, -16, -24}, {16, 16, 32}, MASK_PLAYER};
    QuakeQ2Trace trace;
    uint32_t contents;
    CHECK(quake_q2_map_trace(scene->map, NULL, &trace) == QUAKE_ERROR_POINTER);
    CHECK_OK(quake_q2_map_trace(scene->map, &sweep, &trace));
    CHECK(trace.end[0] == 239.96875f && !strcmp(trace.surface->name, "yard/wall_with_") && !trace.entity);
    CHECK_OK(quake_q2_map_trace_many(scene->map, NULL, 0, NULL));
    CHECK(quake_q2_map_trace_many(scene->map, &sweep, 1, &trace) == QUAKE_OK && trace.plane.dist == -256);
    CHECK(quake_q2_map_trace_body(scene->map, scene->bodies, &sweep, &trace) == QUAKE_OK && trace.end[0] == 167.96875f);
    CHECK(quake_q2_map_body_contents(scene->map, scene->bodies, scene->bodies->origin, &contents) == QUAKE_OK &&
          contents == 1u << 25);
    CHECK(quake_q2_scene_trace(scene, &sweep, &trace) == QUAKE_OK && trace.entity == scene->bodies->entity);
    CHECK(quake_q2_scene_contents(scene, sweep.start, &contents) == QUAKE_OK && contents == 0);

    QuakeQ2Scene wrong = *scene;
    wrong.size--;
    CHECK(quake_q2_scene_trace(&wrong, &sweep, &trace) == QUAKE_ERROR_ARGUMENT);
}

static void host_trace(void *scene, const float *start, const float *mins, const float *maxs, const float *end,
                       QuakeQ2Trace *trace) {
    QuakeQ2Sweep sweep = {.mask = MASK_PLAYER};
    memcpy(sweep.start, start, sizeof sweep.start);
    memcpy(sweep.end, end, sizeof sweep.end);
    memcpy(sweep.mins, mins, sizeof sweep.mins);
    memcpy(sweep.maxs, maxs, sizeof sweep.maxs);
    CHECK_OK(quake_q2_scene_trace(scene, &sweep, trace));
}

static uint32_t host_contents(void *scene, const float *point) {
    uint32_t contents;
    CHECK_OK(quake_q2_scene_contents(scene, point, &contents));
    return contents;
}

static void check_movement(QuakeQ2Scene *scene) {
    const QuakeQ2Command run = {.msec = 20, .forward = 400};
    QuakeQ2Player ours = {.origin = {-800, 0, 400}, .gravity = 800, .flags = 64}, hosted = ours;
    QuakeQ2MoveReport report, hosted_report;
    QuakeQ2Host host = quake_q2_host_default();
    CHECK(quake_q2_player_move_hosted(&hosted, &run, 0, &host, &report) == QUAKE_ERROR_POINTER);
    host.context = scene;
    host.trace = host_trace;
    host.contents = host_contents;
    for (int tick = 0; tick < 100; tick++) {
        CHECK_OK(quake_q2_player_move(&ours, &run, QUAKE_Q2_MOVE_AIR_ACCELERATE, scene, MASK_PLAYER, &report));
        CHECK_OK(quake_q2_player_move_hosted(&hosted, &run, QUAKE_Q2_MOVE_AIR_ACCELERATE, &host, &hosted_report));
        CHECK(!memcmp(ours.origin, hosted.origin, sizeof ours.origin) &&
              report.touch_count == hosted_report.touch_count);
    }
    CHECK(ours.origin[0] == 168 * 8 - 1 && ours.flags == (64 | 4) && report.view_height == 22);
    CHECK(report.ground == scene->world_entity && report.touches[1] == scene->bodies->entity);
    CHECK(quake_q2_player_move(&ours, &run, 4, scene, MASK_PLAYER, &report) == QUAKE_ERROR_ARGUMENT);
    ours.mode = 5;
    CHECK(quake_q2_player_move(&ours, &run, 0, scene, MASK_PLAYER, &report) == QUAKE_ERROR_ARGUMENT);
}

static void put_words(uint8_t *bytes, const uint32_t *words, size_t size) {
    for (size_t index = 0; index < size; index++) bytes[index] = (uint8_t)(words[index / 4] >> index % 4 * 8);
}

static void check_models(void) {
    /* The header, a skin, a texel, a triangle, and a frame of one vertex at a scale of 2. */
    const uint32_t two = 0x40000000, words[48] = {0x32504449,
                                                  8,
                                                  4,
                                                  4,
                                                  44,
                                                  1,
                                                  1,
                                                  1,
                                                  1,
                                                  0,
                                                  1,
                                                  68,
                                                  132,
                                                  136,
                                                  148,
                                                  0,
                                                  192,
                                                  's',
                                                  [37] = two,
                                                  two,
                                                  two,
                                                  [43] = 'f',
                                                  [47] = 0x05030201};
    uint8_t file[sizeof words];
    put_words(file, words, sizeof file);
    QuakeQ2Md2 *md2;
    QuakeQ2Md2Info info;
    QuakeQ2Md2Frame frame;
    QuakeBytes path;
    size_t warnings;
    float corner[6];
    CHECK(quake_q2_md2_load(file, 100, &md2, NULL) == QUAKE_ERROR_FORMAT);
    CHECK_OK(quake_q2_md2_load(file, sizeof file, &md2, NULL));
    CHECK(quake_q2_md2_info(md2, &info) == QUAKE_OK && info.corner_count == 1 && info.corner_tex_coords[0] == 0.125f);
    QuakeError warning;
    CHECK(quake_q2_md2_warnings(md2, &warning, 1, &warnings) == QUAKE_OK && warnings == 0);
    CHECK(quake_q2_md2_skin(md2, 0, &path) == QUAKE_OK && path.size == 1 && path.data[0] == 's');
    CHECK(quake_q2_md2_frame(md2, 0, &frame) == QUAKE_OK && frame.name.data[0] == 'f' && frame.vertices[3] == 5);
    CHECK(quake_q2_md2_pose(md2, 0, corner, 0) == QUAKE_ERROR_BUFFER);
    CHECK(quake_q2_md2_pose(md2, 0, corner, 1) == QUAKE_OK && corner[2] == 6 && corner[5] == 1);
    quake_q2_md2_free(md2);

    const uint32_t sprite[23] = {0x32534449, 2, 1, 32, 16, 8, 4, 'p'};
    put_words(file, sprite, sizeof sprite);
    QuakeQ2Sp2 *sp2;
    QuakeQ2Sp2Frame picture;
    uint32_t frames;
    CHECK_OK(quake_q2_sp2_load(file, sizeof sprite, &sp2, NULL));
    CHECK(quake_q2_sp2_frame_count(sp2, &frames) == QUAKE_OK && frames == 1);
    CHECK(quake_q2_sp2_frame(sp2, 0, &picture) == QUAKE_OK && picture.origin[1] == 4 && picture.picture.size == 1);
    CHECK(quake_q2_sp2_frame(sp2, 1, &picture) == QUAKE_ERROR_NOT_FOUND);
    quake_q2_sp2_free(sp2);
}

static void check_pictures(void) {
    const uint8_t texture[101] = {'w', [32] = 1, [36] = 1, [40] = 100, [96] = 50, [100] = 7};
    QuakeQ2Wal wal;
    CHECK(quake_q2_wal_read(texture, 100, &wal, NULL) == QUAKE_ERROR_FORMAT);
    CHECK(quake_q2_wal_read(texture, sizeof texture, &wal, NULL) == QUAKE_OK && wal.mips[0].data[0] == 7 &&
          wal.value == 50);

    const uint8_t picture[130 + 768] = {10, 5, 1, 8, [8] = 1, [65] = 1, 2, [128] = 0xC2, 9, 33};
    QuakeQ2Pcx *pcx;
    QuakeQ2PcxInfo decoded;
    CHECK_OK(quake_q2_pcx_load(picture, sizeof picture, &pcx, NULL));
    CHECK_OK(quake_q2_pcx_info(pcx, &decoded));
    CHECK(decoded.channels == 1 && decoded.picture.pixels[1] == 9 && decoded.picture.palette[0] == 33);
    quake_q2_pcx_free(pcx);

    /* One pixel, whose code is 0 for 3 and 1 for 4, and one sample. */
    static const uint8_t film[20 + 65536 + 14] = {1,        [4] = 1, [8] = 14,    [12] = 1,    [16] = 1,
                                                  [23] = 1, 1,       [65560] = 5, [65564] = 1, [65568] = 1};
    QuakeQ2Cin *cin;
    QuakeQ2CinInfo info;
    QuakeQ2CinFrame frame;
    uint8_t pixel;
    CHECK_OK(quake_q2_cin_load(film, sizeof film, &cin, NULL));
    CHECK(quake_q2_cin_info(cin, &info) == QUAKE_OK && info.frame_count == 1);
    CHECK(quake_q2_cin_decode(cin, 0, &pixel, 0, &frame, NULL) == QUAKE_ERROR_BUFFER);
    CHECK(quake_q2_cin_decode(cin, 0, &pixel, 1, &frame, NULL) == QUAKE_OK && pixel == 4 && frame.sound.data_size == 1);
    quake_q2_cin_free(cin);
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    size_t size;
    uint8_t *bytes = read_file(argv[1], "../baseq2/maps/yard.bsp", &size);
    check_layouts();
    check_file(bytes, size);
    check_extended_file(bytes, size);

    QuakeQ2Map *map;
    CHECK(quake_q2_map_load(bytes, size, 99, &map, NULL) == QUAKE_ERROR_ARGUMENT);
    CHECK(quake_q2_map_load(NULL, size, QUAKE_SIMD_AUTO, &map, NULL) == QUAKE_ERROR_POINTER);
    CHECK_OK(quake_q2_map_load(bytes, size, QUAKE_SIMD_AUTO, &map, NULL));
    free(bytes);

    const QuakeQ2Body soldier = {&size, QUAKE_Q2_BOX, {200, 0, 25}, {0, 0, 0}, {-16, -16, -24}, {16, 16, 32}};
    QuakeQ2Scene scene = quake_q2_scene_default();
    scene.map = map;
    scene.bodies = &soldier;
    scene.body_count = 1;
    check_places(map);
    check_traces(&scene);
    check_movement(&scene);
    quake_q2_map_free(map);

    check_models();
    check_pictures();
    return 0;
}
