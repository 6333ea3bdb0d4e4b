/* Uses each subsystem as a small host would, and prints a hash of its results. They are the same on every machine.
 *
 *     main GAME_FOLDER MAP MODEL LOOPED_SOUND
 */
#include <string.h>

#include "../tests/check.h"
#include "board.h"

enum { WIDTH = 320, HEIGHT = 240, RATE = 11025, VOICES = 32, BLOCK = 256 };

typedef struct File {
    uint8_t *bytes;
    size_t size;
} File;

static File bsp, palette, light, mdl, wav;
/* The player's eye at the start, which the renderer finds. */
static float eye[3];

static uint32_t hash;

static void add_to_hash(const void *memory, size_t size) {
    for (size_t at = 0; at < size; at++) hash = (hash ^ ((const uint8_t *)memory)[at]) * 16777619u;
}

static void parse(void) {
    QuakeBsp *map;
    QuakeBspInfo info;
    CHECK_OK(quake_bsp_load(bsp.bytes, bsp.size, &map, NULL));
    CHECK_OK(quake_bsp_info(map, &info));
    add_to_hash(&info, sizeof info);
    board_sample_heap();
    quake_bsp_free(map);
}

/* Turns once around, with a model, a light and a particle in view. */
static void draw(QuakeRenderOptions options) {
    static uint8_t color[WIDTH * HEIGHT];
    static uint16_t depth[WIDTH * HEIGHT];
    QuakeRenderMap *map;
    QuakeRenderModel *model;
    QuakeRenderer *renderer;
    CHECK_OK(quake_render_map_load(bsp.bytes, bsp.size, NULL, &map, NULL));
    CHECK_OK(quake_render_model_load(mdl.bytes, mdl.size, &model, NULL));
    CHECK_OK(quake_renderer_new(&options, palette.bytes, palette.size, light.bytes, light.size, &renderer, NULL));

    QuakeFrame frame = quake_frame_default(map, WIDTH, HEIGHT);
    QuakeTarget target = quake_target_default(QUAKE_PIXELS_INDEXED, color, depth, WIDTH, HEIGHT);
    memcpy(eye, frame.origin, sizeof eye);
    QuakeRenderEntity entity = quake_render_entity_default(model);
    QuakeLight glow = {{eye[0], eye[1], eye[2]}, 200, 0, {1, 1, 1}};
    QuakeParticle spark = {{eye[0] + 30, eye[1] + 10, eye[2]}, 111};
    memcpy(entity.origin, eye, sizeof eye);
    entity.origin[0] += 48;
    frame.entities = &entity, frame.lights = &glow, frame.particles = &spark;
    frame.entity_count = frame.light_count = frame.particle_count = 1;
    for (int yaw = 0; yaw < 360; yaw += 45) {
        frame.angles[1] = (float)yaw;
        CHECK_OK(quake_renderer_draw(renderer, &frame, NULL, &target, NULL, NULL));
        add_to_hash(color, sizeof color);
        add_to_hash(depth, sizeof depth);
    }
    board_sample_heap();
    quake_renderer_free(renderer);
    quake_render_model_free(model);
    quake_render_map_free(map);
}

static void draw_classic(void) { draw(quake_render_options_classic()); }

static void draw_default(void) { draw(quake_render_options_default()); }

/* Runs and jumps in circles. */
static void move(void) {
    QuakeCollisionMap *map;
    QuakeQwScene scene = {NULL, NULL, 0, NULL};
    CHECK_OK(quake_collision_map_load(bsp.bytes, bsp.size, QUAKE_SIMD_AUTO, &map, NULL));
    CHECK_OK(quake_collision_map_model(map, 0, &scene.map));
    QuakeQwSettings settings = quake_qw_settings_default();
    QuakeQwState player = {.origin = {eye[0], eye[1], eye[2] - 16}};
    for (int tick = 0; tick < 2000; tick++) {
        QuakeQwCommand command = {{0, (float)(tick % 360), 0}, 400, 0, 0, 13, tick % 90 ? 0 : QUAKE_QW_BUTTON_JUMP};
        QuakeQwOutcome outcome;
        CHECK_OK(quake_qw_state_run(&player, &command, &settings, &scene, &outcome));
        add_to_hash(player.origin, sizeof player.origin);
    }
    board_sample_heap();
    quake_collision_map_free(map);
}

static void mix(void) {
    static int16_t block[2 * BLOCK];
    QuakeMixerDesc desc = quake_mixer_desc_default(RATE);
    QuakeMixer *mixer;
    CHECK_OK(quake_mixer_new(&desc, &mixer, NULL));
    CHECK_OK(quake_mixer_load_sample(mixer, 1, wav.bytes, wav.size, NULL));
    for (int voice = 0; voice < VOICES; voice++) {
        QuakeStaticSound sound = {1, {(float)(voice * 8), 100, 0}, 64, 1};
        QuakeListener listener = {{0, 0, 0}, {0, -1, 0}, 1, 1, {0, 0, 0, 0}};
        uint32_t plays;
        CHECK(quake_mixer_add_static(mixer, &sound, &plays) == QUAKE_OK && plays);
        CHECK_OK(quake_mixer_update(mixer, &listener, (double)BLOCK / RATE));
        CHECK_OK(quake_mixer_mix_i16(mixer, block, BLOCK));
        add_to_hash(block, sizeof block);
    }
    board_sample_heap();
    quake_mixer_free(mixer);
}

static void run(const char *name, void (*work)(void)) {
    hash = 2166136261u;
    board_measure(name, work);
    printf("%s: %08lx\n", name, (unsigned long)hash);
}

int main(int argc, char **argv) {
    CHECK(argc == 5);
    File *files[] = {&palette, &light, &bsp, &mdl, &wav};
    const char *names[] = {"gfx/palette.lmp", "gfx/colormap.lmp", argv[2], argv[3], argv[4]};
    for (size_t at = 0; at < sizeof files / sizeof *files; at++)
        files[at]->bytes = read_file(argv[1], names[at], &files[at]->size);

    run("formats", parse);
    run("renderer, classic", draw_classic);
    run("renderer, default", draw_default);
    run("collision and movement", move);
    run("mixer", mix);
    return EXIT_SUCCESS;
}
