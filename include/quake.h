/* libquake: Quake's formats, collision, movement, mixer and software renderer.
 * SPDX-License-Identifier: GPL-2.0-or-later
 *
 * Written by cbindgen from ffi/src: run ffi/write-header.sh after a change there.
 *
 * Rules for every function, unless its own comment says otherwise:
 *
 * - Names are quake_<type>_<verb>. The receiver comes first, then inputs, then outputs.
 * - A function that can fail returns a QuakeStatus, and writes its outputs only on success. Where the cause needs
 *   words, the last argument is a QuakeError, which may be NULL. No panic or exception leaves the library.
 * - Pointers are borrowed for the call alone. They must not be NULL, but an array of no elements may be.
 *   File bytes need no alignment and are never written to.
 * - A handle comes from a _new or _load function and is the caller's until its _free function, which accepts NULL.
 * - A handle passed as const may be used by any number of threads at once; otherwise by one at a time.
 * - A descriptor (a struct that starts with `size`) comes from its _default() function, so that it can grow.
 * - Flags are integers: zero is false. Lengths are in Quake units, angles in degrees (pitch, yaw, roll), times in
 *   seconds.
 * - The library has no global state, opens no file and starts no thread.
 */

#ifndef QUAKE_H
#define QUAKE_H

#include <stddef.h>
#include <stdint.h>

// The size of `QuakeError.message`, in bytes.
#define QUAKE_ERROR_MESSAGE_SIZE 256

// The most touches that a command can report.
#define QUAKE_Q2_MAX_TOUCHES 10

// The value of `QuakeQ2Body.model` for a box.
#define QUAKE_Q2_BOX 4294967295

// A Quake II map, prepared for collision. It never changes, so any number of threads may use it at once.
typedef struct QuakeQ2Map QuakeQ2Map;

// The state of a map's area portals: one for each game that is played on it. It does not borrow the map.
typedef struct QuakeQ2Portals QuakeQ2Portals;

// An instruction set for the vector kernels: one of the `QUAKE_SIMD_*` values. It changes speed, never results.
typedef uint32_t QuakeSimd;

// What a call came to: `QUAKE_OK` or one of the `QUAKE_ERROR_*` values.
typedef int32_t QuakeStatus;

// The cause of a failure. A function that takes one fills it in only when it fails; pass NULL to ignore it.
typedef struct QuakeError {
    // The status that the function returned.
    QuakeStatus status;
    // The cause, in English: UTF-8, ending in a NUL.
    char message[QUAKE_ERROR_MESSAGE_SIZE];
} QuakeError;

// How much a map has of everything.
typedef struct QuakeQ2MapInfo {
    // Model 0 is the world.
    uint32_t model_count;
    // Of all the models.
    uint32_t node_count;
    // Of all the models.
    uint32_t leaf_count;
    // The highest cluster of any leaf, plus 1. A set of clusters takes `(cluster_count + 7) / 8` bytes.
    uint32_t cluster_count;
    // With area 0. A set of areas takes `(area_count + 7) / 8` bytes.
    uint32_t area_count;
} QuakeQ2MapInfo;

// The world, or a thing that moves in it. Laid out as the game's `cmodel_t`.
typedef struct QuakeQ2Model {
    // The least corner of a box around it, grown by 1.
    float mins[3];
    // The greatest corner of that box.
    float maxs[3];
    // Where its sounds and lights come from.
    float origin[3];
    // The top of its tree: a node, or leaf `-1 - head` if negative.
    int32_t head;
} QuakeQ2Model;

// A convex piece of space.
typedef struct QuakeQ2Leaf {
    // The game's `CONTENTS_*` bits.
    uint32_t contents;
    // Its row and bit in the sets of clusters, or -1.
    int32_t cluster;
    // The area that it is in. Area 0 is outside the level.
    uint32_t area;
} QuakeQ2Leaf;

// What `quake_q2_map_leaves_in_box` found.
typedef struct QuakeQ2BoxLeaves {
    // How many leaves were written.
    uint32_t count;
    // The first node that has the box on both sides, or -1.
    int32_t top;
} QuakeQ2BoxLeaves;

// One of a cluster's two sets: `QUAKE_Q2_PVS` or `QUAKE_Q2_PHS`.
typedef uint32_t QuakeQ2Sense;

// The plane that stopped a trace. Laid out as the game's `cplane_t`.
typedef struct QuakeQ2Plane {
    // The direction that it faces, in the world's frame.
    float normal[3];
    // Its distance from the origin, in the frame of the model or box.
    float dist;
    // The map's plane type: 0 to 2 for a normal along that axis, otherwise 3 to 5.
    uint8_t kind;
    // Bit k is set when component k of the unturned normal is negative. Always 0 on a box body.
    uint8_t sign_bits;
    // Zero.
    uint8_t padding[2];
} QuakeQ2Plane;

// What the side of a brush is like. Laid out as the game's `csurface_t`.
typedef struct QuakeQ2Surface {
    // The first 15 bytes of its texture's name, and a NUL.
    char name[16];
    // The game's `SURF_*` bits.
    uint32_t flags;
    // The strength of its light.
    int32_t value;
} QuakeQ2Surface;

// How far a sweep got, and what stopped it. Laid out as the game's `trace_t`.
typedef struct QuakeQ2Trace {
    // It began and ended inside one brush.
    int32_t all_solid;
    // It began inside a brush, or touching one.
    int32_t start_solid;
    // The part of the way that it went, from 0 to 1.
    float fraction;
    // Where it stopped.
    float end[3];
    // The plane that stopped it, or zeros.
    struct QuakeQ2Plane plane;
    // The surface on that plane, or one of zeros. Never NULL; it is the map's, and lives as long.
    const struct QuakeQ2Surface *surface;
    // The contents of the brush that stopped it.
    uint32_t contents;
    // The host's name for what stopped it, from a scene. Otherwise NULL.
    void *entity;
} QuakeQ2Trace;

// The host's own collision. A descriptor. The callbacks run on the calling thread, in the game's order, and must
// return. Each vector is three floats, borrowed for the callback alone.
typedef struct QuakeQ2Host {
    // The size of this struct, in bytes.
    uint32_t size;
    // Passed to the callbacks.
    void *context;
    // Sweeps a box against all that stops the player, and fills in `trace`. An `entity` of NULL is nothing.
    void (*trace)(void *context,
                  const float *start,
                  const float *mins,
                  const float *maxs,
                  const float *end,
                  struct QuakeQ2Trace *trace);
    // Returns all the contents at a point.
    uint32_t (*contents)(void *context, const float *point);
} QuakeQ2Host;

// All that one command hands to the next. Laid out as the game's `pmove_state_t`.
typedef struct QuakeQ2Player {
    // The game's `pmtype_t`: 0 normal, 1 spectator, 2 dead, 3 gib, 4 frozen.
    int32_t mode;
    // In eighths of a unit.
    int16_t origin[3];
    // In eighths of a unit a second.
    int16_t velocity[3];
    // The game's `PMF_*` bits: 1 ducked, 2 jump held, 4 on ground, 8 water jump, 16 landing, 32 teleported.
    // The others are kept.
    uint8_t flags;
    // What is left of a water jump, a landing or a teleport, in steps of 8 ms.
    uint8_t timer;
    // In units a second squared. The game's is 800.
    int16_t gravity;
    // Added to a command's angles, in 65536ths of a turn.
    int16_t delta_angles[3];
} QuakeQ2Player;

// What a player asks for. Laid out as the game's `usercmd_t`.
typedef struct QuakeQ2Command {
    // How long it lasts, in milliseconds.
    uint8_t msec;
    // Not used by movement.
    uint8_t buttons;
    // In 65536ths of a turn.
    int16_t angles[3];
    // The speed wished for forwards, in units a second.
    int16_t forward;
    // The speed wished for to the right.
    int16_t side;
    // The speed wished for upwards. From 10 it jumps, and below 0 it ducks.
    int16_t up;
    // Not used by movement.
    uint8_t impulse;
    // Not used by movement.
    uint8_t light_level;
} QuakeQ2Command;

// What the host decides about a command: 0, or `QUAKE_Q2_MOVE_*` bits.
typedef uint32_t QuakeQ2MoveOptions;

// Whose way of combining the world and the bodies to follow: one of the `QUAKE_Q2_RULE_*` values.
typedef uint32_t QuakeQ2Rule;

// A model or a box, at a place.
typedef struct QuakeQ2Body {
    // The host's name for it, which is handed back and never followed.
    void *entity;
    // One of the map's models, or `QUAKE_Q2_BOX`. Any other number is empty space.
    uint32_t model;
    // Where it is.
    float origin[3];
    // How a model is turned. A box never is.
    float angles[3];
    // A box's least corner, relative to `origin`. Its contents are `CONTENTS_MONSTER`.
    float mins[3];
    // A box's greatest corner.
    float maxs[3];
} QuakeQ2Body;

// The world, and the bodies in it. A descriptor; what it points to is borrowed for each call.
typedef struct QuakeQ2Scene {
    // The size of this struct, in bytes.
    uint32_t size;
    // Default: `QUAKE_Q2_RULE_SERVER`.
    QuakeQ2Rule rule;
    // The world and the bodies' models. It must be set.
    const struct QuakeQ2Map *map;
    // The host's name for the world, which is handed back and never followed. Default: 1, as in the game's client.
    void *world_entity;
    // The bodies, whose order can decide a result.
    const struct QuakeQ2Body *bodies;
    // Default: 0.
    size_t body_count;
} QuakeQ2Scene;

// What a command found out, besides the new state: the results in the game's `pmove_t`. What it did not get to is 0.
typedef struct QuakeQ2MoveReport {
    // How many of `touches` are set.
    uint32_t touch_count;
    // The host's names for what the player ran into or stood on, in order and with repeats.
    void *touches[QUAKE_Q2_MAX_TOUCHES];
    // Where the player looks.
    float view_angles[3];
    // The height of the eyes above the origin.
    float view_height;
    // The least corner of the player's box.
    float mins[3];
    // The greatest corner of the player's box.
    float maxs[3];
    // The host's name for what the player stands on, or NULL.
    void *ground;
    // All the contents at the feet, if they are in liquid.
    uint32_t water_type;
    // How deep the player is in liquid: 0 not at all, 1 to the feet, 2 to the waist, 3 to the eyes.
    uint32_t water_level;
} QuakeQ2MoveReport;

// A box that moves in a straight line. With equal ends, it tests whether the box fits there.
typedef struct QuakeQ2Sweep {
    // Where it begins.
    float start[3];
    // Where it would end.
    float end[3];
    // The box's least corner, relative to those points. All zero, with `maxs`, makes a ray.
    float mins[3];
    // The box's greatest corner.
    float maxs[3];
    // Brushes stop it only if their contents share a bit with this: the game's `MASK_*`.
    uint32_t mask;
} QuakeQ2Sweep;

// The fastest one that the CPU has.
#define QUAKE_SIMD_AUTO 0

// What every CPU of the target has: SSE2, NEON or wasm's SIMD128.
#define QUAKE_SIMD_BASELINE 1

// x86-64-v3: Haswell, Zen and later.
#define QUAKE_SIMD_AVX2 2

// Ice Lake's AVX-512, with VBMI and VBMI2: also Zen 4 and later.
#define QUAKE_SIMD_AVX512 3

// The call succeeded.
#define QUAKE_OK 0

// A pointer that must not be NULL is NULL, or is not aligned for its type.
#define QUAKE_ERROR_POINTER 1

// An argument is outside its documented range.
#define QUAKE_ERROR_ARGUMENT 2

// The bytes are not a usable file of the expected format.
#define QUAKE_ERROR_FORMAT 3

// An output buffer is too small.
#define QUAKE_ERROR_BUFFER 4

// The CPU or this build lacks what was asked for.
#define QUAKE_ERROR_UNSUPPORTED 5

// Nothing has that name or number.
#define QUAKE_ERROR_NOT_FOUND 6

// A fault in libquake itself. Free the handles that the call was given.
#define QUAKE_ERROR_INTERNAL 7

// The clusters that may be seen.
#define QUAKE_Q2_PVS 0

// The clusters that may be heard.
#define QUAKE_Q2_PHS 1

// Steer in the air as in QuakeWorld: the server's `sv_airaccelerate` is not 0.
#define QUAKE_Q2_MOVE_AIR_ACCELERATE 1

// First nudge the player out of any wall: the state has been changed from outside since the last command.
#define QUAKE_Q2_MOVE_SNAP_INITIAL 2

// A trace names the world even if it hits nothing, and ignores the bodies if the world stops it at once.
#define QUAKE_Q2_RULE_SERVER 0

// That of prediction: a trace names the world only if it hits it, and boxes have no contents at a point.
#define QUAKE_Q2_RULE_CLIENT 1

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The instruction set that `QUAKE_SIMD_AUTO` stands for on this CPU.
QuakeSimd quake_simd_best(void);

// A short description of a status. The string is static.
const char *quake_status_message(QuakeStatus status);

// The number by which a server and its clients agree that they have the same map, from the whole of its file.
QuakeStatus quake_q2_bsp_checksum(const uint8_t *bytes, size_t size, uint32_t *sum);

// Reads and prepares a BSP38 or QBSP file. The map copies what it needs, so the bytes may be freed afterwards.
QuakeStatus quake_q2_map_load(const uint8_t *bytes,
                              size_t size,
                              QuakeSimd simd,
                              struct QuakeQ2Map **map,
                              struct QuakeError *error);

// Frees a map, and with it the surfaces that its traces point to.
void quake_q2_map_free(struct QuakeQ2Map *map);

// Counts a map's parts.
QuakeStatus quake_q2_map_info(const struct QuakeQ2Map *map, struct QuakeQ2MapInfo *info);

// Describes a model, or returns `QUAKE_ERROR_NOT_FOUND`.
QuakeStatus quake_q2_map_model(const struct QuakeQ2Map *map, uint32_t index, struct QuakeQ2Model *model);

// Describes a leaf, or returns `QUAKE_ERROR_NOT_FOUND`.
QuakeStatus quake_q2_map_leaf(const struct QuakeQ2Map *map, uint32_t index, struct QuakeQ2Leaf *leaf);

// The index of the world's leaf at a point of three floats.
QuakeStatus quake_q2_map_leaf_at(const struct QuakeQ2Map *map, const float *point, uint32_t *leaf);

// The world's contents at a point of three floats.
QuakeStatus quake_q2_map_contents(const struct QuakeQ2Map *map, const float *point, uint32_t *contents);

// Writes the first `capacity` of the leaves under `head` that a box meets, solid ones included, fronts before backs.
// `head` is a model's, or any node. `mins` and `maxs` are three floats each.
QuakeStatus quake_q2_map_leaves_in_box(const struct QuakeQ2Map *map,
                                       int32_t head,
                                       const float *mins,
                                       const float *maxs,
                                       uint32_t *leaves,
                                       size_t capacity,
                                       struct QuakeQ2BoxLeaves *result);

// Writes the clusters that may be seen or heard from `cluster`: cluster n is bit `n % 8` of byte `n / 8`.
// From cluster -1 nothing is; on a map without visibility, everything.
QuakeStatus quake_q2_map_cluster_set(const struct QuakeQ2Map *map,
                                     int32_t cluster,
                                     QuakeQ2Sense sense,
                                     uint8_t *set,
                                     size_t capacity);

// Whether some leaf under `head`, a node or a negated leaf, has its cluster in a set of `size` bytes.
QuakeStatus quake_q2_map_any_leaf_in_set(const struct QuakeQ2Map *map,
                                         int32_t head,
                                         const uint8_t *set,
                                         size_t size,
                                         uint32_t *any);

// A host whose callbacks are yet to be set.
struct QuakeQ2Host quake_q2_host_default(void);

// Runs one command in a scene, where `mask` says what stops the player, and leaves the new state in `player`.
QuakeStatus quake_q2_player_move(struct QuakeQ2Player *player,
                                 const struct QuakeQ2Command *command,
                                 QuakeQ2MoveOptions options,
                                 const struct QuakeQ2Scene *scene,
                                 uint32_t mask,
                                 struct QuakeQ2MoveReport *report);

// Runs one command over the host's own collision, and leaves the new state in `player`.
QuakeStatus quake_q2_player_move_hosted(struct QuakeQ2Player *player,
                                        const struct QuakeQ2Command *command,
                                        QuakeQ2MoveOptions options,
                                        const struct QuakeQ2Host *host,
                                        struct QuakeQ2MoveReport *report);

// Makes the state for a map, with every portal closed.
QuakeStatus quake_q2_portals_new(const struct QuakeQ2Map *map, struct QuakeQ2Portals **portals);

// Frees the state.
void quake_q2_portals_free(struct QuakeQ2Portals *portals);

// Opens or closes a portal. A number that the map does not use changes nothing.
QuakeStatus quake_q2_portals_set_open(struct QuakeQ2Portals *portals, uint32_t portal, uint32_t open);

// Whether a portal is open, for saving a game.
QuakeStatus quake_q2_portals_is_open(const struct QuakeQ2Portals *portals, uint32_t portal, uint32_t *open);

// Whether open portals lead from one area to the other. An area that does not exist is joined to nothing.
QuakeStatus quake_q2_portals_connected(const struct QuakeQ2Portals *portals,
                                       uint32_t from,
                                       uint32_t to,
                                       uint32_t *connected);

// Writes the areas that are joined to `area`: area n is bit `n % 8` of byte `n / 8`. For area 0, that is all of them.
QuakeStatus quake_q2_portals_area_bits(const struct QuakeQ2Portals *portals,
                                       uint32_t area,
                                       uint8_t *bits,
                                       size_t capacity);

// A scene with no map and no bodies.
struct QuakeQ2Scene quake_q2_scene_default(void);

// Sweeps a box through the world and every body.
QuakeStatus quake_q2_scene_trace(const struct QuakeQ2Scene *scene,
                                 const struct QuakeQ2Sweep *sweep,
                                 struct QuakeQ2Trace *trace);

// The contents of the world and the bodies at a point of three floats.
QuakeStatus quake_q2_scene_contents(const struct QuakeQ2Scene *scene, const float *point, uint32_t *contents);

// Sweeps a box through the world. A sweep with a NaN, or a number beyond 1e15, is all solid.
QuakeStatus quake_q2_map_trace(const struct QuakeQ2Map *map,
                               const struct QuakeQ2Sweep *sweep,
                               struct QuakeQ2Trace *trace);

// Sweeps `count` boxes through the world, each into the trace with the same index.
QuakeStatus quake_q2_map_trace_many(const struct QuakeQ2Map *map,
                                    const struct QuakeQ2Sweep *sweeps,
                                    size_t count,
                                    struct QuakeQ2Trace *traces);

// Sweeps a box against one body alone.
QuakeStatus quake_q2_map_trace_body(const struct QuakeQ2Map *map,
                                    const struct QuakeQ2Body *body,
                                    const struct QuakeQ2Sweep *sweep,
                                    struct QuakeQ2Trace *trace);

// One body's contents at a point of three floats.
QuakeStatus quake_q2_map_body_contents(const struct QuakeQ2Map *map,
                                       const struct QuakeQ2Body *body,
                                       const float *point,
                                       uint32_t *contents);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* QUAKE_H */
