/* Walk through a map, with SDL2: the mouse looks, W A S D move, space jumps and swims, and escape quits.
 *
 *     walk [--game FOLDER] [--frames N] [MAP]
 *
 * MAP is a BSP file, or its name in the game, such as maps/e1m1.bsp. What the game's folder and its PAK files lack
 * comes from the built-in level. There is no game code, so lifts stand still and doors are left out.
 *
 * With --frames, the player runs by itself for N frames, and the program fails if it went nowhere or into solid.
 */
#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "quake.h"

#ifndef BUILT_IN_GAME
#define BUILT_IN_GAME "tools/sample/game"
#endif

enum { WIDTH = 1280, HEIGHT = 720, RATE = 44100, MAX_THREADS = 16, MAX_BRUSHES = 4096, MAX_PAKS = 10 };
enum { EYE_HEIGHT = 22, RUN_SPEED = 400, MAX_COMMAND_MSEC = 50, PLAYER_ENTITY = 1, PLAYER_HULL = 1 };
enum { SOUND_WATER, SOUND_WIND, SOUND_FIRE, SOUND_JUMP, SOUND_COUNT };

static const float DEGREES_PER_MOUSE_STEP = 0.1f, RADIANS_PER_DEGREE = 0.017453293f;

static void fail(const char *what, const char *why) {
    fprintf(stderr, "%s: %s\n", what, why);
    exit(EXIT_FAILURE);
}

/* Only the main thread uses this. */
static QuakeError error;

static void check(QuakeStatus status, const char *what) {
    if (status != QUAKE_OK) fail(what, error.status == status ? error.message : quake_status_message(status));
}

#define TRY(call) check(call, #call)

static void check_sdl(int succeeded) {
    if (!succeeded) fail("SDL", SDL_GetError());
}

static int starts_with(const char *text, const char *start) { return strncmp(text, start, strlen(start)) == 0; }

/* Files */

typedef struct File {
    uint8_t *bytes; /* NULL if there is no such file. Freed with SDL_free. */
    size_t size;
} File;

static File read_loose(const char *folder, const char *name) {
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    File file = {NULL, 0};
    file.bytes = SDL_LoadFile(path, &file.size);
    return file;
}

typedef struct Game {
    const char *folder;
    File archives[MAX_PAKS];
    QuakePak *paks[MAX_PAKS];
} Game;

static void open_game(Game *game) {
    for (int index = 0; index < MAX_PAKS; index++) {
        char name[32];
        snprintf(name, sizeof name, "pak%d.pak", index);
        File file = read_loose(game->folder, name);
        if (!file.bytes) file = read_loose(game->folder, SDL_strupr(name));
        if (file.bytes) check(quake_pak_load(file.bytes, file.size, &game->paks[index], &error), name);
        game->archives[index] = file;
    }
}

static void close_game(Game *game) {
    for (int index = 0; index < MAX_PAKS; index++) {
        quake_pak_free(game->paks[index]);
        SDL_free(game->archives[index].bytes);
    }
}

static File read_file(const Game *game, const char *name) {
    for (int index = MAX_PAKS - 1; index >= 0; index--) {
        QuakePakEntry entry;
        if (!game->paks[index] || quake_pak_find(game->paks[index], name, &entry) != QUAKE_OK) continue;
        File file = {SDL_malloc(entry.range.size), entry.range.size};
        if (!file.bytes) fail(name, "out of memory");
        memcpy(file.bytes, game->archives[index].bytes + entry.range.offset, file.size);
        return file;
    }
    File file = read_loose(game->folder, name);
    if (!file.bytes) file = read_loose(BUILT_IN_GAME, name);
    if (!file.bytes) fail(name, "no such file");
    return file;
}

/* Threads: a parallel `for` whose workers sleep between calls. */

typedef struct Pool {
    SDL_Thread *workers[MAX_THREADS - 1];
    uint32_t worker_count;
    SDL_sem *wake, *done;
    SDL_atomic_t next_index;
    QuakeJob job; /* NULL tells the workers to end. */
    void *work;
} Pool;

static int run_worker(void *context) {
    Pool *pool = context;
    while (SDL_SemWait(pool->wake) == 0 && pool->job) {
        pool->job(pool->work, (uint32_t)SDL_AtomicAdd(&pool->next_index, 1));
        SDL_SemPost(pool->done);
    }
    return 0;
}

static void run_jobs(void *context, uint32_t count, QuakeJob job, void *work) {
    Pool *pool = context;
    pool->job = job;
    pool->work = work;
    SDL_AtomicSet(&pool->next_index, 1);
    for (uint32_t index = 1; index < count; index++) SDL_SemPost(pool->wake);
    job(work, 0);
    for (uint32_t index = 1; index < count; index++) SDL_SemWait(pool->done);
}

static void open_pool(Pool *pool) {
    pool->worker_count = (uint32_t)SDL_min(SDL_GetCPUCount(), MAX_THREADS) - 1;
    pool->wake = SDL_CreateSemaphore(0);
    pool->done = SDL_CreateSemaphore(0);
    check_sdl(pool->wake && pool->done);
    for (uint32_t index = 0; index < pool->worker_count; index++) {
        pool->workers[index] = SDL_CreateThread(run_worker, "renderer", pool);
        check_sdl(pool->workers[index] != NULL);
    }
}

static void close_pool(Pool *pool) {
    pool->job = NULL;
    for (uint32_t index = 0; index < pool->worker_count; index++) SDL_SemPost(pool->wake);
    for (uint32_t index = 0; index < pool->worker_count; index++) SDL_WaitThread(pool->workers[index], NULL);
    SDL_DestroySemaphore(pool->wake);
    SDL_DestroySemaphore(pool->done);
}

/* Sound */

static QuakeMixer *new_mixer(const Game *game) {
    static const char *const names[SOUND_COUNT] = {"sound/ambience/water1.wav", "sound/ambience/wind2.wav",
                                                   "sound/ambience/fire1.wav", "sound/player/plyrjmp8.wav"};
    static const uint32_t ambients[QUAKE_AMBIENTS] = {SOUND_WATER, SOUND_WIND, QUAKE_NO_SAMPLE, QUAKE_NO_SAMPLE};
    QuakeMixerDesc desc = quake_mixer_desc_default(RATE);
    QuakeMixer *mixer;
    TRY(quake_mixer_new(&desc, &mixer, &error));
    for (uint32_t sound = 0; sound < SOUND_COUNT; sound++) {
        File file = read_file(game, names[sound]);
        check(quake_mixer_load_sample(mixer, sound, file.bytes, file.size, &error), names[sound]);
        SDL_free(file.bytes);
    }
    TRY(quake_mixer_set_ambient_samples(mixer, ambients));
    return mixer;
}

/* Runs on SDL's audio thread, so the main thread locks the device to use the mixer. */
static void fill_audio(void *mixer, Uint8 *stream, int size) {
    quake_mixer_mix_i16(mixer, (int16_t *)stream, (size_t)size / (2 * sizeof(int16_t)));
}

/* Returns 0 if there is no device, which SDL's other audio functions ignore. */
static SDL_AudioDeviceID open_audio(QuakeMixer *mixer) {
    SDL_AudioSpec spec = {
        .freq = RATE, .format = AUDIO_S16SYS, .channels = 2, .samples = 512, .callback = fill_audio, .userdata = mixer};
    SDL_AudioDeviceID device = 0;
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) device = SDL_OpenAudioDevice(NULL, 0, &spec, NULL, 0);
    if (!device) fprintf(stderr, "no sound: %s\n", SDL_GetError());
    SDL_PauseAudioDevice(device, 0);
    return device;
}

/* The level */

typedef struct Level {
    QuakeRenderMap *map;
    QuakeStatics *statics;
    QuakeCollisionMap *collision;
    QuakeObstacle obstacles[MAX_BRUSHES];
    QuakeQwScene scene;
} Level;

static void add_static(Level *level, QuakeRenderModel *model, const float *origin, int32_t frame) {
    QuakeRenderEntity entity = quake_render_entity_default(model);
    memcpy(entity.origin, origin, sizeof entity.origin);
    entity.frame = frame;
    TRY(quake_statics_add(level->statics, &entity));
    quake_render_model_free(model);
}

static void add_brush(Level *level, uint32_t number, const float *origin, int is_solid) {
    QuakeRenderModel *model;
    TRY(quake_render_map_model(level->map, number, &model));
    add_static(level, model, origin, 0);
    if (!is_solid) return;
    if (level->scene.obstacle_count == MAX_BRUSHES) fail("the map", "too many brush entities");
    QuakeObstacle *obstacle = &level->obstacles[level->scene.obstacle_count++];
    memcpy(obstacle->origin, origin, sizeof obstacle->origin);
    TRY(quake_collision_map_model(level->collision, number, &obstacle->model));
}

static void add_flame(Level *level, const Game *game, QuakeMixer *mixer, const char *classname, const float *origin) {
    const char *name = starts_with(classname, "light_torch") ? "progs/flame.mdl" : "progs/flame2.mdl";
    File file = read_file(game, name);
    QuakeRenderModel *model;
    check(quake_render_model_load(file.bytes, file.size, &model, &error), name);
    SDL_free(file.bytes);
    add_static(level, model, origin, starts_with(classname, "light_flame_large"));
    QuakeStaticSound fire = {SOUND_FIRE, {origin[0], origin[1], origin[2]}, .level = 127, .attenuation = 3};
    TRY(quake_mixer_add_static(mixer, &fire, NULL));
}

static void add_entities(Level *level, const Game *game, QuakeMixer *mixer, QuakeBytes text) {
    QuakeEntities *entities;
    size_t count;
    TRY(quake_entities_load(text.data, text.size, &entities, &count, &error));
    for (size_t index = 0; index < count; index++) {
        /* A missing key leaves these as they are. */
        char classname[64] = "", model[64] = "";
        float origin[3] = {0, 0, 0};
        quake_entities_text(entities, index, "classname", classname, sizeof classname);
        quake_entities_text(entities, index, "model", model, sizeof model);
        quake_entities_vector(entities, index, "origin", origin);

        int is_in_the_way = starts_with(classname, "func_door") || strstr(classname, "gate");
        if (model[0] == '*' && starts_with(classname, "func_") && !is_in_the_way)
            add_brush(level, (uint32_t)atoi(model + 1), origin, strcmp(classname, "func_illusionary") != 0);
        else if (starts_with(classname, "light_torch") || starts_with(classname, "light_flame"))
            add_flame(level, game, mixer, classname, origin);
    }
    quake_entities_free(entities);
}

static void open_level(Level *level, const Game *game, QuakeMixer *mixer, const char *name) {
    File file = {NULL, 0};
    file.bytes = SDL_LoadFile(name, &file.size);
    if (!file.bytes) file = read_file(game, name);
    check(quake_render_map_load(file.bytes, file.size, NULL, &level->map, &error), name);
    check(quake_collision_map_load(file.bytes, file.size, QUAKE_SIMD_AUTO, &level->collision, &error), name);
    TRY(quake_statics_new(level->map, &level->statics));
    TRY(quake_collision_map_model(level->collision, 0, &level->scene.map));
    level->scene.obstacles = level->obstacles;

    QuakeBsp *bsp;
    QuakeBytes text;
    check(quake_bsp_load(file.bytes, file.size, &bsp, &error), name);
    TRY(quake_bsp_lump(bsp, QUAKE_BSP_LUMP_ENTITIES, &text));
    add_entities(level, game, mixer, text);
    quake_bsp_free(bsp);
    SDL_free(file.bytes);
}

static void close_level(Level *level) {
    quake_statics_free(level->statics);
    quake_render_map_free(level->map);
    quake_collision_map_free(level->collision);
}

/* The picture */

typedef struct Screen {
    SDL_Window *window;
    SDL_Renderer *presenter;
    SDL_Texture *texture;
    QuakeRenderer *renderer;
    Pool pool;
    uint32_t color[WIDTH * HEIGHT];
    uint16_t depth[WIDTH * HEIGHT];
} Screen;

static void open_screen(Screen *screen, const Game *game) {
    File palette = read_file(game, "gfx/palette.lmp"), light = read_file(game, "gfx/colormap.lmp");
    QuakeRenderOptions options = quake_render_options_default();
    check(quake_renderer_new(&options, palette.bytes, palette.size, light.bytes, light.size, &screen->renderer, &error),
          "the palette or the light table");
    SDL_free(palette.bytes);
    SDL_free(light.bytes);
    open_pool(&screen->pool);

    int result = SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, SDL_WINDOW_RESIZABLE, &screen->window, &screen->presenter);
    check_sdl(result == 0);
    SDL_SetWindowTitle(screen->window, "libquake");
    SDL_RenderSetLogicalSize(screen->presenter, WIDTH, HEIGHT);
    SDL_SetRelativeMouseMode(SDL_TRUE);
    screen->texture =
        SDL_CreateTexture(screen->presenter, SDL_PIXELFORMAT_BGRA32, SDL_TEXTUREACCESS_STREAMING, WIDTH, HEIGHT);
    check_sdl(screen->texture != NULL);
}

static void draw(Screen *screen, const QuakeFrame *frame) {
    QuakeJobs jobs = {run_jobs, &screen->pool, screen->pool.worker_count + 1};
    QuakeTarget target = quake_target_default(QUAKE_PIXELS_BGRA, screen->color, screen->depth, WIDTH, HEIGHT);
    TRY(quake_renderer_draw(screen->renderer, frame, &jobs, &target, NULL, &error));
    SDL_UpdateTexture(screen->texture, NULL, screen->color, WIDTH * sizeof screen->color[0]);
    SDL_RenderClear(screen->presenter);
    SDL_RenderCopy(screen->presenter, screen->texture, NULL, NULL);
    SDL_RenderPresent(screen->presenter);
}

static void close_screen(Screen *screen) {
    SDL_DestroyRenderer(screen->presenter);
    SDL_DestroyWindow(screen->window);
    close_pool(&screen->pool);
    quake_renderer_free(screen->renderer);
}

/* The player */

typedef struct Player {
    QuakeQwState state;
    QuakeQwOutcome outcome;
    QuakeQwCommand command;
} Player;

static int wants_to_quit(void) {
    SDL_Event event;
    while (SDL_PollEvent(&event))
        if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) return 1;
    return 0;
}

static void steer_by_hand(QuakeQwCommand *command, Uint32 *last_ticks) {
    while (SDL_GetTicks() == *last_ticks) SDL_Delay(1);
    Uint32 elapsed = SDL_GetTicks() - *last_ticks;
    *last_ticks += elapsed;
    command->msec = (uint8_t)SDL_min(elapsed, MAX_COMMAND_MSEC);

    int right, down;
    SDL_GetRelativeMouseState(&right, &down);
    command->angles[0] = SDL_clamp(command->angles[0] + (float)down * DEGREES_PER_MOUSE_STEP, -89, 89);
    command->angles[1] = SDL_fmodf(command->angles[1] - (float)right * DEGREES_PER_MOUSE_STEP, 360);

    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    command->forward = (float)(RUN_SPEED * (keys[SDL_SCANCODE_W] - keys[SDL_SCANCODE_S]));
    command->side = (float)(RUN_SPEED * (keys[SDL_SCANCODE_D] - keys[SDL_SCANCODE_A]));
    command->buttons = keys[SDL_SCANCODE_SPACE] ? QUAKE_QW_BUTTON_JUMP : 0;
}

/* A wide curve, with a jump each second. */
static void steer_by_script(QuakeQwCommand *command, int frame) {
    command->msec = 25;
    command->angles[1] += 1;
    command->forward = RUN_SPEED;
    command->buttons = frame % 40 == 20 ? QUAKE_QW_BUTTON_JUMP : 0;
}

/* Returns whether the player jumped. */
static int move(Player *player, const Level *level) {
    QuakeQwSettings settings = quake_qw_settings_default();
    int could_jump = player->outcome.ground != QUAKE_NONE && !(player->state.old_buttons & QUAKE_QW_BUTTON_JUMP);
    memcpy(player->state.angles, player->command.angles, sizeof player->state.angles);
    TRY(quake_qw_state_run(&player->state, &player->command, &settings, &level->scene, &player->outcome));
    return could_jump && (player->state.old_buttons & QUAKE_QW_BUTTON_JUMP);
}

static int is_in_solid(const Player *player, const Level *level) {
    const QuakeHull *hull;
    QuakeContents contents;
    TRY(quake_brush_model_hull(level->scene.map, PLAYER_HULL, &hull));
    TRY(quake_hull_contents(hull, player->state.origin, &contents));
    return contents == QUAKE_CONTENTS_SOLID;
}

static QuakeListener listener_at(const QuakeFrame *frame, const Level *level) {
    const float *eye = frame->origin, yaw = frame->angles[1] * RADIANS_PER_DEGREE;
    QuakeListener listener = {.origin = {eye[0], eye[1], eye[2]},
                              .right = {SDL_sinf(yaw), -SDL_cosf(yaw), 0},
                              .entity = PLAYER_ENTITY,
                              .has_ambient_levels = 1};
    uint32_t leaf;
    TRY(quake_collision_map_leaf_at(level->collision, eye, &leaf));
    TRY(quake_collision_map_ambient_levels(level->collision, leaf, listener.ambient_levels));
    return listener;
}

/* Plays until the user quits or, if `scripted_frames` is not 0, for that many frames. */
static void play(const Level *level, Screen *screen, QuakeMixer *mixer, int scripted_frames) {
    QuakeFrame frame = quake_frame_default(level->map, WIDTH, HEIGHT);
    frame.statics = level->statics;
    const float start[3] = {frame.origin[0], frame.origin[1], frame.origin[2] - EYE_HEIGHT};
    /* Quake starts a player one unit up, clear of the floor. */
    Player player = {.state.origin = {start[0], start[1], start[2] + 1},
                     .outcome.ground = QUAKE_NONE,
                     .command.angles = {0, frame.angles[1], 0}};
    SDL_AudioDeviceID audio = open_audio(mixer);
    Uint32 ticks = SDL_GetTicks();

    for (int count = 0; !wants_to_quit() && (!scripted_frames || count < scripted_frames); count++) {
        if (scripted_frames) steer_by_script(&player.command, count);
        else steer_by_hand(&player.command, &ticks);
        int jumped = move(&player, level);
        if (scripted_frames && is_in_solid(&player, level)) fail("the player", "is in solid");

        double seconds = player.command.msec / 1000.0;
        frame.time += seconds;
        TRY(quake_renderer_style_values(screen->renderer, level->map, frame.time, frame.styles));
        memcpy(frame.origin, player.state.origin, sizeof frame.origin);
        memcpy(frame.angles, player.command.angles, sizeof frame.angles);
        frame.origin[2] += EYE_HEIGHT;

        QuakeListener listener = listener_at(&frame, level);
        SDL_LockAudioDevice(audio);
        TRY(quake_mixer_update(mixer, &listener, seconds));
        if (jumped) TRY(quake_mixer_start_local(mixer, SOUND_JUMP, NULL));
        SDL_UnlockAudioDevice(audio);

        draw(screen, &frame);
    }
    SDL_CloseAudioDevice(audio);

    if (!scripted_frames) return;
    const float *end = player.state.origin;
    printf("from %g %g %g to %g %g %g\n", start[0], start[1], start[2], end[0], end[1], end[2]);
    if (SDL_fabsf(end[0] - start[0]) + SDL_fabsf(end[1] - start[1]) < 1) fail("the player", "has not moved");
}

int main(int argc, char **argv) {
    static Game game = {.folder = BUILT_IN_GAME};
    static Level level;
    static Screen screen;
    const char *map = "maps/sample.bsp";
    int frames = 0;
    for (int index = 1; index < argc; index++) {
        const char *option = argv[index], *value = argv[index + 1];
        if (strcmp(option, "--game") == 0 && value) game.folder = argv[++index];
        else if (strcmp(option, "--frames") == 0 && value && atoi(value) > 0) frames = atoi(argv[++index]);
        else if (option[0] != '-') map = option;
        else fail("usage", "walk [--game FOLDER] [--frames N] [MAP]");
    }

    SDL_SetHint(SDL_HINT_RENDER_VSYNC, frames ? "0" : "1");
    check_sdl(SDL_Init(SDL_INIT_VIDEO) == 0);
    open_game(&game);
    QuakeMixer *mixer = new_mixer(&game);
    open_level(&level, &game, mixer, map);
    open_screen(&screen, &game);
    close_game(&game);

    play(&level, &screen, mixer, frames);

    close_screen(&screen);
    close_level(&level);
    quake_mixer_free(mixer);
    SDL_Quit();
    return EXIT_SUCCESS;
}
