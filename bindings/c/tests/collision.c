/* Collision from C, on the built-in level and on a hull of the host's own. */
#include <string.h>

#include "check.h"

static const QuakeBox PLAYER = {{-16, -16, -24}, {16, 16, 32}};
/* From above the terrace, on which a player stands at 88. */
static const QuakeSegment DROP = {{-480, 0, 120}, {-480, 0, 56}};

static void test_layouts(void) {
    CHECK(sizeof(QuakeSegment) == 24 && sizeof(QuakeBox) == 24 && sizeof(QuakeTriggerCursor) == 16);
    CHECK(sizeof(QuakeTrace) == 48 && offsetof(QuakeTrace, all_solid) == 32 && offsetof(QuakeTrace, body) == 44);
    CHECK(sizeof(QuakeHullPlane) == 20 && sizeof(QuakeHullNode) == 12 && sizeof(QuakeMapChecksums) == 8);
    CHECK(sizeof(QuakeBody) == 56 && sizeof(QuakeMove) == 60 && offsetof(QuakeMove, mover) == 52);
    CHECK(offsetof(QuakeObstacle, bounds) == sizeof(void *) + 12);
    CHECK(offsetof(QuakeCandidate, id) == sizeof(QuakeObstacle) + 24);
    CHECK(sizeof(QuakeCollisionMapInfo) == 5 * sizeof(size_t));
}

static void test_own_hull(void) {
    QuakeHullPlane floor = {{0, 0, 1}, 88, 2};
    QuakeHullNode node = {0, {QUAKE_CONTENTS_EMPTY, QUAKE_CONTENTS_SOLID}};
    int32_t roots[3] = {QUAKE_CONTENTS_WATER, 0, 0};
    QuakeHull *hulls[3];
    QuakeError error;
    CHECK_OK(quake_hulls_new(&floor, 1, &node, 1, roots, 3, QUAKE_SIMD_AUTO, hulls, NULL));

    QuakeContents contents;
    CHECK_OK(quake_hull_contents(hulls[0], DROP.start, &contents));
    CHECK(contents == QUAKE_CONTENTS_WATER);
    CHECK(quake_hull_contents(NULL, DROP.start, &contents) == QUAKE_ERROR_POINTER);

    QuakeTrace one, many[100];
    QuakeSegment segments[100];
    for (int i = 0; i < 100; i++) segments[i] = DROP;
    CHECK_OK(quake_hull_trace(hulls[1], QUAKE_TRACE_MVDSV, &DROP, &one));
    CHECK(one.end[2] == 88.03125f && one.normal[2] == 1 && one.node == 0 && one.side == 0 && one.body == QUAKE_NONE);
    CHECK_OK(quake_hull_trace_many(hulls[1], QUAKE_TRACE_MVDSV, segments, 100, many));
    CHECK(!memcmp(&one, &many[99], sizeof one));
    CHECK_OK(quake_hull_trace_many(hulls[1], QUAKE_TRACE_ID, NULL, 0, NULL));
    CHECK(quake_hull_trace_many(hulls[1], QUAKE_TRACE_ID, segments, 1, NULL) == QUAKE_ERROR_POINTER);
    CHECK(quake_hull_trace(hulls[1], 2, &DROP, &one) == QUAKE_ERROR_ARGUMENT);

    QuakeBrushModel *model;
    const QuakeHull *const *parts = (const QuakeHull *const *)hulls;
    CHECK(quake_brush_model_new(parts, 2, &PLAYER, &model, &error) == QUAKE_ERROR_ARGUMENT);
    CHECK_OK(quake_brush_model_new(parts, 3, &PLAYER, &model, NULL));
    for (int i = 0; i < 3; i++) quake_hull_free(hulls[i]);
    QuakeBox bounds;
    CHECK_OK(quake_brush_model_bounds(model, &bounds));
    CHECK(!memcmp(&bounds, &PLAYER, sizeof bounds));
    QuakeObstacle raised = {model, {0, 0, 10}, PLAYER};
    CHECK_OK(quake_obstacle_trace(&raised, QUAKE_TRACE_ID, &DROP, &PLAYER, &one));
    CHECK(one.end[2] == 98.03125f && one.dist == 88);
    quake_brush_model_free(model);

    node.children[1] = 0;
    CHECK(quake_hulls_new(&floor, 1, &node, 1, roots, 3, QUAKE_SIMD_AUTO, hulls, &error) == QUAKE_ERROR_ARGUMENT);
    CHECK(strstr(error.message, "cycle"));
    quake_hull_free(NULL);
    quake_brush_model_free(NULL);
}

static void test_leaves(const QuakeCollisionMap *map) {
    QuakeCollisionMapInfo info;
    uint32_t leaf, leaves[64];
    uint8_t levels[4], row[4096];
    size_t count, again;
    CHECK_OK(quake_collision_map_info(map, &info));
    CHECK(info.model_count > 1 && info.hull_count == 3 && info.row_size <= sizeof row && info.memory > 0);
    CHECK_OK(quake_collision_map_leaf_at(map, DROP.start, &leaf));
    CHECK(leaf > 0 && leaf < info.leaf_count);
    CHECK_OK(quake_collision_map_ambient_levels(map, leaf, levels));
    CHECK(quake_collision_map_ambient_levels(map, (uint32_t)info.leaf_count, levels) == QUAKE_ERROR_NOT_FOUND);

    const uint8_t *own_byte = &row[(leaf - 1) / 8], own_bit = (uint8_t)(1 << (leaf - 1) % 8);
    CHECK(quake_collision_map_pvs(map, leaf, row, sizeof row) == QUAKE_OK && *own_byte & own_bit);
    CHECK(quake_collision_map_phs(map, leaf, row, sizeof row) == QUAKE_OK && *own_byte & own_bit);
    CHECK(quake_collision_map_fat_pvs(map, DROP.start, row, sizeof row) == QUAKE_OK && *own_byte & own_bit);
    CHECK(quake_collision_map_pvs(map, leaf, row, info.row_size - 1) == QUAKE_ERROR_BUFFER);
    CHECK(quake_collision_map_fat_pvs(map, NULL, row, sizeof row) == QUAKE_ERROR_POINTER);

    QuakeBox around = {{-500, -20, 100}, {-460, 20, 140}};
    CHECK_OK(quake_collision_map_leaves_in_box(map, &around, leaves, 64, &count));
    CHECK_OK(quake_collision_map_leaves_in_box(map, &around, NULL, 0, &again));
    CHECK(count > 0 && count == again);
}

static void test_candidates(const QuakeCollisionMap *map) {
    const QuakeBrushModel *model;
    const QuakeHull *hull;
    QuakeTrace trace;
    CHECK(quake_collision_map_model(map, 9999, &model) == QUAKE_ERROR_NOT_FOUND);
    CHECK_OK(quake_collision_map_model(map, 0, &model));
    CHECK(quake_brush_model_hull(model, 3, &hull) == QUAKE_ERROR_NOT_FOUND);
    CHECK_OK(quake_brush_model_hull(model, 1, &hull));
    QuakeCandidate list[2] = {{{model, {0, 0, 0}, PLAYER}, PLAYER, 0}, {{NULL, {-480, 0, 40}, PLAYER}, PLAYER, 7}};
    CHECK_OK(quake_candidates_trace(list, 1, &DROP, &trace));
    CHECK(trace.body == 0 && trace.end[2] == 88.03125f);
    CHECK_OK(quake_candidates_trace(list, 2, &DROP, &trace));
    CHECK(trace.body == 7 && trace.end[2] == 96.03125f && trace.node == 4);
    CHECK(quake_candidates_trace(NULL, 2, &DROP, &trace) == QUAKE_ERROR_POINTER);
}

static int32_t body_hit(const QuakeCollisionWorld *world) {
    QuakeMove move = quake_move_default();
    QuakeTrace trace;
    move.segment = DROP;
    move.bounds = PLAYER;
    CHECK_OK(quake_collision_world_trace(world, &move, &trace));
    move.mode = 3;
    CHECK(quake_collision_world_trace(world, &move, &trace) == QUAKE_ERROR_ARGUMENT);
    return trace.body;
}

/* Frees the map, which the world outlives. */
static void test_world(QuakeCollisionMap *map) {
    QuakeCollisionWorld *world;
    const QuakeBrushModel *model;
    uint32_t index, found[4];
    CHECK(quake_collision_world_new(NULL, &world) == QUAKE_ERROR_POINTER);
    CHECK_OK(quake_collision_world_new(map, &world));
    CHECK_OK(quake_collision_map_model(map, 1, &model));
    CHECK(quake_collision_world_add_model(world, model, &index) == QUAKE_OK && index > 1);
    quake_collision_map_free(map);

    QuakeBody body = {QUAKE_SOLID_TRIGGER, {-480, 0, 40}, PLAYER, 0, 0, 0, 0};
    CHECK(quake_collision_world_insert(world, 0, &body, NULL) == QUAKE_ERROR_ARGUMENT);
    CHECK_OK(quake_collision_world_insert(world, 1, &body, NULL));
    body.solid = QUAKE_SOLID_SLIDEBOX;
    CHECK_OK(quake_collision_world_insert(world, 2, &body, NULL));
    CHECK(body_hit(world) == 2);

    QuakeTriggerCursor cursor = {{0, 0}};
    int32_t trigger;
    CHECK(quake_collision_world_next_trigger(world, 2, &cursor, &trigger) == QUAKE_OK && trigger == 1);
    CHECK(quake_collision_world_next_trigger(world, 2, &cursor, &trigger) == QUAKE_OK && trigger == QUAKE_NONE);
    QuakeBox reach;
    size_t count;
    CHECK(quake_collision_world_reach(world, 2, &reach) == QUAKE_OK && reach.maxs[2] == 73);
    CHECK(quake_collision_world_bodies_in_box(world, &reach, found, 4, &count) == QUAKE_OK && count == 2);

    CHECK(quake_collision_world_unlink(world, 2) == QUAKE_OK && body_hit(world) == 0);
    CHECK(quake_collision_world_link(world, 2, body.origin) == QUAKE_OK && body_hit(world) == 2);
    CHECK(quake_collision_world_body(world, 2, &body) == QUAKE_OK && body.solid == QUAKE_SOLID_BOX);
    body.solid = QUAKE_SOLID_NOT;
    CHECK(quake_collision_world_write(world, 2, &body) == QUAKE_OK && body_hit(world) == 0);
    CHECK(quake_collision_world_link(world, 3, body.origin) == QUAKE_ERROR_NOT_FOUND);

    QuakeContents contents;
    const float pool[3] = {-60, 0, -56};
    CHECK(quake_collision_world_contents(world, pool, &contents) == QUAKE_OK && contents == QUAKE_CONTENTS_WATER);
    quake_collision_world_free(world);
    quake_collision_world_free(NULL);
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    size_t size;
    uint8_t *bytes = read_file(argv[1], "maps/sample.bsp", &size);
    QuakeCollisionMap *map;
    QuakeMapChecksums sums;
    QuakeError error;
    CHECK(quake_collision_map_load(bytes, 100, QUAKE_SIMD_AUTO, &map, &error) == QUAKE_ERROR_FORMAT);
    CHECK(quake_collision_map_load(bytes, size, 99, &map, &error) == QUAKE_ERROR_ARGUMENT);
    CHECK(strstr(quake_status_message(error.status), "argument") && strstr(quake_status_message(-1), "unknown"));
    CHECK(quake_simd_best() != QUAKE_SIMD_AUTO);
    CHECK_OK(quake_collision_map_load(bytes, size, quake_simd_best(), &map, &error));
    CHECK(quake_map_checksums(bytes, size, &sums, NULL) == QUAKE_OK && sums.full != sums.without_visibility);
    free(bytes);

    test_layouts();
    test_own_hull();
    test_leaves(map);
    test_candidates(map);
    test_world(map);
    quake_collision_map_free(NULL);
    return EXIT_SUCCESS;
}
