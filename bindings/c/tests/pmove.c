/* Movement from C: on the built-in level, and on a host's own endless floor. */
#include <string.h>

#include "check.h"

/* A player stands at this height, on the terrace and on the host's floor. */
#define STANDING 88.03125f
static const float START[3] = {-480, 0, STANDING};

static void test_layouts(void) {
    CHECK(quake_qw_settings_default().size == sizeof(QuakeQwSettings));
    CHECK(quake_nq_settings_default().size == sizeof(QuakeNqSettings));
    CHECK(sizeof(QuakeQwCommand) == 28 && sizeof(QuakeQwState) == 44 && sizeof(QuakeMvdsvState) == 52);
    CHECK(sizeof(QuakeQwOutcome) == 60 && sizeof(QuakeQwScene) == 4 * sizeof(void *));
    CHECK(sizeof(QuakeQwHost) == 6 * sizeof(void *) && sizeof(QuakeNqServer) == 6 * sizeof(void *));
    CHECK(sizeof(QuakeNqEntity) == 112 && offsetof(QuakeNqEntity, on_ground) == 108 && sizeof(QuakeNqPlayer) == 164);
    CHECK(sizeof(QuakeNqCommand) == 48 && sizeof(QuakeNqEvent) == 52 && sizeof(QuakeNqGoal) == 44);
    CHECK(sizeof(QuakeNqMotion) == 512);
}

static void floor_trace(void *context, const QuakeSegment *segment, QuakeTrace *out) {
    ++*(int *)context;
    if (segment->end[2] >= STANDING || segment->start[2] < STANDING) return;
    out->fraction = (segment->start[2] - STANDING) / (segment->start[2] - segment->end[2]);
    for (int i = 0; i < 2; i++) out->end[i] = segment->start[i] + out->fraction * (segment->end[i] - segment->start[i]);
    out->end[2] = STANDING;
    out->normal[2] = 1;
    out->body = 0;
}

static void floor_move(void *context, const QuakeMove *query, QuakeTrace *out) {
    floor_trace(context, &query->segment, out);
}

static uint32_t floor_is_free(void *context, const float *origin) {
    (void)context;
    return origin[2] >= STANDING;
}

static QuakeContents floor_contents(void *context, const float *point) {
    (void)context;
    return point[2] >= STANDING - 24 ? QUAKE_CONTENTS_EMPTY : QUAKE_CONTENTS_SOLID;
}

static uint32_t floor_is_brush(void *context, uint32_t body) {
    (void)context;
    return body == 0;
}

static void floor_reach(void *context, uint32_t body, QuakeBox *out) {
    (void)context, (void)body;
    memset(out, 0, sizeof *out);
}

static void test_quakeworld(const QuakeQwScene *scene) {
    QuakeQwSettings settings = quake_qw_settings_default();
    QuakeQwCommand command = {{0, 0, 0}, 400, 0, 0, 13, 0};
    QuakeQwState id = {{-480, 0, STANDING}, {0, 0, 0}, {0, 0, 0}, 0, 0, 0, 0};
    QuakeMvdsvState modern = {{-480, 0, STANDING}, {0, 0, 0}, {0, 0, 0}, 0, QUAKE_MVDSV_NORMAL, 0, 0, 0};
    QuakeQwOutcome outcome;
    CHECK(quake_qw_state_run(&id, &command, &settings, scene, &outcome) == QUAKE_OK && outcome.ground == 0);
    CHECK(quake_mvdsv_state_run(&modern, &command, &settings, scene, &outcome) == QUAKE_OK && modern.on_ground);
    CHECK(id.origin[0] > START[0] && id.origin[0] == modern.origin[0]);
    command.buttons = QUAKE_QW_BUTTON_JUMP;
    CHECK(quake_qw_state_run(&id, &command, &settings, scene, &outcome) == QUAKE_OK && outcome.ground == QUAKE_NONE);

    CHECK(quake_qw_state_run(&id, &command, &settings, NULL, &outcome) == QUAKE_ERROR_POINTER);
    modern.move_type = 7;
    CHECK(quake_mvdsv_state_run(&modern, &command, &settings, scene, &outcome) == QUAKE_ERROR_ARGUMENT);
    settings.size = 4;
    CHECK(quake_qw_state_run(&id, &command, &settings, scene, &outcome) == QUAKE_ERROR_ARGUMENT);
}

static const QuakeNqCommand RUN = {1, 0.02, {0, 0, 0}, 400, 0, 0, 0, 0};

static QuakeNqPlayer new_player(void) {
    QuakeNqPlayer player = quake_nq_player_default();
    memcpy(player.entity.origin, START, sizeof START);
    return player;
}

/* Returns the player's x after one frame. */
static float test_stages(const QuakeNqServer *server) {
    QuakeNqSettings settings = quake_nq_settings_default();
    QuakeNqPlayer player = new_player();
    QuakeNqMotion motion = {{0}};
    QuakeNqEvent event;
    CHECK(quake_nq_player_resume(&player, &motion, server, &event) == QUAKE_ERROR_ARGUMENT);
    CHECK_OK(quake_nq_player_steer(&player, &RUN, &settings, server));
    CHECK_OK(quake_nq_player_apply_rules(&player, &RUN, server));
    CHECK_OK(quake_nq_entity_limit_velocity(&player.entity, &settings));
    CHECK_OK(quake_nq_player_prepare(&player, &RUN, &settings, server, &motion));
    CHECK(quake_nq_entity_resume(&player.entity, &motion, server, &event) == QUAKE_ERROR_ARGUMENT);
    const QuakeNqEventKind expected[3] = {QUAKE_NQ_EVENT_IMPACT, QUAKE_NQ_EVENT_LINK, QUAKE_NQ_EVENT_DONE};
    for (int i = 0; i < 3; i++) {
        CHECK(quake_nq_player_resume(&player, &motion, server, &event) == QUAKE_OK && event.kind == expected[i]);
    }
    CHECK(player.entity.on_ground);
    CHECK(quake_nq_player_steer(&player, &RUN, &settings, NULL) == QUAKE_ERROR_POINTER);
    return player.entity.origin[0];
}

static void finish(QuakeNqEntity *entity, QuakeNqMotion *motion, const QuakeNqServer *server) {
    QuakeNqEvent event;
    do CHECK_OK(quake_nq_entity_resume(entity, motion, server, &event));
    while (event.kind != QUAKE_NQ_EVENT_DONE);
}

static uint32_t count_roll(void *context) {
    ++*(int *)context;
    return 0;
}

static void get_entity(void *context, size_t index, QuakeNqEntity *out) {
    *out = ((const QuakeNqEntity *)context)[index];
}

static void set_entity(void *context, size_t index, const QuakeNqEntity *entity) {
    ((QuakeNqEntity *)context)[index] = *entity;
}

static size_t next_rider(void *context, size_t from, uint32_t pusher, const QuakeBox *reach) {
    (void)reach;
    while (from < 2 && ((const QuakeNqEntity *)context)[from].ground != pusher) from++;
    return from;
}

static void push(const QuakeNqEntities *entities, const QuakeNqServer *server) {
    QuakeNqMotion motion;
    QuakeNqEvent event;
    QuakeNqMoved notes[2];
    CHECK_OK(quake_nq_motion_push(0, 0.5f, notes, 2, &motion));
    do CHECK_OK(quake_nq_entities_resume(entities, &motion, server, &event));
    while (event.kind != QUAKE_NQ_EVENT_DONE);
}

static void test_monster_and_lift(const QuakeNqServer *server) {
    QuakeNqSettings settings = quake_nq_settings_default();
    QuakeNqEntity entities[2] = {quake_nq_entity_default(), new_player().entity}, *monster = &entities[1];
    QuakeNqMotion motion;
    uint32_t flag;
    monster->move_type = QUAKE_NQ_MOVE_STEP;
    monster->velocity[2] = -9999;
    CHECK(quake_nq_entity_limit_velocity(monster, &settings) == QUAKE_OK && monster->velocity[2] == -2000);
    CHECK(quake_nq_motion_toss(1, &settings, 0.1, &motion) == QUAKE_ERROR_ARGUMENT);
    CHECK_OK(quake_nq_motion_toss(monster->move_type, &settings, 0.1, &motion));
    finish(monster, &motion, server);
    CHECK(quake_nq_entity_update_water(monster, server, &flag) == QUAKE_OK && !flag && monster->on_ground);
    CHECK(quake_nq_entity_has_footing(monster, server, &flag) == QUAKE_OK && flag);
    CHECK(quake_nq_entity_step(monster, 0, 8, NULL, server, &flag) == QUAKE_OK && flag && monster->origin[0] == -472);
    QuakeNqGoal goal = {{0, 0, 0}, {{0, 0, 0}, {0, 0, 0}}, 0, 0};
    int rolls = 0;
    CHECK(quake_nq_motion_chase(&goal, 8, NULL, NULL, &motion) == QUAKE_ERROR_POINTER);
    CHECK_OK(quake_nq_motion_chase(&goal, 8, count_roll, &rolls, &motion));
    finish(monster, &motion, server);
    CHECK(rolls == 1);
    monster->ideal_yaw = 90;
    CHECK(quake_nq_entity_turn(monster) == QUAKE_OK && monster->angles[1] > 19 && monster->origin[0] == -464);

    entities[0].body = monster->ground = 9;
    entities[0].move_type = QUAKE_NQ_MOVE_PUSH;
    entities[0].velocity[2] = 8;
    const QuakeNqEntities array = {2, entities, NULL, NULL, NULL, NULL};
    const QuakeNqEntities hosted = {2, NULL, entities, get_entity, set_entity, next_rider};
    push(&array, server);
    CHECK(monster->origin[2] == STANDING + 4);
    monster->on_ground = 1;
    push(&hosted, server);
    CHECK(monster->origin[2] == STANDING + 8 && entities[0].origin[2] == 8);
    monster->move_type = 1;
    CHECK(quake_nq_entity_turn(monster) == QUAKE_ERROR_ARGUMENT);
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    size_t size, count;
    uint8_t *bytes = read_file(argv[1], "maps/sample.bsp", &size);
    QuakeCollisionMap *map;
    QuakeCollisionWorld *world;
    CHECK_OK(quake_collision_map_load(bytes, size, QUAKE_SIMD_AUTO, &map, NULL));
    CHECK_OK(quake_collision_world_new(map, &world));
    free(bytes);
    test_layouts();

    int traces = 0;
    QuakeQwHost host = {&traces, floor_trace, floor_is_free, floor_contents, NULL, NULL};
    QuakeQwScene level = {NULL, NULL, 0, NULL}, hosted = {NULL, NULL, 0, &host};
    CHECK_OK(quake_collision_map_model(map, 0, &level.map));
    test_quakeworld(&level);
    test_quakeworld(&hosted);
    CHECK(traces > 0);

    QuakeNqServer ours = {world, NULL, NULL, NULL, NULL, NULL};
    QuakeNqServer theirs = {NULL, &traces, floor_move, floor_contents, floor_is_brush, floor_reach};
    test_monster_and_lift(&ours);
    test_monster_and_lift(&theirs);

    QuakeNqSettings settings = quake_nq_settings_default();
    QuakeNqPlayer player = new_player();
    QuakeNqEvent events[4];
    QuakeBody body = {QUAKE_SOLID_SLIDEBOX, {-480, 0, STANDING}, player.entity.bounds, 0, 0, 0, 0};
    CHECK(quake_nq_player_run(&player, &RUN, &settings, world, events, 4, &count) == QUAKE_ERROR_NOT_FOUND);
    CHECK_OK(quake_collision_world_insert(world, player.entity.body, &body, NULL));
    CHECK_OK(quake_nq_player_run(&player, &RUN, &settings, world, events, 4, &count));
    CHECK(count == 1 && events[0].kind == QUAKE_NQ_EVENT_IMPACT && events[0].other == 0);
    CHECK(player.entity.origin[0] == test_stages(&ours) && player.entity.origin[0] == test_stages(&theirs));

    quake_collision_world_free(world);
    quake_collision_map_free(map);
    return EXIT_SUCCESS;
}
