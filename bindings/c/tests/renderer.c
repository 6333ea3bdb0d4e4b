/* The software renderer's maps, models and frames, from C. */
#include <pthread.h>
#include <string.h>

#include "check.h"

enum { WIDTH = 320, HEIGHT = 200, PIXELS = WIDTH * HEIGHT, MOST_THREADS = 8, UNTOUCHED = 0xA5 };

typedef struct Screen {
    uint32_t color[PIXELS];
    uint16_t depth[PIXELS];
} Screen;

static const char *folder;
static uint8_t *palette, *colormap;
static size_t palette_size, colormap_size;
static QuakeRenderer *renderer;
static Screen first, second;

static void check_layouts(void) {
    const size_t word = sizeof(void *);
    CHECK(quake_render_options_default().size == sizeof(QuakeRenderOptions));
    CHECK(quake_render_map_extras_default().size == sizeof(QuakeRenderMapExtras));
    CHECK(quake_frame_default(NULL, 1, 1).size == sizeof(QuakeFrame));
    CHECK(quake_target_default(QUAKE_PIXELS_INDEXED, NULL, NULL, 1, 1).size == sizeof(QuakeTarget));
    CHECK(sizeof(QuakeLight) == 32 && sizeof(QuakeParticle) == 16 && sizeof(QuakeAtmosphere) == 36);
    CHECK(sizeof(QuakeView) == 68 && offsetof(QuakeFrame, time) == 72 && offsetof(QuakeFrame, map) == 104);
    CHECK(offsetof(QuakeRenderEntity, scale) == word + 48 && sizeof(QuakeJobs) == 3 * word);
    CHECK(sizeof(QuakeRenderModelInfo) == 44 && sizeof(QuakeFrameOutcome) == 68);
}

static QuakeTarget target_on(Screen *screen, QuakePixelFormat format) {
    memset(screen, UNTOUCHED, sizeof *screen);
    return quake_target_default(format, screen->color, screen->depth, WIDTH, HEIGHT);
}

static QuakeFrameOutcome draw(const QuakeFrame *frame, const QuakeJobs *jobs, QuakePixelFormat format, Screen *screen) {
    QuakeTarget target = target_on(screen, format);
    QuakeFrameOutcome outcome;
    CHECK_OK(quake_renderer_draw(renderer, frame, jobs, &target, &outcome, NULL));
    return outcome;
}

static int screens_match(void) { return memcmp(&first, &second, sizeof first) == 0; }

/* Whether `frame` looks different from the one that was last given. */
static int changes_picture(const QuakeFrame *frame) {
    second = first;
    draw(frame, NULL, QUAKE_PIXELS_RGBA, &first);
    return !screens_match();
}

static QuakeRenderMap *load_map(void) {
    size_t size, lit_size;
    uint8_t *bsp = read_file(folder, "maps/sample.bsp", &size), *lit = read_file(folder, "maps/sample.lit", &lit_size);
    QuakeRenderMapExtras extras = quake_render_map_extras_default();
    QuakeRenderMap *map = NULL, *moved;
    QuakeError error;
    CHECK(quake_render_map_load(bsp, 200, NULL, &map, &error) == QUAKE_ERROR_FORMAT && !map && error.message[0]);
    CHECK(quake_render_map_load(bsp, size, NULL, NULL, NULL) == QUAKE_ERROR_POINTER);
    extras.lit = (QuakeBytes){lit, lit_size - 3};
    CHECK(quake_render_map_load(bsp, size, &extras, &map, &error) == QUAKE_ERROR_FORMAT);
    CHECK(strstr(error.message, ".lit"));
    extras.lit.size = lit_size;
    extras.palette = (QuakeBytes){palette, palette_size};
    CHECK_OK(quake_render_map_load(bsp, size, &extras, &map, NULL));

    static const char text[] = "{ \"classname\" \"worldspawn\" }"
                               "{ \"classname\" \"info_player_start\" \"origin\" \"7 0 50\" }";
    extras.entities = (QuakeBytes){(const uint8_t *)text, sizeof text};
    CHECK_OK(quake_render_map_load(bsp, size, &extras, &moved, NULL));
    CHECK(quake_frame_default(moved, 1, 1).origin[0] == 7 && quake_frame_default(map, 1, 1).origin[0] == -480);
    quake_render_map_free(moved);
    free(bsp);
    free(lit);
    return map;
}

static QuakeRenderModel *load_model(const char *name, uint32_t kind) {
    size_t size;
    uint8_t *bytes = read_file(folder, name, &size);
    QuakeRenderModel *model;
    QuakeRenderModelInfo info;
    CHECK(quake_render_model_load(bytes, size / 2, &model, NULL) == QUAKE_ERROR_FORMAT);
    CHECK_OK(quake_render_model_load(bytes, size, &model, NULL));
    free(bytes);
    CHECK_OK(quake_render_model_info(model, &info));
    CHECK(info.kind == kind && info.frames > 0 && info.bounds.mins[2] < info.bounds.maxs[2]);
    CHECK((info.skins > 0) == (kind == QUAKE_MODEL_ALIAS));
    return model;
}

static QuakeSkybox *load_skybox(void) {
    static const char *const names[] = {"gfx/env/duskrt.tga", "gfx/env/dusklf.tga", "gfx/env/duskbk.tga",
                                        "gfx/env/duskft.tga", "gfx/env/duskup.tga", "gfx/env/duskdn.tga"};
    QuakeTga *files[6];
    QuakePicture sides[6];
    for (int side = 0; side < 6; side++) {
        size_t size;
        uint8_t *bytes = read_file(folder, names[side], &size);
        CHECK_OK(quake_tga_load(bytes, size, &files[side], NULL));
        CHECK_OK(quake_tga_picture(files[side], &sides[side]));
        free(bytes);
    }
    QuakeSkybox *skybox;
    CHECK_OK(quake_skybox_new(sides, palette, palette_size, &skybox, NULL));
    sides[5].width = 0;
    CHECK(quake_skybox_new(sides, palette, palette_size, &skybox, NULL) == QUAKE_ERROR_ARGUMENT);
    CHECK(quake_skybox_new(NULL, palette, palette_size, &skybox, NULL) == QUAKE_ERROR_POINTER);
    for (int side = 0; side < 6; side++) quake_tga_free(files[side]);
    return skybox;
}

static void check_map(const QuakeRenderMap *map) {
    QuakeRenderMapInfo info;
    QuakeRenderModel *door;
    QuakeRenderModelInfo door_info;
    CHECK_OK(quake_render_map_info(map, &info));
    CHECK(info.skybox_name.size == 4 && memcmp(info.skybox_name.data, "dusk", 4) == 0);
    CHECK(quake_render_map_model(map, info.models, &door) == QUAKE_ERROR_NOT_FOUND);
    CHECK_OK(quake_render_map_model(map, info.models - 1, &door));
    CHECK_OK(quake_render_model_info(door, &door_info));
    CHECK(door_info.kind == QUAKE_MODEL_BRUSH);
    quake_render_model_free(door);

    const float pool[3] = {-60, 0, -56};
    const int32_t dark[QUAKE_LIGHT_STYLES] = {0};
    QuakeFrame frame = quake_frame_default(map, WIDTH, HEIGHT);
    QuakeContents contents;
    int32_t lit, unlit;
    CHECK_OK(quake_render_map_contents(map, pool, &contents));
    CHECK_OK(quake_render_map_light_at(map, frame.origin, frame.styles, &lit));
    CHECK_OK(quake_render_map_light_at(map, frame.origin, dark, &unlit));
    CHECK(contents == QUAKE_CONTENTS_WATER && lit > 0 && unlit == 0 && frame.atmosphere.water_opacity == 0.6f);
    CHECK_OK(quake_renderer_style_values(renderer, map, 0.1, frame.styles));
    CHECK(frame.styles[0] == 264 && frame.styles[4] == 0 && frame.styles[QUAKE_LIGHT_STYLES - 1] == 0);
    CHECK(quake_render_map_contents(map, NULL, &contents) == QUAKE_ERROR_POINTER);
    CHECK(quake_render_map_light_at(map, pool, NULL, &lit) == QUAKE_ERROR_POINTER);

    QuakeFrameOutcome outcome = draw(&frame, NULL, QUAKE_PIXELS_INDEXED, &first);
    CHECK(outcome.contents == QUAKE_CONTENTS_EMPTY && !outcome.warped && outcome.right[1] == -1);
    CHECK(outcome.lit_faces > 0 && draw(&frame, NULL, QUAKE_PIXELS_INDEXED, &first).lit_faces == 0);
    CHECK_OK(quake_renderer_clear_cache(renderer));
    CHECK(draw(&frame, NULL, QUAKE_PIXELS_INDEXED, &first).lit_faces == outcome.lit_faces);
    memcpy(frame.origin, pool, sizeof pool);
    CHECK(draw(&frame, NULL, QUAKE_PIXELS_INDEXED, &first).warped);
    frame.view.warp_rect.width = 0;
    CHECK(!draw(&frame, NULL, QUAKE_PIXELS_INDEXED, &first).warped);
}

static void check_options(void) {
    QuakeRenderOptions usual = quake_render_options_default(), options = quake_render_options_classic();
    QuakeRenderer *other;
    QuakeError error;
    int32_t stepping, gliding;
    CHECK(options.features == 0 && (usual.features & QUAKE_FEATURE_FOG));
    CHECK(!(usual.features & QUAKE_FEATURE_FLAME_FLICKER));
    CHECK_OK(quake_renderer_set_options(renderer, &options, NULL));
    CHECK_OK(quake_renderer_style_value(renderer, "am", 0.05, &stepping));
    CHECK_OK(quake_renderer_set_options(renderer, &usual, NULL));
    CHECK_OK(quake_renderer_style_value(renderer, "am", 0.05, &gliding));
    CHECK(stepping == 0 && gliding == 132);

    options.perspective = 3;
    CHECK(quake_renderer_set_options(renderer, &options, &error) == QUAKE_ERROR_ARGUMENT);
    CHECK(strstr(error.message, "perspective"));
    CHECK_OK(quake_renderer_options(renderer, &options));
    CHECK(options.perspective == 8 && options.features == usual.features);
    CHECK(quake_renderer_new(&options, palette, 767, colormap, colormap_size, &other, NULL) == QUAKE_ERROR_FORMAT);
    CHECK(quake_renderer_new(&options, palette, palette_size, colormap, 100, &other, NULL) == QUAKE_ERROR_FORMAT);
    options.size--;
    CHECK(quake_renderer_set_options(renderer, &options, NULL) == QUAKE_ERROR_ARGUMENT);
}

static void check_helpers(void) {
    QuakeView view = quake_layout_view((QuakeLayout){{320, 200}, 50, 48, 1});
    CHECK(view.rect.x == 80 && view.rect.y == 26 && view.rect.width == 160 && view.rect.height == 100);
    CHECK(quake_view_default(321, 201).rect.width == 321);
    QuakeStep step = quake_step_towards((QuakeStep){{0, 0, 0}, {0, 350, 0}}, (QuakeStep){{8, 0, 0}, {0, 10, 0}}, 0.5f);
    CHECK(step.origin[0] == 4 && step.angles[1] == 360);
}

/* A job system that starts a thread for each job. A real one keeps its threads. */
typedef struct Task {
    QuakeJob job;
    void *work;
    uint32_t index;
} Task;

static void *run_task(void *argument) {
    const Task *task = argument;
    task->job(task->work, task->index);
    return NULL;
}

static void run_on_threads(void *context, uint32_t count, QuakeJob job, void *work) {
    pthread_t threads[MOST_THREADS];
    Task tasks[MOST_THREADS];
    CHECK(count >= 2 && count <= MOST_THREADS);
    *(uint32_t *)context += count;
    for (uint32_t index = 0; index < count; index++) {
        tasks[index] = (Task){job, work, index};
        CHECK(pthread_create(&threads[index], NULL, run_task, &tasks[index]) == 0);
    }
    for (uint32_t index = 0; index < count; index++) CHECK(pthread_join(threads[index], NULL) == 0);
}

static void check_threads(const QuakeFrame *frame) {
    for (QuakePixelFormat format = QUAKE_PIXELS_INDEXED; format <= QUAKE_PIXELS_BGRA; format++) {
        draw(frame, NULL, format, &first);
        for (uint32_t threads = 0; threads <= MOST_THREADS; threads++) {
            uint32_t jobs_run = 0;
            QuakeJobs jobs = {run_on_threads, &jobs_run, threads};
            CHECK_OK(quake_renderer_clear_cache(renderer));
            draw(frame, &jobs, format, &second);
            CHECK(screens_match() && (jobs_run > 0) == (threads > 1));
        }
    }
}

/* A window, drawn into the corner of the screen, equals that part of the whole picture and touches nothing else. */
static void check_window(QuakeFrame frame) {
    enum { LEFT = 100, TOP = 60, SIDE = 64 };
    draw(&frame, NULL, QUAKE_PIXELS_RGBA, &first);
    frame.view.rect = (QuakeRect){0, 0, SIDE, SIDE};
    frame.view.projection[0] = WIDTH;
    frame.view.projection[1] = HEIGHT;
    frame.view.projection_offset[0] = LEFT;
    frame.view.projection_offset[1] = TOP;
    draw(&frame, NULL, QUAKE_PIXELS_RGBA, &second);
    for (int at = 0; at < PIXELS; at++) {
        int is_inside = at % WIDTH < SIDE && at / WIDTH < SIDE;
        CHECK(second.color[at] == (is_inside ? first.color[at + TOP * WIDTH + LEFT] : UNTOUCHED * 0x01010101u));
    }
}

static void check_refused(QuakeFrame frame, const QuakeJobs *jobs, QuakeTarget target, QuakeStatus status) {
    QuakeError error;
    CHECK(quake_renderer_draw(renderer, &frame, jobs, &target, NULL, &error) == status && error.status == status);
    CHECK(screens_match());
}

static void check_refusals(const QuakeFrame *good) {
    const QuakeTarget whole = target_on(&first, QUAKE_PIXELS_RGBA);
    second = first;
    QuakeTarget targets[7] = {whole, whole, whole, whole, whole, whole, whole};
    targets[0].color.length--;
    targets[1].depth_length--;
    targets[2].color.stride--;
    for (int index = 0; index < 3; index++) check_refused(*good, NULL, targets[index], QUAKE_ERROR_BUFFER);
    targets[3].color.format = QUAKE_PIXELS_RGB565;
    targets[4].size = 0;
    for (int index = 3; index < 5; index++) check_refused(*good, NULL, targets[index], QUAKE_ERROR_ARGUMENT);
    targets[5].depth = NULL;
    targets[6].color.pixels = (uint8_t *)first.color + 1;
    for (int index = 5; index < 7; index++) check_refused(*good, NULL, targets[index], QUAKE_ERROR_POINTER);

    QuakeFrame frames[5] = {*good, *good, *good, *good, *good};
    frames[0].map = NULL;
    frames[1].lights = NULL;
    for (int index = 0; index < 2; index++) check_refused(frames[index], NULL, whole, QUAKE_ERROR_POINTER);
    frames[2].size++;
    frames[3].view.rect.x = 1;
    frames[4].view.screen[0] = QUAKE_MAX_SCREEN_SIZE + 1;
    for (int index = 2; index < 5; index++) check_refused(frames[index], NULL, whole, QUAKE_ERROR_ARGUMENT);
    check_refused(*good, &(QuakeJobs){NULL, NULL, 2}, whole, QUAKE_ERROR_POINTER);
    CHECK(quake_renderer_draw(NULL, good, NULL, &whole, NULL, NULL) == QUAKE_ERROR_POINTER);
}

/* Builds a scene up part by part: each must show. */
static void check_scene(const QuakeRenderMap *map) {
    QuakeRenderModel *sphere = load_model("progs/armillary.mdl", QUAKE_MODEL_ALIAS);
    QuakeRenderModel *wisp = load_model("progs/s_light.spr", QUAKE_MODEL_SPRITE);
    QuakeFrame frame = quake_frame_default(map, WIDTH, HEIGHT);
    QuakeRenderEntity entities[2] = {quake_render_entity_default(NULL), quake_render_entity_default(sphere)};
    QuakeRenderEntity *entity = &entities[1];
    draw(&frame, NULL, QUAKE_PIXELS_RGBA, &first);
    frame.entities = entities;
    frame.entity_count = 1;
    CHECK(!changes_picture(&frame));
    memcpy(entity->origin, (float[]){-420, 0, 100}, sizeof entity->origin);
    frame.entity_count = 2;
    CHECK(changes_picture(&frame));

    static uint8_t colors[QUAKE_COLORMAP_SIZE];
    CHECK(quake_colormap_recolor(colormap, 100, 4, 13, colors) == QUAKE_ERROR_FORMAT);
    CHECK_OK(quake_colormap_recolor(colormap, colormap_size, 4, 13, colors));
    CHECK(colors[16] == colormap[4 * 16] && colors[96] == colormap[13 * 16 + 15]);
    entity->colors = colors;
    CHECK(changes_picture(&frame));

    size_t size;
    uint8_t *bytes = read_file(folder, "progs/armillary.mdl", &size);
    QuakeMdl *file;
    QuakeMdlSkin skin;
    CHECK_OK(quake_mdl_load(bytes, size, &file, NULL));
    CHECK_OK(quake_mdl_skin(file, 0, 0, &skin));
    quake_mdl_free(file);
    entity->skin_size = (size_t)skin.picture.width * skin.picture.height;
    entity->skin_pixels = memset(bytes, 250, entity->skin_size);
    CHECK(changes_picture(&frame));

    QuakeStatics *statics;
    QuakeRenderEntity globe = quake_render_entity_default(wisp);
    size_t count;
    memcpy(globe.origin, (float[]){-420, 40, 110}, sizeof globe.origin);
    CHECK_OK(quake_statics_new(map, &statics));
    CHECK_OK(quake_statics_add(statics, &globe));
    quake_render_model_free(wisp);
    CHECK_OK(quake_statics_count(statics, &count));
    CHECK(count == 1 && quake_statics_add(statics, NULL) == QUAKE_ERROR_POINTER);
    frame.statics = statics;
    CHECK(changes_picture(&frame));

    frame.weapon = quake_render_entity_default(sphere);
    memcpy(frame.weapon.origin, (float[]){-440, -30, 95}, sizeof frame.weapon.origin);
    CHECK(changes_picture(&frame));
    frame.lights = &(QuakeLight){{-300, 0, 80}, 300, 0, {1, 0.5f, 0}};
    frame.light_count = 1;
    CHECK(changes_picture(&frame));
    frame.particles = &(QuakeParticle){{-460, 5, 115}, 251};
    frame.particle_count = 1;
    CHECK(changes_picture(&frame));
    QuakeSkybox *skybox = load_skybox();
    frame.skybox = skybox;
    CHECK(changes_picture(&frame));
    frame.atmosphere.fog_density = 0.1f;
    CHECK(changes_picture(&frame));
    frame.styles[0] = 128;
    CHECK(changes_picture(&frame));

    check_threads(&frame);
    check_window(frame);
    check_refusals(&frame);
    free(bytes);
    quake_skybox_free(skybox);
    quake_statics_free(statics);
    quake_render_model_free(sphere);
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    folder = argv[1];
    palette = read_file(folder, "gfx/palette.lmp", &palette_size);
    colormap = read_file(folder, "gfx/colormap.lmp", &colormap_size);
    QuakeRenderOptions options = quake_render_options_default();
    CHECK_OK(quake_renderer_new(&options, palette, palette_size, colormap, colormap_size, &renderer, NULL));
    QuakeRenderMap *map = load_map();

    check_layouts();
    check_helpers();
    check_options();
    check_map(map);
    check_scene(map);

    quake_render_map_free(map);
    quake_renderer_free(renderer);
    free(palette);
    free(colormap);
    quake_renderer_free(NULL);
    quake_render_map_free(NULL);
    quake_render_model_free(NULL);
    quake_statics_free(NULL);
    quake_skybox_free(NULL);
    return EXIT_SUCCESS;
}
