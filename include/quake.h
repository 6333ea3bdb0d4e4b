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
 * - A descriptor (a struct that starts with `size`) comes from its _default() function. Later versions put
 *   new fields in its `reserved` room, so a program that was linked earlier gets their defaults.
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

// In place of a body's or a node's number: none.
#define QUAKE_NONE -1

// Quake's own format, with 16-bit indices.
#define QUAKE_BSP_FORMAT_29 0

// BSP2.
#define QUAKE_BSP_FORMAT_2 1

// 2PSB.
#define QUAKE_BSP_FORMAT_2PSB 2

// Half-Life's format.
#define QUAKE_BSP_FORMAT_30 3

// The lump that holds the entity text, for `quake_entities_load`. The others are numbered as in the file, up to 14.
#define QUAKE_BSP_LUMP_ENTITIES 0

// An opaque, lit texture.
#define QUAKE_BSP_TEXTURE_WALL 0

// A sky.
#define QUAKE_BSP_TEXTURE_SKY 1

// A liquid.
#define QUAKE_BSP_TEXTURE_LIQUID 2

// A texture in which index 255 is a hole.
#define QUAKE_BSP_TEXTURE_CUTOUT 3

// Nothing.
#define QUAKE_DEMO_NOP 1

// The end of the game.
#define QUAKE_DEMO_DISCONNECT 2

// `values`: which number of the status bar, and its value.
#define QUAKE_DEMO_UPDATE_STAT 3

// `values`: the protocol.
#define QUAKE_DEMO_VERSION 4

// `entity`: whose eyes the player has.
#define QUAKE_DEMO_SET_VIEW 5

// `entity`, `points[0]`; `values`: the sound's number, the volume in 255ths, the attenuation in 64ths, the channel.
#define QUAKE_DEMO_SOUND 6

// `seconds`: the server's clock.
#define QUAKE_DEMO_TIME 7

// `text`, for the console.
#define QUAKE_DEMO_PRINT 8

// `text`: console commands.
#define QUAKE_DEMO_STUFF_TEXT 9

// `points[0]`: the view's angles.
#define QUAKE_DEMO_SET_ANGLES 10

// `text`: the title; `values`: the protocol, its flags, the most players, the game type. See `quake_demo_model`.
#define QUAKE_DEMO_SERVER_INFO 11

// `values`: the style; `text`: its pattern.
#define QUAKE_DEMO_LIGHT_STYLE 12

// `values`: the player; `text`: the name.
#define QUAKE_DEMO_UPDATE_NAME 13

// `values`: the player and the score.
#define QUAKE_DEMO_UPDATE_FRAGS 14

// `client`.
#define QUAKE_DEMO_CLIENT_DATA 15

// `entity`; `values`: the channel.
#define QUAKE_DEMO_STOP_SOUND 16

// `values`: the player and the colours.
#define QUAKE_DEMO_UPDATE_COLORS 17

// `points`: the origin and the direction; `values`: the count and the colour.
#define QUAKE_DEMO_PARTICLES 18

// `values`: armour and health lost; `points[0]`: where the blow came from.
#define QUAKE_DEMO_DAMAGE 19

// `state`.
#define QUAKE_DEMO_SPAWN_STATIC 20

// `entity`, `state`.
#define QUAKE_DEMO_SPAWN_BASELINE 22

// `values`: id's `TE_*` number, and a coloured explosion's first colour and count; `points`, and a beam's `entity`.
#define QUAKE_DEMO_EFFECT 23

// `values`: a flag.
#define QUAKE_DEMO_SET_PAUSE 24

// `values`: the stage of connecting.
#define QUAKE_DEMO_SIGN_ON 25

// `text`, for the middle of the screen.
#define QUAKE_DEMO_CENTER_PRINT 26

// One more monster is dead.
#define QUAKE_DEMO_KILLED_MONSTER 27

// One more secret is found.
#define QUAKE_DEMO_FOUND_SECRET 28

// As `QUAKE_DEMO_SOUND`, without an entity or channel.
#define QUAKE_DEMO_SPAWN_STATIC_SOUND 29

// The level's results are shown.
#define QUAKE_DEMO_INTERMISSION 30

// `text`, at the end of an episode.
#define QUAKE_DEMO_FINALE 31

// `values`: the first track, and the one that repeats.
#define QUAKE_DEMO_CD_TRACK 32

// The order screen.
#define QUAKE_DEMO_SELL_SCREEN 33

// `text`, over a cut scene.
#define QUAKE_DEMO_CUTSCENE 34

// `text`: its name.
#define QUAKE_DEMO_SKYBOX 37

// The flash of picking something up.
#define QUAKE_DEMO_BONUS_FLASH 40

// `values`: density, red, green and blue in 255ths; `seconds`: how long the change takes.
#define QUAKE_DEMO_FOG 41

// `text`: its name.
#define QUAKE_DEMO_ACHIEVEMENT 52

// `values`: the sound's number.
#define QUAKE_DEMO_LOCAL_SOUND 56

// `entity`, and its whole `state`, filled in from its baseline; `values`: its effects, a flag for moving in steps, and
// the time to its next frame in 255ths of a second or -1.
#define QUAKE_DEMO_UPDATE 128

// A lump that is none of the other `QUAKE_DOOM_*` kinds.
#define QUAKE_DOOM_OTHER 0

// Palettes of 768 bytes.
#define QUAKE_DOOM_PALETTES 1

// Light tables of 256 bytes.
#define QUAKE_DOOM_LIGHT_TABLES 2

// A picture for `quake_doom_patch`.
#define QUAKE_DOOM_PATCH 3

// A floor or ceiling: rows of palette indices.
#define QUAKE_DOOM_FLAT 4

// Unsigned 8-bit mono samples.
#define QUAKE_DOOM_SOUND 5

// The name of a map, for `quake_doom_map`.
#define QUAKE_DOOM_MAP 6

// In a drawn picture, a pixel that is not a palette index but a hole.
#define QUAKE_DOOM_HOLE 65535

// How many of an archive's first bytes `quake_pak_locate` needs.
#define QUAKE_PAK_HEADER_SIZE 12

// What follows a loop's restart is added at the start of a 512-frame block: a click on every lap.
#define QUAKE_MIXER_FAULT_SEAM 1

// Resampling steps in 256ths, which plays 11,025 Hz sounds 1.4% flat at 48,000 Hz.
#define QUAKE_MIXER_FAULT_STEP 2

// Above 100 updates a second an ambient never fades in.
#define QUAKE_MIXER_FAULT_AMBIENT 4

// Half of the dynamic voices cannot be stopped, and entity 0 stops an ambient.
#define QUAKE_MIXER_FAULT_STOP 8

// The random start of a doubled sound can pass the sample's end.
#define QUAKE_MIXER_FAULT_OFFSET 16

// A voice out of earshot stands still, then jumps.
#define QUAKE_MIXER_FAULT_SILENT 32

// A very loud sum wraps around.
#define QUAKE_MIXER_FAULT_WRAP 64

// Only plain mono WAV files of 8 or 16 bits load, and loops in `smpl` chunks are ignored.
#define QUAKE_MIXER_FAULT_FORMATS 128

// Each frame is held until the next is due: Quake's sound.
#define QUAKE_RESAMPLER_STEP 0

// Frames are interpolated.
#define QUAKE_RESAMPLER_LINEAR 1

// Unsigned, with silence at 128.
#define QUAKE_PCM_U8 0

// Signed, in two bytes.
#define QUAKE_PCM_I16 1

// Signed, in three bytes.
#define QUAKE_PCM_I24 2

// Signed, in the low three of four bytes.
#define QUAKE_PCM_I24_IN_32 3

// Signed, in four bytes.
#define QUAKE_PCM_I32 4

// A float from -1 to 1.
#define QUAKE_PCM_F32 5

// A double from -1 to 1.
#define QUAKE_PCM_F64 6

// The `loop_start` of a sound that does not loop.
#define QUAKE_NO_LOOP 4294967295

// The file has no loop.
#define QUAKE_LOOP_NONE 0

// The loop is from a `cue ` chunk, as in id's files.
#define QUAKE_LOOP_CUE 1

// The loop is from a `smpl` chunk, which id's engines ignore.
#define QUAKE_LOOP_SAMPLER 2

// The number of ambient voices: water, sky, slime and lava, as in a map's leaves.
#define QUAKE_AMBIENTS 4

// A sample number that no mixer has.
#define QUAKE_NO_SAMPLE 4294967295

// The bit of `QuakeQwCommand.buttons` that jumps and swims up.
#define QUAKE_QW_BUTTON_JUMP 2

// The most bodies that one command can touch.
#define QUAKE_QW_MAX_TOUCHES 10

// The most touches that a command can report.
#define QUAKE_Q2_MAX_TOUCHES 10

// The value of `QuakeQ2Body.model` for a box.
#define QUAKE_Q2_BOX 4294967295

// The bytes in a light table: 64 rows of 256 colours.
#define QUAKE_COLORMAP_SIZE 16384

// The number of light styles in a frame.
#define QUAKE_LIGHT_STYLES 64

// The most threads that a frame is shared among. Any more stay idle.
#define QUAKE_MAX_THREADS 256

// Faces of a map: a door, a lift, a box of shells.
#define QUAKE_MODEL_BRUSH 0

// Triangles with a skin: a monster, a weapon.
#define QUAKE_MODEL_ALIAS 1

// A flat picture: an explosion.
#define QUAKE_MODEL_SPRITE 2

// The field of view is that of a 4:3 screen, and a wider screen sees more at the sides.
#define QUAKE_FEATURE_WIDE_VIEW (1 << 0)

// The weapon is drawn above a field of view of 90 degrees too, as it looks at 90.
#define QUAKE_FEATURE_WEAPON_AT_ANY_FOV (1 << 1)

// Particles keep their size in the world at any resolution, and are cut off at the border, not dropped.
#define QUAKE_FEATURE_SCALED_PARTICLES (1 << 2)

// Underwater scenes are drawn at the view's own resolution.
#define QUAKE_FEATURE_FULL_SIZE_WARP (1 << 3)

// The sky is seen through the same lens as the world.
#define QUAKE_FEATURE_PROJECTED_SKY (1 << 4)

// The sky's front layer moves by fractions of a texel.
#define QUAKE_FEATURE_SMOOTH_SKY (1 << 5)

// Colour 255 is a hole in textures named `{...` and in models flagged for it.
#define QUAKE_FEATURE_HOLES (1 << 6)

// Liquids and entities have the opacity that the frame gives them.
#define QUAKE_FEATURE_TRANSLUCENCY (1 << 7)

// `QuakeRenderEntity.scale` applies.
#define QUAKE_FEATURE_ENTITY_SCALE (1 << 8)

// Liquids that were compiled with lightmaps are lit.
#define QUAKE_FEATURE_LIT_LIQUIDS (1 << 9)

// Skies and liquids of any size are shown whole, and each sky face has its own texture.
#define QUAKE_FEATURE_FITTED_TEXTURES (1 << 10)

// A map's BSPX lightmaps are used, at their own scale.
#define QUAKE_FEATURE_LIGHTMAP_SCALES (1 << 11)

// The frame's skybox replaces the sky.
#define QUAKE_FEATURE_SKYBOX (1 << 12)

// The frame's fog applies. It needs a 32-bit target.
#define QUAKE_FEATURE_FOG (1 << 13)

// Lightmaps and dynamic lights have their colours. It needs a 32-bit target.
#define QUAKE_FEATURE_COLORED_LIGHT (1 << 14)

// Models move smoothly from one pose to the next.
#define QUAKE_FEATURE_BLENDED_POSES (1 << 15)

// quake_renderer_style_value glides between a pattern's steps.
#define QUAKE_FEATURE_GLIDING_STYLES (1 << 16)

// The map's torches and flames cast a wavering light. This one alone is off by default.
#define QUAKE_FEATURE_FLAME_FLICKER (1 << 17)

// A surface within one unit of the eye has the nearest depth, where id's overflows to the farthest.
#define QUAKE_FEATURE_CLAMPED_DEPTH (1 << 18)

// The greatest width or height of a picture, in pixels.
#define QUAKE_MAX_SCREEN_SIZE 8192

// The world, a door or a lift: a hull for each size of mover. It is immutable, so any number of threads may use it.
typedef struct QuakeBrushModel QuakeBrushModel;

// A checked view of a map for Quake, Hexen II or Half-Life. Every index in its records is in range.
typedef struct QuakeBsp QuakeBsp;

// The brushes that a map was compiled from. It is a copy, and does not need the map.
typedef struct QuakeBspBrushes QuakeBspBrushes;

// What a server needs of a map. It is immutable, so any number of threads may use it.
typedef struct QuakeCollisionMap QuakeCollisionMap;

// The bodies on a map, which is body 0. As in id's server, a body is found by the box and the kind (solid or trigger)
// that it had when it was last linked, but collides by the fields that it has now.
typedef struct QuakeCollisionWorld QuakeCollisionWorld;

// A demo being read from its start.
typedef struct QuakeDemo QuakeDemo;

// The colours on the screen: the game's palette after flashes and gamma. Only making one allocates. Any number of
// threads can convert with it at once, while none is adjusting it.
typedef struct QuakeDisplay QuakeDisplay;

// An IWAD or a PWAD.
typedef struct QuakeDoom QuakeDoom;

// The wall textures of a WAD.
typedef struct QuakeDoomTextures QuakeDoomTextures;

// The entities of a map or an `.ent` file. Where a key is repeated, the getters take its last value; where it is
// absent, they give `QUAKE_ERROR_NOT_FOUND`.
typedef struct QuakeEntities QuakeEntities;

// A tree of planes, prepared for traces. It is immutable, so any number of threads may use it.
typedef struct QuakeHull QuakeHull;

// A model's file, checked.
typedef struct QuakeMdl QuakeMdl;

// Triangles and a lightmap atlas. It is a copy, and does not need the map.
typedef struct QuakeMesh QuakeMesh;

// Voices in, PCM out. One thread at a time may use it. No quake_mixer_* function takes a lock, and when they succeed
// only _new, _free, _load_sample and _set_sample use the allocator: the rest are safe in an audio callback.
typedef struct QuakeMixer QuakeMixer;

// An archive's directory. It is a copy, and needs none of the archive's bytes.
typedef struct QuakePak QuakePak;

// A checked view of a BSP38 or QBSP file. Every index in its records is in range.
typedef struct QuakeQ2Bsp QuakeQ2Bsp;

// A film of 14 frames a second. Its frames can be decoded in any order.
typedef struct QuakeQ2Cin QuakeQ2Cin;

// A Quake II map, prepared for collision. It never changes, so any number of threads may use it at once.
typedef struct QuakeQ2Map QuakeQ2Map;

// A checked MD2 model, with one index for each corner of its triangles.
typedef struct QuakeQ2Md2 QuakeQ2Md2;

// A decoded PCX picture. It does not need the file.
typedef struct QuakeQ2Pcx QuakeQ2Pcx;

// The state of a map's area portals: one for each game that is played on it. It does not borrow the map.
typedef struct QuakeQ2Portals QuakeQ2Portals;

// An SP2 sprite.
typedef struct QuakeQ2Sp2 QuakeQ2Sp2;

// A map, prepared for drawing. It never changes, so any number of renderers and threads can share it.
typedef struct QuakeRenderMap QuakeRenderMap;

// Something that an entity can look like. It never changes, so any number of renderers and threads can share it.
typedef struct QuakeRenderModel QuakeRenderModel;

// Draws frames. It holds working state only, which grows with the frames that it draws: once it has drawn one, it
// allocates nothing to draw one like it. One thread at a time may use it.
typedef struct QuakeRenderer QuakeRenderer;

// A mono sound, prepared for one output rate. It never changes, so any threads and mixers may share it.
typedef struct QuakeSample QuakeSample;

// Six pictures of the distance, shown in place of a map's sky. Any number of renderers and threads can share it.
typedef struct QuakeSkybox QuakeSkybox;

// A sprite's file, checked.
typedef struct QuakeSpr QuakeSpr;

// Entities that never move, such as torches. Each is drawn when a leaf that it touches is in view. Any number of
// renderers can draw them at once, while none is being added.
typedef struct QuakeStatics QuakeStatics;

// A decoded TGA file, such as a side of a sky box. It needs none of the file's bytes.
typedef struct QuakeTga QuakeTga;

// A WAD of Quake's or Half-Life's.
typedef struct QuakeWad QuakeWad;

// An instruction set for the vector kernels: one of the `QUAKE_SIMD_*` values. It changes speed, never results.
typedef uint32_t QuakeSimd;

// What a call came to: `QUAKE_OK` or one of the `QUAKE_ERROR_*` values.
typedef int32_t QuakeStatus;

// A straight path.
typedef struct QuakeSegment {
    // Where it begins.
    float start[3];
    // Where it ends if nothing is in the way.
    float end[3];
} QuakeSegment;

// An axis-aligned box.
typedef struct QuakeBox {
    // The least corner.
    float mins[3];
    // The greatest corner.
    float maxs[3];
} QuakeBox;

// Which bodies a move meets: one of the `QUAKE_MOVE_*` values, which are id's.
typedef uint32_t QuakeMoveMode;

// A box to be moved through a world.
typedef struct QuakeMove {
    // The path of the box's origin.
    struct QuakeSegment segment;
    // The box around that origin.
    struct QuakeBox bounds;
    // Which bodies it meets.
    QuakeMoveMode mode;
    // The body that moves, or `QUAKE_NONE`. It passes through itself, its owner and what it owns, and through points
    // unless it is one. Body 0 owns every body that has no owner.
    int32_t mover;
    // One more body to pass through, such as the lift that is pushing the mover, or `QUAKE_NONE`.
    int32_t ignored;
} QuakeMove;

// A plane of a host's hull, laid out as in a map file.
typedef struct QuakeHullPlane {
    // The direction that the front faces.
    float normal[3];
    // The distance from the origin along it.
    float dist;
    // 0, 1 or 2 if distances are measured along x, y or z alone, else anything higher.
    uint32_t kind;
} QuakeHullPlane;

// A node of a host's hull, laid out as a clip node of BSP2.
typedef struct QuakeHullNode {
    // An index into the planes.
    uint32_t plane;
    // In front and behind: an index into the nodes or, if negative, contents.
    int32_t children[2];
} QuakeHullNode;

// The cause of a failure. A function that takes one fills it in only when it fails; pass NULL to ignore it.
typedef struct QuakeError {
    // The status that the function returned.
    QuakeStatus status;
    // The cause, in English: UTF-8, ending in a NUL.
    char message[QUAKE_ERROR_MESSAGE_SIZE];
} QuakeError;

// What fills a place: one of the `QUAKE_CONTENTS_*` values, or another negative number from the map.
typedef int32_t QuakeContents;

// Whose hull trace to reproduce: one of the `QUAKE_TRACE_*` values.
typedef uint32_t QuakeTraceRule;

// How far a segment got, and what it met.
typedef struct QuakeTrace {
    // The share of the segment that is free, from 0 to 1. It is also 1 if the trace never left solid.
    float fraction;
    // Where it stopped: 1/32 short of what it hit.
    float end[3];
    // The normal of the surface hit, facing the start, or zeros.
    float normal[3];
    // That surface's distance from the body's own origin.
    float dist;
    // Flag: it never left solid.
    uint8_t all_solid;
    // Flag: it began in solid.
    uint8_t start_solid;
    // Flag: it passed through empty space.
    uint8_t in_open;
    // Flag: it passed through liquid or sky.
    uint8_t in_water;
    // The node hit (a clip node but in hull 0; 0 to 5 for a box), or `QUAKE_NONE`.
    int32_t node;
    // The side that it was hit from: 0 for the front, 1 for the back.
    uint32_t side;
    // The body hit or started in, or `QUAKE_NONE`. A trace of one hull or one obstacle names none.
    int32_t body;
} QuakeTrace;

// QuakeWorld's two checksums of a map.
typedef struct QuakeMapChecksums {
    // Of every lump but the entities: id's `checksum`.
    uint32_t full;
    // Also without visibility, nodes and leaves: id's `checksum2`.
    uint32_t without_visibility;
} QuakeMapChecksums;

// The sizes of a map.
typedef struct QuakeCollisionMapInfo {
    // The world and the brush models.
    size_t model_count;
    // The hulls of each model.
    size_t hull_count;
    // The leaves, with those of brush models.
    size_t leaf_count;
    // The bytes in a row of visibility, in which bit 0 of byte 0 is leaf 1.
    size_t row_size;
    // The bytes that the map holds on the heap.
    size_t memory;
} QuakeCollisionMapInfo;

// A shape at a place.
typedef struct QuakeObstacle {
    // A brush model, or NULL for a solid box.
    const struct QuakeBrushModel *model;
    // Where it is.
    float origin[3];
    // Without a model, the box around the origin.
    struct QuakeBox bounds;
} QuakeObstacle;

// A body that a move may hit.
typedef struct QuakeCandidate {
    // Its shape and place.
    struct QuakeObstacle obstacle;
    // The mover's box against this body. Missiles are larger against monsters.
    struct QuakeBox mover;
    // What a trace calls it: at most `INT32_MAX`.
    uint32_t id;
} QuakeCandidate;

// How a body collides: one of the `QUAKE_SOLID_*` values, which are QuakeC's.
typedef uint32_t QuakeSolid;

// Something that can be hit or touched.
typedef struct QuakeBody {
    // How it collides.
    QuakeSolid solid;
    // Where it is.
    float origin[3];
    // Its box around the origin. For a brush, the model's bounds.
    struct QuakeBox bounds;
    // For a brush, an index into the world's models.
    uint32_t model;
    // A body never hits its owner, nor what it owns. 0 stands for none.
    uint32_t owner;
    // Flag: missiles hit it from further away.
    uint32_t monster;
    // Flag: it is touched from further away.
    uint32_t item;
} QuakeBody;

// How far the search for a body's triggers has come. Start from zeros. It stays valid whatever happens to the world.
typedef struct QuakeTriggerCursor {
    // Private.
    uint64_t opaque[2];
} QuakeTriggerCursor;

// What a map holds.
typedef struct QuakeBspInfo {
    // One of `QUAKE_BSP_FORMAT_*`.
    uint32_t format;
    // A flag: whether models have Hexen II's eight hulls.
    uint32_t hexen2;
    // The number of planes.
    uint32_t planes;
    // The number of vertices.
    uint32_t vertices;
    // The number of edges.
    uint32_t edges;
    // The number of surface edges.
    uint32_t surface_edges;
    // The number of faces.
    uint32_t faces;
    // The number of texinfos.
    uint32_t texinfos;
    // The number of texture slots.
    uint32_t textures;
    // The number of nodes.
    uint32_t nodes;
    // The number of leaves: at least 1.
    uint32_t leaves;
    // The number of leaf faces.
    uint32_t leaf_faces;
    // The number of clip nodes.
    uint32_t clip_nodes;
    // The number of models: at least 1.
    uint32_t models;
    // The number of BSPX lumps.
    uint32_t bspx_lumps;
    // The bytes in a row of visibility.
    uint32_t visibility_row_size;
} QuakeBspInfo;

// A run of bytes inside a file that was loaded. Text has no NUL at its end, and need not be UTF-8.
typedef struct QuakeBytes {
    // The first byte, with no alignment; NULL if there are none.
    const uint8_t *data;
    // How many there are.
    size_t size;
} QuakeBytes;

// A BSPX lump. The pointers are into the file's bytes.
typedef struct QuakeBspxLump {
    // Its contents.
    const uint8_t *bytes;
    // Their size in bytes.
    size_t size;
    // Its name, ending in a NUL.
    char name[32];
} QuakeBspxLump;

// A convex solid: a box, cut by planes.
typedef struct QuakeBspBrush {
    // Its other sides, each as an outward normal and a distance. The list of brushes owns them.
    const float (*planes)[4];
    // How many there are.
    size_t plane_count;
    // The model that it is part of.
    uint32_t model;
    // What it is made of.
    int32_t contents;
    // The box's least corner.
    float mins[3];
    // Its greatest corner.
    float maxs[3];
} QuakeBspBrush;

// The light on one face.
typedef struct QuakeBspLightmap {
    // `width * height` samples for each style in turn, in the bytes of the map or its `.lit` file.
    const uint8_t *samples;
    // The bytes in a sample: 1 for grey, 3 for RGB (in both, 128 is neutral), 4 for little-endian E5BGR9.
    uint32_t sample_size;
    // The samples across.
    uint32_t width;
    // The samples down.
    uint32_t height;
    // How many styles it has: at least 1.
    uint32_t style_count;
    // The styles.
    uint16_t styles[16];
    // For the column and the row: the samples for each unit of x, y and z, then the value at the origin.
    float axes[2][4];
} QuakeBspLightmap;

// A corner of a face.
typedef struct QuakeMeshVertex {
    // Where it is.
    float position[3];
    // The way that the face looks.
    float normal[3];
    // Its place in the texture, which spans 0 to 1 from the top left and repeats.
    float texture[2];
    // Its place in the atlas, which spans 0 to 1 from the top left, for the face's first style.
    float lightmap[2];
} QuakeMeshVertex;

// The triangles of one face.
typedef struct QuakeMeshSurface {
    // Its first triangle.
    uint32_t first_triangle;
    // How many it has, which can be 0.
    uint32_t triangle_count;
    // Its texture's slot, or -1 if that is missing.
    int32_t texture;
    // Its first style's place in the atlas: x, y, width and height in texels. Each further style is one width to the
    // right.
    uint32_t tile[4];
    // How many styles it has. With none, its tile is one texel of constant light.
    uint32_t style_count;
    // The styles.
    uint16_t styles[16];
} QuakeMeshSurface;

// A mesh's arrays, which last until it is freed.
typedef struct QuakeMeshData {
    // The vertices.
    const struct QuakeMeshVertex *vertices;
    // Three vertex numbers for each triangle, anticlockwise when seen from the front.
    const uint32_t *triangles;
    // One for each face, in the map's order.
    const struct QuakeMeshSurface *surfaces;
    // RGB bytes, row by row without padding. 128 shows a texture at its own brightness.
    const uint8_t *atlas;
    // The number of vertices.
    size_t vertex_count;
    // The number of triangles.
    size_t triangle_count;
    // The number of surfaces.
    size_t surface_count;
    // The atlas's width in texels.
    uint32_t atlas_width;
    // Its height in texels.
    uint32_t atlas_height;
} QuakeMeshData;

// A plane.
typedef struct QuakeBspPlane {
    // The way that its front faces.
    float normal[3];
    // Its distance from the origin.
    float dist;
    // 0, 1 or 2 if the normal lies along x, y or z.
    uint32_t kind;
} QuakeBspPlane;

// A convex polygon.
typedef struct QuakeBspFace {
    // The plane that it lies in.
    uint32_t plane;
    // A flag: whether it faces against that plane's normal.
    uint32_t back;
    // Its first surface edge.
    uint32_t first_edge;
    // How many it has, which can be under 3.
    uint32_t edge_count;
    // Its texinfo.
    uint32_t texinfo;
    // Its least s and t in texels, rounded down to a multiple of 16.
    int32_t texture_min[2];
    // From there to its greatest s and t in texels, rounded up to a multiple of 16.
    uint32_t extents[2];
} QuakeBspFace;

// How a texture lies on a face.
typedef struct QuakeBspTexInfo {
    // For s and t: the texels for each unit of x, y and z, then the coordinate at the origin.
    float axes[2][4];
    // The texture's slot, or -1.
    int32_t texture;
    // Bit 0 marks faces that are not lit.
    uint32_t flags;
} QuakeBspTexInfo;

// A split in a drawing tree.
typedef struct QuakeBspNode {
    // The plane that splits.
    uint32_t plane;
    // In front and behind: a node, or if negative the leaf `-1 - child`.
    int32_t children[2];
    // The least corner of a box around everything below.
    float mins[3];
    // The greatest corner.
    float maxs[3];
    // The first of the faces in the plane.
    uint32_t first_face;
    // How many there are.
    uint32_t face_count;
} QuakeBspNode;

// A convex region.
typedef struct QuakeBspLeaf {
    // What fills it: -1 air, -2 solid, -3 water, -4 slime, -5 lava, -6 sky.
    int32_t contents;
    // The least corner of a box around it.
    float mins[3];
    // The greatest corner.
    float maxs[3];
    // The start of its list in the leaf faces.
    uint32_t first_leaf_face;
    // The length of that list.
    uint32_t leaf_face_count;
    // The loudness of water, sky, slime and lava, from 0 to 255.
    uint8_t ambient[4];
} QuakeBspLeaf;

// A split in a collision tree.
typedef struct QuakeBspClipNode {
    // The plane that splits.
    uint32_t plane;
    // In front and behind: a clip node, or if negative the contents there.
    int32_t children[2];
} QuakeBspClipNode;

// The world, or a brush model.
typedef struct QuakeBspModel {
    // The least corner of its box, grown by 1 as engines do.
    float mins[3];
    // The greatest corner.
    float maxs[3];
    // The root of its drawing tree, as a node's child.
    int32_t root;
    // The roots of hulls 1 to 7, as a clip node's children. Quake uses two, and Half-Life three.
    int32_t clip_roots[7];
    // For the world, the bits in a row of visibility.
    uint32_t visible_leaves;
    // Its first face.
    uint32_t first_face;
    // How many it has.
    uint32_t face_count;
} QuakeBspModel;

// A texture of a map.
typedef struct QuakeBspTexture {
    // Its name.
    struct QuakeBytes name;
    // A Half-Life texture's 256 RGB colours, in the file's bytes; otherwise NULL.
    const uint8_t *palette;
    // Its width in texels.
    uint32_t width;
    // Its height in texels.
    uint32_t height;
    // One of `QUAKE_BSP_TEXTURE_*`.
    uint32_t kind;
    // A flag: whether the map holds its pixels. If not, look for its name in a WAD.
    uint32_t has_pixels;
} QuakeBspTexture;

// The state of an entity.
typedef struct QuakeDemoEntity {
    // Where it is.
    float origin[3];
    // How it is turned.
    float angles[3];
    // Its model's number, or 0.
    uint16_t model;
    // The model's frame.
    uint16_t frame;
    // The player whose colours it wears, from 1, or 0.
    uint8_t colormap;
    // The model's skin.
    uint8_t skin;
    // 0 for the default; otherwise from 1 (invisible) to 255 (opaque).
    uint8_t alpha;
    // Its size in sixteenths.
    uint8_t scale;
} QuakeDemoEntity;

// The state of the player whose demo it is.
typedef struct QuakeDemoClient {
    // A bit for each thing carried.
    uint32_t items;
    // Points of health.
    int16_t health;
    // Points of armour.
    uint16_t armor;
    // Ammunition for the weapon in hand.
    uint16_t ammo;
    // Shells, nails, rockets and cells.
    uint16_t stocks[4];
    // The number of the weapon's model.
    uint16_t weapon_model;
    // Its frame.
    uint16_t weapon_frame;
    // Its alpha, as an entity's.
    uint8_t weapon_alpha;
    // The weapon's bit of `items`; in the mission packs, that bit's number.
    uint8_t active_weapon;
    // The height of the eye above the origin.
    int8_t view_height;
    // The pitch that the view drifts to on slopes.
    int8_t ideal_pitch;
    // The view's kick.
    int8_t punch[3];
    // In steps of 16 units a second.
    int8_t velocity[3];
    // A flag.
    uint8_t on_ground;
    // A flag.
    uint8_t in_water;
} QuakeDemoClient;

// A message from the server. Each kind's comment names the fields that it uses; the others are zero.
typedef struct QuakeDemoMessage {
    // Text, in the demo's bytes.
    struct QuakeBytes text;
    // One of `QUAKE_DEMO_*`.
    uint32_t kind;
    // The number of the block that it came in.
    uint32_t block;
    // Where the player was looking in that block.
    float view_angles[3];
    // An entity's number.
    uint32_t entity;
    // Whole numbers.
    int32_t values[4];
    // A time.
    float seconds;
    // Positions, directions or angles.
    float points[2][3];
    // An entity's state.
    struct QuakeDemoEntity state;
    // The player's state.
    struct QuakeDemoClient client;
} QuakeDemoMessage;

// What a WAD is.
typedef struct QuakeDoomInfo {
    // A flag: whether it is an IWAD.
    uint32_t is_game;
    // How many lumps it has.
    uint32_t lump_count;
} QuakeDoomInfo;

// A lump, checked as what it holds.
typedef struct QuakeDoomLump {
    // Its name.
    struct QuakeBytes name;
    // Its contents; of a sound, the samples alone.
    struct QuakeBytes bytes;
    // One of `QUAKE_DOOM_OTHER` to `QUAKE_DOOM_MAP`.
    uint32_t kind;
    // The width and height of a patch or flat, in pixels.
    uint32_t size[2];
    // How far left and up from its position a patch is drawn, in pixels.
    int32_t offset[2];
    // A sound's samples a second.
    uint32_t rate;
} QuakeDoomLump;

// A map's lumps, with every index in range. The records are as in the file: little-endian and unaligned.
typedef struct QuakeDoomMap {
    // 10 bytes each, or 20 in Hexen's layout.
    struct QuakeBytes things;
    // 14 bytes each, or 16 in Hexen's layout.
    struct QuakeBytes linedefs;
    // 30 bytes each.
    struct QuakeBytes sidedefs;
    // 4 bytes each.
    struct QuakeBytes vertices;
    // 26 bytes each.
    struct QuakeBytes sectors;
    // 12 bytes each. This and the next two are empty if the map has no valid tree in Doom's format.
    struct QuakeBytes segs;
    // 4 bytes each.
    struct QuakeBytes subsectors;
    // 28 bytes each.
    struct QuakeBytes nodes;
    // Not checked.
    struct QuakeBytes reject;
    // Not checked.
    struct QuakeBytes blockmap;
    // A flag: whether it has Hexen's layout.
    uint32_t is_hexen;
} QuakeDoomMap;

// A wall texture.
typedef struct QuakeDoomTexture {
    // Its name.
    struct QuakeBytes name;
    // Its width and height in pixels.
    uint32_t size[2];
} QuakeDoomTexture;

// A key and its value as written. They last until the entities are freed.
typedef struct QuakeEntityField {
    // The key.
    struct QuakeBytes key;
    // The value.
    struct QuakeBytes value;
} QuakeEntityField;

// A model's header.
typedef struct QuakeMdlInfo {
    // A packed vertex is at `origin` plus its three bytes times these.
    float scale[3];
    // See `scale`.
    float origin[3];
    // Where the model's eyes are.
    float eye_position[3];
    // The radius of a sphere around it.
    float radius;
    // The mean area of a triangle.
    float size;
    // Trails and other effects, as in the file.
    uint32_t flags;
    // A flag: whether each entity adds a random offset to the time of groups.
    uint32_t random_sync;
    // At least 1.
    uint32_t skin_count;
    // At least 1.
    uint32_t vertex_count;
    // At least 1.
    uint32_t triangle_count;
    // At least 1.
    uint32_t frame_count;
} QuakeMdlInfo;

// A picture. Its pointers last as long as the bytes or the handle that it came from.
typedef struct QuakePicture {
    // The rows from the top down, with no padding: palette indices, unless the function says otherwise.
    const uint8_t *pixels;
    // Its own 256 RGB colours, or NULL if it uses the game's.
    const uint8_t *palette;
    // Its width in pixels.
    uint32_t width;
    // Its height in pixels.
    uint32_t height;
} QuakePicture;

// The place of a skin, pose or picture in its group. A single one is a group of one.
typedef struct QuakeMember {
    // How many members the group has.
    uint32_t count;
    // When this one ends, in seconds from the start of the loop; 0 for a single one.
    float end;
} QuakeMember;

// A picture of a skin.
typedef struct QuakeMdlSkin {
    // Its palette indices.
    struct QuakePicture picture;
    // Its place in the skin's group.
    struct QuakeMember member;
} QuakeMdlSkin;

// A triangle, clockwise when seen from outside.
typedef struct QuakeMdlTriangle {
    // Its vertices' numbers, which are in range.
    uint32_t vertices[3];
    // The column and row of the skin at each corner, with the seam applied.
    int32_t texels[3][2];
    // A flag: whether it uses the front half of the skin.
    uint32_t faces_front;
} QuakeMdlTriangle;

// A position and normal for every vertex.
typedef struct QuakeMdlPose {
    // Its name, such as `run3`.
    struct QuakeBytes name;
    // Four bytes a vertex: the packed x, y and z, and a number for `quake_mdl_normal`.
    struct QuakeBytes vertices;
    // The least and greatest corner of its box, as the file states them.
    float bounds[2][3];
    // Likewise for its whole group.
    float frame_bounds[2][3];
    // Its place in the frame's group.
    struct QuakeMember member;
} QuakeMdlPose;

// A place in an archive. It lies inside the archive.
typedef struct QuakePakRange {
    // Bytes from the archive's start.
    uint32_t offset;
    // Its length in bytes.
    uint32_t size;
} QuakePakRange;

// A file in an archive.
typedef struct QuakePakEntry {
    // Its name as stored, until the handle is freed. Never use it as a path unchecked.
    struct QuakeBytes name;
    // Where its bytes are.
    struct QuakePakRange range;
} QuakePakEntry;

// A sprite's header.
typedef struct QuakeSprInfo {
    // In version 2, up to 256 RGB colours.
    struct QuakeBytes palette;
    // 1 for indices into the game's palette, 2 for Half-Life's with their own, 32 for four bytes of RGBA a pixel.
    uint32_t version;
    // 0 upright and parallel to the screen, 1 upright and facing the eye, 2 parallel, 3 fixed, 4 parallel and rolled.
    uint32_t orientation;
    // In version 2: 0 opaque, 1 additive, 2 index as alpha, 3 index 255 transparent.
    uint32_t blend;
    // The greatest width and height of its pictures, as the file states them.
    int32_t max_size[2];
    // The radius of a sphere around them.
    float radius;
    // How far it is moved against its facing direction.
    float beam_length;
    // A flag: whether each entity adds a random offset to the time of groups.
    uint32_t random_sync;
    // At least 1.
    uint32_t frame_count;
} QuakeSprInfo;

// A picture of a sprite.
typedef struct QuakeSprPicture {
    // The rows from the top down.
    struct QuakeBytes pixels;
    // Its left edge, rightwards from the entity's origin.
    int32_t left;
    // Its top edge, upwards from the entity's origin.
    int32_t top;
    // Its width in pixels.
    uint32_t width;
    // Its height in pixels.
    uint32_t height;
    // Its place in the frame's group.
    struct QuakeMember member;
} QuakeSprPicture;

// What a WAD is.
typedef struct QuakeWadInfo {
    // 2 for Quake's, 3 for Half-Life's.
    uint32_t version;
    // How many lumps it has.
    uint32_t lump_count;
} QuakeWadInfo;

// A lump of a WAD.
typedef struct QuakeWadLump {
    // Its name.
    struct QuakeBytes name;
    // Its contents.
    struct QuakeBytes bytes;
    // Its type byte: 0x42 for a picture, 0x44 for Quake's textures and 0x43 for Half-Life's.
    uint32_t lump_type;
} QuakeWadLump;

// What is fixed when a mixer is made.
typedef struct QuakeMixerDesc {
    // The size of this struct, in bytes.
    uint32_t size;
    // Output frames a second, from 1,000 to 768,000.
    uint32_t rate;
    // 1, or 2 (the default) for left and right.
    uint32_t channels;
    // How many started sounds can play at once. Default 8.
    uint32_t dynamic_voices;
    // How many static sounds a level can have. Default 1,024; with the dynamic voices, at most 4,092.
    uint32_t static_voices;
    // Sample numbers are below this. Default 2,048, at most 65,536.
    uint32_t samples;
    // How many output frames the stream can hold. Default 16,384, at most 2^24.
    uint32_t stream_frames;
    // One of the QUAKE_RESAMPLER_* values. Default QUAKE_RESAMPLER_STEP.
    uint32_t resampler;
    // The QUAKE_MIXER_FAULT_* bits of id's faults to reproduce. Default none.
    uint32_t faults;
    // The seed of the random offsets that keep two copies of a sound apart. Default 1.
    uint32_t seed;
    // The instruction set. Default QUAKE_SIMD_AUTO.
    QuakeSimd simd;
    // Room for the fields of later versions. Leave it alone.
    size_t reserved[8];
} QuakeMixerDesc;

// The settings that a player can change while sound plays. Negative values and NaN count as 0.
typedef struct QuakeVolumes {
    // The gain of all voices, Quake's `volume`. At first 0.7.
    float master;
    // The gain of the stream, to which `master` does not apply. At first 1.
    float stream;
    // The gain of the ambients, Quake's `ambient_level`. At first 0.3.
    float ambient;
    // How fast the ambients fade, in 255ths of full level a second, Quake's `ambient_fade`. At first 100.
    float ambient_fade;
} QuakeVolumes;

// Frames of sound, each with one little-endian value for every channel.
typedef struct QuakePcm {
    // The frames, which stay the caller's and need no alignment.
    const void *data;
    // Their size, in bytes.
    size_t data_size;
    // One of the QUAKE_PCM_* values.
    uint32_t encoding;
    // The values in a frame.
    uint32_t channels;
    // Frames a second.
    uint32_t rate;
} QuakePcm;

// What a WAV file holds.
typedef struct QuakeWav {
    // Every whole frame. It points into the file's bytes, and is valid as long as they are.
    struct QuakePcm pcm;
    // How many frames are heard: all of them, or those up to the end of the loop.
    uint32_t frames;
    // The first frame of the loop, or QUAKE_NO_LOOP.
    uint32_t loop_start;
    // One of the QUAKE_LOOP_* values.
    uint32_t loop_source;
} QuakeWav;

// What a sample is like.
typedef struct QuakeSampleInfo {
    // The output rate that it was prepared for, in Hz.
    uint32_t rate;
    // Its length, in output frames.
    uint32_t frames;
    // The output frame that follows the last one, or QUAKE_NO_LOOP.
    uint32_t loop_start;
    // The bits kept of each frame: 8 or 16.
    uint32_t bits;
} QuakeSampleInfo;

// A sound that an entity makes once, or until it is stopped if its sample loops.
typedef struct QuakeSound {
    // The sample's number.
    uint32_t sample;
    // Who makes it. The listener's own entity is heard in full on both sides.
    int32_t entity;
    // It replaces the entity's sound on this channel. Channel 0 replaces none, and -1 any.
    int32_t channel;
    // Where it is. It does not move.
    float origin[3];
    // From 0 to 1.
    float volume;
    // It fades out over 1000 / attenuation units: 1 is normal, and with 0 it is heard everywhere.
    float attenuation;
} QuakeSound;

// A loop that stays for the whole level, such as a torch.
typedef struct QuakeStaticSound {
    // The sample's number.
    uint32_t sample;
    // Where it is.
    float origin[3];
    // The volume, from 0 to 255 as the protocol sends it.
    uint32_t level;
    // As for a QuakeSound. The protocol sends this in 64ths.
    float attenuation;
} QuakeStaticSound;

// Who is listening, and where.
typedef struct QuakeListener {
    // The position of the ears.
    float origin[3];
    // The unit vector towards the right ear.
    float right[3];
    // The entity whose sounds are heard in full on both sides. Static sounds belong to entity 0.
    int32_t entity;
    // Whether `ambient_levels` is filled in. If not, the ambients are silenced at once.
    uint32_t has_ambient_levels;
    // The ambient levels of the leaf at `origin`, from 0 to 255.
    uint8_t ambient_levels[QUAKE_AMBIENTS];
} QuakeListener;

// The state of a voice that holds a sample.
typedef struct QuakeVoiceInfo {
    // Which voice: the ambients come first, then the dynamic voices, then the static ones.
    uint32_t slot;
    // The sample's number.
    uint32_t sample;
    // The left and right levels. 255 is full; a sound wholly to one side has twice that.
    uint32_t sides[2];
    // The next frame of the sample.
    uint64_t position;
    // The clock at which it stops or loops, in frames.
    uint64_t end;
} QuakeVoiceInfo;

// How a NetQuake entity moves: one of the `QUAKE_NQ_MOVE_*` values, which are QuakeC's.
typedef uint32_t QuakeNqMoveType;

// The fields of an entity that physics reads and writes.
typedef struct QuakeNqEntity {
    // Its number in the world.
    uint32_t body;
    // How it moves.
    QuakeNqMoveType move_type;
    // How it collides. What is neither box nor brush is stopped only by brushes.
    QuakeSolid solid;
    // Where it is.
    float origin[3];
    // In units a second.
    float velocity[3];
    // The model's.
    float angles[3];
    // In degrees a second, for what is tossed.
    float angular_velocity[3];
    // Its box around the origin.
    struct QuakeBox bounds;
    // A factor of the server's gravity. 0 means 1.
    float gravity;
    // The last body that it stood on.
    uint32_t ground;
    // For a player, how many of feet, waist and eyes are in liquid. For others, 1 in liquid and else the contents.
    int32_t water_level;
    // The liquid that it is in, or empty. It is 0 until it is first looked up.
    QuakeContents water_type;
    // The yaw that a monster is turning to.
    float ideal_yaw;
    // The most degrees that it turns at a time.
    float yaw_speed;
    // Flag: it stands on something.
    uint8_t on_ground;
    // Flag: a monster that flies.
    uint8_t flies;
    // Flag: a monster that swims.
    uint8_t swims;
    // Flag: a monster that has lost part of its floor, and may step where it otherwise would not.
    uint8_t partial_ground;
} QuakeNqEntity;

// A descriptor: a NetQuake server's settings. Speeds are in units a second.
typedef struct QuakeNqSettings {
    // The size of this struct.
    uint32_t size;
    // Downward acceleration: 800.
    float gravity;
    // The share of speed that is lost in a second, on the ground and in water: 4.
    float friction;
    // A factor of `friction` at a brink: 2.
    float edge_friction;
    // Below this speed, ground friction is as strong as at it: 100.
    float stop_speed;
    // The most that a player can wish for: 320.
    float max_speed;
    // The share of the wished speed that is gained in a second: 10.
    float accelerate;
    // The most speed along each axis: 2000.
    float max_velocity;
    // A quarter of how far a player leans when moving sideways: 2.
    float roll_angle;
    // The sideways speed at which that is reached: 200.
    float roll_speed;
    // Flag: players cannot climb steps.
    uint32_t no_step;
    // Room for the fields of later versions. Leave it alone.
    size_t reserved[8];
} QuakeNqSettings;

// What NetQuake's moves read: a world of ours, or else a host's functions. Those run on the calling thread, must
// return, and are never expected to run game code.
typedef struct QuakeNqServer {
    // If not NULL, this is used in place of the fields below.
    const struct QuakeCollisionWorld *world;
    // Passed to each function.
    void *context;
    // Moves a box among the linked bodies, as id's `SV_Move` does. `out` starts as a trace that hit nothing.
    void (*trace)(void *context, const struct QuakeMove *query, struct QuakeTrace *out);
    // What the map has at `point` (3 floats), with currents as water.
    QuakeContents (*contents)(void *context, const float *point);
    // Whether a body is the map or a brush model.
    uint32_t (*is_brush)(void *context, uint32_t body);
    // Writes the box that a body was last linked with.
    void (*reach)(void *context, uint32_t body, struct QuakeBox *out);
} QuakeNqServer;

// A move that is under way. Resume it until its event is `QUAKE_NQ_EVENT_DONE`; in between, the host may change
// anything. It may be copied, and needs no cleaning up: if game code removes the mover or raises an
// error, just stop.
typedef struct QuakeNqMotion {
    // Private.
    uint64_t opaque[64];
} QuakeNqMotion;

// What a monster is heading for.
typedef struct QuakeNqGoal {
    // Where it is.
    float origin[3];
    // The box that it was last linked with.
    struct QuakeBox reach;
    // Flag: the monster has an enemy, and so stops within a step of the goal.
    uint32_t has_enemy;
    // The z of that enemy's origin.
    float enemy_height;
} QuakeNqGoal;

// One of the `QUAKE_NQ_EVENT_*` values.
typedef uint32_t QuakeNqEventKind;

// What the host must do, or may react to, before a motion goes on. Fields that its kind does not name are zero.
typedef struct QuakeNqEvent {
    // What has happened.
    QuakeNqEventKind kind;
    // To which body.
    uint32_t body;
    // The other body.
    uint32_t other;
    // Flag: see `QUAKE_NQ_EVENT_LINK`.
    uint32_t touches_triggers;
    // Where the body is now.
    float origin[3];
    // Its box, which a pusher can have squashed.
    struct QuakeBox bounds;
} QuakeNqEvent;

// How an mvdsv player moves: one of the `QUAKE_MVDSV_*` values, which are mvdsv's `pmtype_t`.
typedef uint32_t QuakeMvdsvMoveType;

// All that one mvdsv command hands to the next. Zeros and an origin are a player at rest.
typedef struct QuakeMvdsvState {
    // The middle of the box, 24 above the feet.
    float origin[3];
    // In units a second.
    float velocity[3];
    // The last command's angles.
    float angles[3];
    // The seconds left of a leap out of water.
    float water_jump_time;
    // How the player moves.
    QuakeMvdsvMoveType move_type;
    // The milliseconds since a jump, for up to 50, in which a held button jumps again. mvdsv's server zeroes it
    // before each command.
    uint32_t jump_msec;
    // Flag: jump must be released before the next jump.
    uint8_t jump_held;
    // Flag: the player stands on something.
    uint8_t on_ground;
} QuakeMvdsvState;

// What a player does for a moment.
typedef struct QuakeQwCommand {
    // Where the player looks.
    float angles[3];
    // The speed wished for, forwards, in units a second.
    float forward;
    // To the right.
    float side;
    // Upwards, when swimming or flying.
    float up;
    // For how many milliseconds. It is never split: id's server and client split those above 50 themselves.
    uint8_t msec;
    // See `QUAKE_QW_BUTTON_JUMP`.
    uint8_t buttons;
} QuakeQwCommand;

// A descriptor: the server's settings. Speeds are in units a second.
typedef struct QuakeQwSettings {
    // The size of this struct.
    uint32_t size;
    // Downward acceleration: 800.
    float gravity;
    // A factor of `gravity` for this player: 1.
    float entity_gravity;
    // Below this speed, ground friction is as strong as at it: 100.
    float stop_speed;
    // The most that a player can wish for: 320.
    float max_speed;
    // The same for a spectator: 500.
    float spectator_max_speed;
    // The share of the wished speed that is gained in a second, on the ground and in the air: 10.
    float accelerate;
    // The same when swimming: 10.
    float water_accelerate;
    // The share of speed that is lost in a second on the ground: 4.
    float friction;
    // The same for each level of water: 4.
    float water_friction;
    // For mvdsv only. If positive, air control cannot raise the speed above this many times `max_speed`: 0.
    float bunnyspeedcap;
    // For mvdsv only. How far, from 0 to 1, a jump that starts downhill is made up to a full one: 1.
    float ktjump;
    // For mvdsv only. Flag: gravity also acts on the ground, so that a player follows ramps down.
    uint32_t slidefix;
    // For mvdsv only. Flag: steps can be climbed in the air.
    uint32_t airstep;
    // For mvdsv only. Flag: a player lands only by running into a floor.
    uint32_t pground;
    // For mvdsv only. Flag: a player who runs up a ramp stays on it at higher speeds, and can jump from it.
    uint32_t rampjump;
    // Room for the fields of later versions. Leave it alone.
    size_t reserved[8];
} QuakeQwSettings;

// A host's own collision code, for the player's box. The functions run on the calling thread, and must return.
typedef struct QuakeQwHost {
    // Passed to each function.
    void *context;
    // Moves the player's box. `out` starts as a trace that hit nothing. It must name a `body` if its `fraction` is
    // below 1, and have a `fraction` of 0 if it starts in solid. Body 0 is the map.
    void (*trace)(void *context, const struct QuakeSegment *segment, struct QuakeTrace *out);
    // Whether the player's box at `origin` (3 floats) is in no solid.
    uint32_t (*is_free)(void *context, const float *origin);
    // What the map has at `point` (3 floats).
    QuakeContents (*contents)(void *context, const float *point);
    // For mvdsv's water jump: solid if the map or any brush is solid at `point`, and empty only if all are.
    // If NULL, `contents` is used.
    QuakeContents (*brush_contents)(void *context, const float *point);
    // For mvdsv's `rampjump`: writes the normal (3 floats) of one of the map's clip nodes, and says whether it has
    // one. If NULL, the trace's normal is used.
    uint32_t (*clip_node_normal)(void *context, uint32_t node, float *out);
} QuakeQwHost;

// What a QuakeWorld or mvdsv player moves through: a map and a list of bodies, or else a host.
typedef struct QuakeQwScene {
    // The map's model 0, which is body 0.
    const struct QuakeBrushModel *map;
    // The other bodies, which are numbered from 1.
    const struct QuakeObstacle *obstacles;
    // How many of those there are.
    size_t obstacle_count;
    // If not NULL, this is used in place of the fields above.
    const struct QuakeQwHost *host;
} QuakeQwScene;

// What a command found. None of it is needed for the next command.
typedef struct QuakeQwOutcome {
    // The body that the player stands on, or `QUAKE_NONE`.
    int32_t ground;
    // How many of feet, waist and eyes are in liquid.
    uint32_t water_level;
    // What the feet are in, or empty.
    QuakeContents water_type;
    // What the first slide ran into: 1 for a floor, plus 2 for a wall, plus 4 for anything else.
    uint32_t blocked;
    // How many of `touches` count.
    uint32_t touch_count;
    // The bodies touched, in order. QuakeWorld can list one twice, and mvdsv cannot.
    uint32_t touches[QUAKE_QW_MAX_TOUCHES];
} QuakeQwOutcome;

// All that one NetQuake frame hands to the next.
typedef struct QuakeNqPlayer {
    // What every entity has.
    struct QuakeNqEntity entity;
    // The last place where the player was not stuck.
    float old_origin[3];
    // The kick of a weapon, added to the view.
    float punch[3];
    // The velocity of a leap out of water.
    float move_dir[3];
    // The height of the eyes above the origin.
    float eye_height;
    // Until this time the player cannot walk backwards, and a leap out of water lasts.
    float teleport_time;
    // Until this time the player is held still.
    float pause_time;
    // Flag: the button has been up since the last jump.
    uint8_t jump_released;
    // Flag: the player is leaping out of water.
    uint8_t water_jump;
    // Flag: the player does not steer or jump.
    uint8_t dead;
} QuakeNqPlayer;

// What a NetQuake player does in a frame, and when.
typedef struct QuakeNqCommand {
    // The server's time when the frame begins.
    double time;
    // How long the frame lasts.
    double dt;
    // Where the player looks.
    float angles[3];
    // The speed wished for, forwards, in units a second.
    float forward;
    // To the right.
    float side;
    // Upwards, when swimming or flying.
    float up;
    // Flag: the jump button is down.
    uint32_t jump;
    // Flag: the game has turned the player, so the model does not follow the view in this frame.
    uint32_t fix_angle;
} QuakeNqCommand;

// A push's note of an entity that it has moved, in case it must go back.
typedef struct QuakeNqMoved {
    // Private.
    uint32_t opaque[4];
} QuakeNqMoved;

// All that a pusher may move, and the pusher itself, in the order that they are pushed: an array, or else a host's
// functions. Those run on the calling thread, must return, and are never expected to run game code.
typedef struct QuakeNqEntities {
    // How many there are. It may grow from one resumption to the next.
    size_t count;
    // If not NULL, this is used in place of the fields below. A free slot is all zeros.
    struct QuakeNqEntity *array;
    // Passed to each function.
    void *context;
    // Writes the entity at `index`. `out` starts as zeros.
    void (*get)(void *context, size_t index, struct QuakeNqEntity *out);
    // Stores an entity that `get` gave, without linking it.
    void (*set)(void *context, size_t index, const struct QuakeNqEntity *entity);
    // The first index from `from` on whose entity may stand on the body `pusher`, or may have been linked with a box
    // that meets `reach`; `count` if there is none. It may be NULL, but then every move gets every entity.
    size_t (*next_near)(void *context, size_t from, uint32_t pusher, const struct QuakeBox *reach);
} QuakeNqEntities;

// All that one QuakeWorld command hands to the next. Zeros and an origin are a player at rest.
typedef struct QuakeQwState {
    // The middle of the box, 24 above the feet.
    float origin[3];
    // In units a second.
    float velocity[3];
    // The angles that the next command steers by. Set them to that command's, as id's server and client do.
    // Afterwards they are the command's, except for a spectator.
    float angles[3];
    // The seconds left of a leap out of water.
    float water_jump_time;
    // Holds `QUAKE_QW_BUTTON_JUMP` while a jump must be released before the next.
    uint8_t old_buttons;
    // Flag: the player cannot accelerate or jump.
    uint8_t dead;
    // Flag: the player flies through everything.
    uint8_t spectator;
} QuakeQwState;

// What a map's file holds.
typedef struct QuakeQ2BspInfo {
    // The entities, for `quake_entities_load`.
    struct QuakeBytes entity_text;
    // A flag: whether it is QBSP.
    uint32_t extended;
    // The number of models: at least 1.
    uint32_t models;
    // The number of nodes.
    uint32_t nodes;
    // The number of leaves.
    uint32_t leaves;
    // The number of faces.
    uint32_t faces;
    // The number of texinfos.
    uint32_t texinfos;
    // The number of brushes.
    uint32_t brushes;
    // The number of BSPX lumps.
    uint32_t bspx_lumps;
} QuakeQ2BspInfo;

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

// What a model holds. The arrays last until it is freed.
typedef struct QuakeQ2Md2Info {
    // Three corner numbers for each triangle, anticlockwise when seen from the front.
    const uint32_t *triangles;
    // For each corner, its index among a frame's vertices.
    const uint16_t *corner_vertices;
    // For each corner, two floats: its place on the skin, which spans 0 to 1 from the top left.
    const float *corner_tex_coords;
    // The number of triangles.
    uint32_t triangle_count;
    // The number of corners.
    uint32_t corner_count;
    // The number of vertices in each frame.
    uint32_t vertex_count;
    // The number of frames.
    uint32_t frame_count;
    // The number of skins.
    uint32_t skin_count;
    // The width and height of a skin, in texels.
    uint32_t skin_size[2];
} QuakeQ2Md2Info;

// One pose of a model, in the file's bytes.
typedef struct QuakeQ2Md2Frame {
    // Its name, such as `run3`.
    struct QuakeBytes name;
    // Four bytes for each vertex: steps along x, y and z, and the index of a normal.
    const uint8_t *vertices;
    // The size of a step along each axis.
    float scale[3];
    // Where the steps start.
    float origin[3];
} QuakeQ2Md2Frame;

// One frame of a sprite.
typedef struct QuakeQ2Sp2Frame {
    // The path of its picture in the game.
    struct QuakeBytes picture;
    // Its width and height.
    int32_t size[2];
    // How far the entity's origin is from its left edge, and from its bottom edge.
    int32_t origin[2];
} QuakeQ2Sp2Frame;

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
    // Room for the fields of later versions. Leave it alone.
    size_t reserved[8];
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
    // Room for the fields of later versions. Leave it alone.
    size_t reserved[8];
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

// A wall texture. Its pointers are into the file's bytes.
typedef struct QuakeQ2Wal {
    // Its path under `textures/`, without `.wal`.
    struct QuakeBytes name;
    // The name of the next frame of its animation, or nothing.
    struct QuakeBytes next;
    // Palette indices, row by row. Each level is half as wide and high as the last. Any but the first may be empty.
    struct QuakeBytes mips[4];
    // Its width in texels.
    uint32_t width;
    // Its height in texels.
    uint32_t height;
    // The `SURF_*` bits that an editor gives a surface with this texture.
    uint32_t flags;
    // The `CONTENTS_*` bits that an editor gives a brush with this texture.
    uint32_t contents;
    // The strength of its light.
    int32_t value;
} QuakeQ2Wal;

// What a PCX picture holds, until it is freed.
typedef struct QuakeQ2PcxInfo {
    // The pixels, and their palette.
    struct QuakePicture picture;
    // The bytes in a pixel: 1 for a palette index, 3 for RGB, 4 for RGBA.
    uint32_t channels;
} QuakeQ2PcxInfo;

// What a film holds.
typedef struct QuakeQ2CinInfo {
    // Its width in pixels.
    uint32_t width;
    // Its height in pixels.
    uint32_t height;
    // The number of whole frames.
    uint32_t frame_count;
} QuakeQ2CinInfo;

// One frame of a film.
typedef struct QuakeQ2CinFrame {
    // The caller's pixels, and the palette in the file's bytes.
    struct QuakePicture picture;
    // Its sound, in the file's bytes. All zero in a silent film.
    struct QuakePcm sound;
} QuakeQ2CinFrame;

// A run of indices.
typedef struct QuakeQ2Span {
    // The first.
    uint32_t first;
    // How many there are.
    uint32_t count;
} QuakeQ2Span;

// The world, or a thing that moves in it.
typedef struct QuakeQ2BspModel {
    // Its box and its tree.
    struct QuakeQ2Model model;
    // Its faces, which are also its surfaces in the mesh.
    struct QuakeQ2Span faces;
} QuakeQ2BspModel;

// A split of space.
typedef struct QuakeQ2BspNode {
    // Its plane.
    struct QuakeBspPlane plane;
    // What lies in front, and behind: a node, or leaf `-1 - child` if negative.
    int32_t children[2];
    // The least and the greatest corner of a box around it.
    float bounds[2][3];
    // The faces on its plane.
    struct QuakeQ2Span faces;
} QuakeQ2BspNode;

// A convex piece of space.
typedef struct QuakeQ2BspLeaf {
    // Its contents, cluster and area.
    struct QuakeQ2Leaf leaf;
    // The least and the greatest corner of a box around it.
    float bounds[2][3];
    // Indices for `quake_q2_bsp_leaf_face`.
    struct QuakeQ2Span faces;
    // Indices for `quake_q2_bsp_leaf_brush`.
    struct QuakeQ2Span brushes;
} QuakeQ2BspLeaf;

// A texture, and how it lies on a surface.
typedef struct QuakeQ2TexInfo {
    // For s and t: the texels for each unit of x, y and z, then the value at the origin.
    float axes[2][4];
    // The game's `SURF_*` bits.
    uint32_t flags;
    // The strength of its light.
    int32_t value;
    // The next frame of its animation, or -1.
    int32_t next;
    // The texture's path under `textures/`, without `.wal`, ending in a NUL.
    char name[36];
} QuakeQ2TexInfo;

// A convex volume that traces run into.
typedef struct QuakeQ2Brush {
    // Indices for `quake_q2_bsp_brush_side`.
    struct QuakeQ2Span sides;
    // The game's `CONTENTS_*` bits.
    uint32_t contents;
} QuakeQ2Brush;

// A plane that bounds a brush.
typedef struct QuakeQ2BrushSide {
    // It faces out.
    struct QuakeBspPlane plane;
    // The index of its texinfo, or -1.
    int32_t texinfo;
} QuakeQ2BrushSide;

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

// A rectangle of pixels. The origin is the top left.
typedef struct QuakeRect {
    // The first column.
    uint32_t x;
    // The first row.
    uint32_t y;
    // In pixels.
    uint32_t width;
    // In pixels.
    uint32_t height;
} QuakeRect;

// What a pixel is: one of the `QUAKE_PIXELS_*` values.
typedef uint32_t QuakePixelFormat;

// A colour buffer of the caller's. It needs to reach only as far as the rectangle that a call works on. Nothing else
// may use it during a call that writes to it.
typedef struct QuakeImage {
    // From the screen's top left pixel on.
    void *pixels;
    // How many pixels it has room for.
    size_t length;
    // Pixels from one row to the next.
    size_t stride;
    // What its pixels are.
    QuakePixelFormat format;
} QuakeImage;

// Where flat things are drawn: a status bar, a menu, a console. Positions and sizes are in cells, which are squares of
// `scale` pixels. Any position and size is harmless. Pictures are in the game's palette.
typedef struct QuakeCanvas {
    // The size of this struct, in bytes.
    uint32_t size;
    // The width and height of a cell, in pixels. Default 1; 0 counts as 1.
    uint32_t scale;
    // The pixel at the corner of cell (0, 0), as for centring a status bar. Default (0, 0).
    int32_t origin[2];
    // Nothing outside these pixels is touched. If `image` does not hold them, calls give QUAKE_ERROR_BUFFER.
    struct QuakeRect clip;
    // What to draw on: indexed, RGBA or BGRA.
    struct QuakeImage image;
    // The caller's bytes of `gfx/palette.lmp`, from which 32-bit pixels get their colours.
    const uint8_t *palette;
    // How many there are.
    size_t palette_size;
    // Room for the fields of later versions. Leave it alone.
    size_t reserved[8];
} QuakeCanvas;

// A colour laid over the whole screen, for a liquid, damage, a pickup or a power-up. id's game applies those four, in
// that order.
typedef struct QuakeFlash {
    // Red, green and blue.
    uint8_t color[3];
    // How far every colour moves towards it, in 256ths. id calls this `percent`.
    uint8_t strength;
} QuakeFlash;

// A model at a place. Numbers that are out of range are harmless: a missing frame or skin means the first, and an
// entity whose origin is not finite is left out.
typedef struct QuakeRenderEntity {
    // What it looks like. With NULL it is left out.
    const struct QuakeRenderModel *model;
    // Where it is.
    float origin[3];
    // Its pitch, yaw and roll.
    float angles[3];
    // Its pose or picture. For a brush model, any frame but 0 picks the textures' other animation.
    int32_t frame;
    // Which of an alias model's skins it wears.
    int32_t skin;
    // Seconds added to the time, for the animation of frame groups and skin groups.
    float sync;
    // The frame that an alias model is moving from.
    int32_t previous_frame;
    // How far it has come: 0 shows `previous_frame`, and 1 (the default) shows `frame`.
    float blend;
    // From 0, unseen, to 1 (the default), solid.
    float opacity;
    // Its size, 1 (the default) being the model's own.
    float scale;
    // NULL, or an alias model's own light table of QUAKE_COLORMAP_SIZE bytes: see quake_colormap_recolor.
    const uint8_t *colors;
    // An alias model's own skin, as palette indices. It is used if it is as large as the model's skins.
    const uint8_t *skin_pixels;
    // The bytes in `skin_pixels`, or 0 for none.
    size_t skin_size;
} QuakeRenderEntity;

// Where a monster stands after one of its steps, which come ten times a second.
typedef struct QuakeStep {
    // Its position.
    float origin[3];
    // Its pitch, yaw and roll.
    float angles[3];
} QuakeStep;

// Where on the screen a frame goes, and through what lens.
typedef struct QuakeView {
    // The width and height of the whole screen, in pixels. id's sky is centred on it.
    uint32_t screen[2];
    // The part of the screen to draw. Every pixel inside is written, and none outside is touched.
    struct QuakeRect rect;
    // The vertical scale over the horizontal one: 1 for square pixels, 5/6 for 320x200 on a 4:3 monitor.
    float aspect;
    // The horizontal field of view, held to between 1 and 179 degrees. See QUAKE_FEATURE_WIDE_VIEW.
    float fov_x;
    // The small picture that id draws under water and stretches over `rect`: its place on a screen of at most
    // 320x200. With a width of 0 the view never warps, with or without QUAKE_FEATURE_FULL_SIZE_WARP.
    struct QuakeRect warp_rect;
    // As `aspect`, for `warp_rect`.
    float warp_aspect;
    // Zeros, or the width and height in pixels of a larger picture of which `rect` shows a part: for tiled displays.
    uint32_t projection[2];
    // The pixel of that larger picture that appears at the top left of `rect`.
    uint32_t projection_offset[2];
} QuakeView;

// A light that is not in the lightmaps: a muzzle flash, a rocket, an explosion.
typedef struct QuakeLight {
    // Where it is.
    float origin[3];
    // How far it reaches. It is also its brightness at the centre, where 128 is normal light.
    float radius;
    // Walls that would get less light than this get none.
    float min_light;
    // Red, green and blue, from 0 to 1: all 1 for white. See QUAKE_FEATURE_COLORED_LIGHT.
    float color[3];
} QuakeLight;

// A small square of one colour.
typedef struct QuakeParticle {
    // Where it is.
    float origin[3];
    // A palette index, in the low byte.
    uint32_t color;
} QuakeParticle;

// A map's air and liquids. Opacities go from 0, unseen, to 1, solid.
typedef struct QuakeAtmosphere {
    // Fog leaves exp(-(density * distance / 64)^2) of a colour. 0 for none; 0.05 is typical.
    float fog_density;
    // The fog's red, green and blue, from 0 to 1.
    float fog_color[3];
    // How much of the sky the fog hides, from 0 to 1.
    float sky_fog;
    // The opacity of water, and of any liquid not named below.
    float water_opacity;
    // The opacity of slime.
    float slime_opacity;
    // The opacity of lava.
    float lava_opacity;
    // The opacity of teleporters.
    float teleporter_opacity;
} QuakeAtmosphere;

// Everything that decides a picture. Nothing carries over from one frame to the next, and all that it points to stays
// the caller's.
typedef struct QuakeFrame {
    // The size of this struct, in bytes.
    uint32_t size;
    // Where on the screen it goes.
    struct QuakeView view;
    // Seconds, for everything that animates.
    double time;
    // The eye.
    float origin[3];
    // The eye's pitch (positive looks down), yaw and roll.
    float angles[3];
    // The world.
    const struct QuakeRenderMap *map;
    // NULL, or entities that stay where they are, made for `map`. They are drawn after `entities`.
    const struct QuakeStatics *statics;
    // NULL, or what to show in place of the map's sky.
    const struct QuakeSkybox *skybox;
    // In drawing order, which decides ties in depth.
    const struct QuakeRenderEntity *entities;
    // How many there are.
    size_t entity_count;
    // Dynamic lights.
    const struct QuakeLight *lights;
    // How many there are.
    size_t light_count;
    // In drawing order.
    const struct QuakeParticle *particles;
    // How many there are.
    size_t particle_count;
    // The alias model in the player's hands. By default it has no model.
    struct QuakeRenderEntity weapon;
    // Fog, and how clear the liquids are.
    struct QuakeAtmosphere atmosphere;
    // The brightness of each light style, 256 being normal: see quake_renderer_style_value.
    int32_t styles[QUAKE_LIGHT_STYLES];
    // Room for the fields of later versions. Leave it alone.
    size_t reserved[8];
} QuakeFrame;

// How a renderer draws. Every field can change between frames.
typedef struct QuakeRenderOptions {
    // The size of this struct, in bytes.
    uint32_t size;
    // The QUAKE_FEATURE_* bits of the ways in which the picture may depart from id's.
    uint32_t features;
    // The pixels of a wall between two points with exact perspective: 1, 4, 8 (the default), 16, 32 or 64.
    uint32_t perspective;
    // Draws the scene this many times smaller, and shows each pixel as a square. Default 1; 0 counts as 1.
    uint32_t pixel_scale;
    // Added to the mip level: 1 makes textures blurrier by one level, -1 sharper. Default 0.
    float mip_bias;
    // The instruction set. Default QUAKE_SIMD_AUTO.
    QuakeSimd simd;
    // The bytes kept for lit surfaces. Too few cost time, never pixels. The default, 0, starts at 224 KiB plus four
    // times the colour buffer. With any feature on, it grows to hold any one frame, up to 16 MiB.
    size_t cache_bytes;
    // Room for the fields of later versions. Leave it alone.
    size_t reserved[8];
} QuakeRenderOptions;

// One of libquake's jobs, for the host to call.
typedef void (*QuakeJob)(void *work, uint32_t index);

// The host's job system: a parallel `for`. A frame calls it once for each of its stages.
typedef struct QuakeJobs {
    // Calls `job(work, index)` once for each index below `count`, in any order and on any threads, and returns when
    // all have returned. `count` is from 2 to `threads`. Jobs never wait for one another, so the calling thread may
    // run some or all. It must not leave by `longjmp` or an exception.
    void (*run)(void *context, uint32_t count, QuakeJob job, void *work);
    // The host's own, for `run`.
    void *context;
    // How many jobs can run at once. 0 counts as 1.
    uint32_t threads;
} QuakeJobs;

// The caller's two buffers that a frame is drawn into. They must not overlap.
typedef struct QuakeTarget {
    // The size of this struct, in bytes.
    uint32_t size;
    // The colour of each pixel.
    struct QuakeImage color;
    // 32768 divided by each pixel's distance along the view, read as an `int16_t`: larger is nearer, and negative is
    // empty space. The view weapon's values are tripled. The rules of a QuakeImage hold for it too.
    uint16_t *depth;
    // How many values `depth` has room for.
    size_t depth_length;
    // Values from one row of `depth` to the next.
    size_t depth_stride;
    // Room for the fields of later versions. Leave it alone.
    size_t reserved[8];
} QuakeTarget;

// What came of drawing a frame.
typedef struct QuakeFrameOutcome {
    // Where the eye looks, as a unit vector.
    float forward[3];
    // To its right, which the mixer's listener needs.
    float right[3];
    // Over its head.
    float up[3];
    // The contents at the eye.
    QuakeContents contents;
    // A flag: whether the picture was warped.
    uint32_t warped;
    // Faces of the world and of brush entities that were in the field of view.
    uint32_t faces;
    // Those of them that were not wholly hidden.
    uint32_t visible_faces;
    // Those of them that had to be lit, for being new or for a change in their light.
    uint32_t lit_faces;
    // The faces' spans: their stretches of one row.
    uint32_t spans;
    // Alias models that were not wholly hidden.
    uint32_t models;
    // Their triangles that faced the eye.
    uint32_t triangles;
} QuakeFrameOutcome;

// What can come with a map from other files. A file of no bytes is absent, as all are by default.
typedef struct QuakeRenderMapExtras {
    // The size of this struct, in bytes.
    uint32_t size;
    // A `.lit` file: coloured light, in place of the map's own. One made for another map is an error.
    struct QuakeBytes lit;
    // An `.ent` file: entities, in place of the map's own.
    struct QuakeBytes entities;
    // The `gfx/palette.lmp` to convert textures to, if they bring palettes of their own as Half-Life's do.
    struct QuakeBytes palette;
    // Room for the fields of later versions. Leave it alone.
    size_t reserved[8];
} QuakeRenderMapExtras;

// What a map holds. quake_frame_default gives its start and its atmosphere.
typedef struct QuakeRenderMapInfo {
    // The name of the skybox that it asks for, or no bytes. It lasts as long as the handle.
    struct QuakeBytes skybox_name;
    // The number of brush models, the world included.
    uint32_t models;
} QuakeRenderMapInfo;

// What a model is.
typedef struct QuakeRenderModelInfo {
    // One of the QUAKE_MODEL_* values.
    uint32_t kind;
    // A box around it in all of its frames, in its own space.
    struct QuakeBox bounds;
    // The number of frames. A brush model has two: its textures' two animations.
    uint32_t frames;
    // The number of skins: none, unless it is an alias model.
    uint32_t skins;
    // An alias model's trails and other effects, as in its file. They are the host's to carry out.
    uint32_t flags;
    // A flag: whether its entities should each get a random `sync`.
    uint32_t random_sync;
} QuakeRenderModelInfo;

// What id's rule for sizing the view starts from.
typedef struct QuakeLayout {
    // The width and height of the screen, in pixels.
    uint32_t screen[2];
    // The `viewsize` setting: the view's share of the screen's width and height, in per cent.
    float view_size;
    // The rows at the bottom of the screen that the status bar keeps.
    uint32_t status_bar;
    // As `QuakeView.aspect`.
    float aspect;
} QuakeLayout;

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

// Not at all.
#define QUAKE_SOLID_NOT 0

// It stops nothing, but is reported to bodies that are linked over it.
#define QUAKE_SOLID_TRIGGER 1

// As its box.
#define QUAKE_SOLID_BOX 2

// The same as `QUAKE_SOLID_BOX`, which it is read back as.
#define QUAKE_SOLID_SLIDEBOX 3

// As its brush model.
#define QUAKE_SOLID_BRUSH 4

// Brushes and boxes.
#define QUAKE_MOVE_NORMAL 0

// Brushes alone.
#define QUAKE_MOVE_NO_MONSTERS 1

// Brushes and boxes, and monsters with a box of 15 each way in place of the mover's.
#define QUAKE_MOVE_MISSILE 2

// Air.
#define QUAKE_CONTENTS_EMPTY -1

// Wall.
#define QUAKE_CONTENTS_SOLID -2

// Water.
#define QUAKE_CONTENTS_WATER -3

// Slime.
#define QUAKE_CONTENTS_SLIME -4

// Lava.
#define QUAKE_CONTENTS_LAVA -5

// The inside of a sky brush.
#define QUAKE_CONTENTS_SKY -6

// id's, in NetQuake and QuakeWorld.
#define QUAKE_TRACE_ID 0

// mvdsv's and ezQuake's.
#define QUAKE_TRACE_MVDSV 1

// Never.
#define QUAKE_NQ_MOVE_NONE 0

// As a player on foot.
#define QUAKE_NQ_MOVE_WALK 3

// As a monster: in steps, and falling when it has no ground.
#define QUAKE_NQ_MOVE_STEP 4

// Without gravity.
#define QUAKE_NQ_MOVE_FLY 5

// With gravity, until it meets a floor.
#define QUAKE_NQ_MOVE_TOSS 6

// As a door or a lift.
#define QUAKE_NQ_MOVE_PUSH 7

// Through everything.
#define QUAKE_NQ_MOVE_NOCLIP 8

// Without gravity, and larger against monsters.
#define QUAKE_NQ_MOVE_FLY_MISSILE 9

// With gravity, and bouncing.
#define QUAKE_NQ_MOVE_BOUNCE 10

// The motion has ended.
#define QUAKE_NQ_EVENT_DONE 0

// `body` has moved: link it with `origin` and `bounds`, and touch its triggers if `touches_triggers` says so.
#define QUAKE_NQ_EVENT_LINK 1

// `body` has run into `other`. id runs the touch function of the first, then of the second.
#define QUAKE_NQ_EVENT_IMPACT 2

// `body` is in the trigger `other`. Only `quake_nq_player_run` reports this.
#define QUAKE_NQ_EVENT_TRIGGER 3

// The pusher `body` has gone back, because `other` is in its way. Take the move's time off its `ltime` again.
#define QUAKE_NQ_EVENT_BLOCKED 4

// The tossed `body` has gone into or out of liquid.
#define QUAKE_NQ_EVENT_SPLASH 5

// The monster `body` has landed hard.
#define QUAKE_NQ_EVENT_THUD 6

// Walks, jumps and swims.
#define QUAKE_MVDSV_NORMAL 0

// As id's spectator, who stalls at full speed.
#define QUAKE_MVDSV_OLD_SPECTATOR 1

// Flies through everything.
#define QUAKE_MVDSV_SPECTATOR 2

// Falls, but cannot accelerate or jump.
#define QUAKE_MVDSV_DEAD 3

// Flies, and is stopped by walls.
#define QUAKE_MVDSV_FLY 4

// Does not move.
#define QUAKE_MVDSV_NONE 5

// Does not move, and the server also sets the view.
#define QUAKE_MVDSV_LOCK 6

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

// A byte, which is a palette index: id's format, and the fastest.
#define QUAKE_PIXELS_INDEXED 0

// A `uint32_t` whose bytes in memory are red, green, blue and 255. Coloured light and fog need this or the next.
#define QUAKE_PIXELS_RGBA 1

// A `uint32_t` whose bytes in memory are blue, green, red and 255.
#define QUAKE_PIXELS_BGRA 2

// A `uint16_t` with 5 bits of red, 6 of green and 5 of blue, from the high bits down. Only quake_display_convert
// writes it.
#define QUAKE_PIXELS_RGB565 3

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The instruction set that `QUAKE_SIMD_AUTO` stands for on this CPU.
QuakeSimd quake_simd_best(void);

// A short description of a status. The string is static.
const char *quake_status_message(QuakeStatus status);

// A move of a point that meets everything.
struct QuakeMove quake_move_default(void);

// Prepares a hull for each of `roots` (a node's index or, if negative, contents) from a host's own arrays, which are
// copied once for all of them. `out` gets `root_count` handles, each to be freed with `quake_hull_free`.
// A tree with a cycle, or more than 2048 levels, is refused.
QuakeStatus quake_hulls_new(const struct QuakeHullPlane *planes,
                            size_t plane_count,
                            const struct QuakeHullNode *nodes,
                            size_t node_count,
                            const int32_t *roots,
                            size_t root_count,
                            QuakeSimd simd,
                            struct QuakeHull **out,
                            struct QuakeError *error);

// Frees a hull from `quake_hulls_new`.
void quake_hull_free(struct QuakeHull *hull);

// What is at `point` (3 floats). A point on a plane counts as in front of it.
QuakeStatus quake_hull_contents(const struct QuakeHull *hull, const float *point, QuakeContents *out);

// Follows `segment` until it enters solid.
QuakeStatus quake_hull_trace(const struct QuakeHull *hull,
                             QuakeTraceRule rule,
                             const struct QuakeSegment *segment,
                             struct QuakeTrace *out);

// Traces `count` segments into as many results. They are those of `quake_hull_trace`, but come faster from a few
// dozen segments up.
QuakeStatus quake_hull_trace_many(const struct QuakeHull *hull,
                                  QuakeTraceRule rule,
                                  const struct QuakeSegment *segments,
                                  size_t count,
                                  struct QuakeTrace *out);

// Prepares a map file of Quake, Hexen II or Half-Life. It copies what it needs, which is neither textures nor light.
QuakeStatus quake_collision_map_load(const uint8_t *bytes,
                                     size_t size,
                                     QuakeSimd simd,
                                     struct QuakeCollisionMap **out,
                                     struct QuakeError *error);

// Frees a map, with the models and hulls that were borrowed from it.
void quake_collision_map_free(struct QuakeCollisionMap *map);

// Hashes a map file, as a QuakeWorld server does to check that a client has the same one.
QuakeStatus quake_map_checksums(const uint8_t *bytes,
                                size_t size,
                                struct QuakeMapChecksums *out,
                                struct QuakeError *error);

// A map's sizes.
QuakeStatus quake_collision_map_info(const struct QuakeCollisionMap *map, struct QuakeCollisionMapInfo *out);

// One of a map's models, which belongs to the map. Model 0 is the world, and the entity value `*3` means model 3.
QuakeStatus quake_collision_map_model(const struct QuakeCollisionMap *map,
                                      uint32_t index,
                                      const struct QuakeBrushModel **out);

// The leaf that holds `point` (3 floats), as an index into the file's leaves.
QuakeStatus quake_collision_map_leaf_at(const struct QuakeCollisionMap *map, const float *point, uint32_t *out);

// Writes 4 bytes: how loud water, sky, slime and lava are in a leaf, from 0 to 255.
QuakeStatus quake_collision_map_ambient_levels(const struct QuakeCollisionMap *map, uint32_t leaf, uint8_t *out);

// Writes up to `capacity` of the leaves that `bounds` reaches, but for solid ones, from front to back. `count` gets
// how many there are, which may be more. id's server keeps the first 16, and numbers them one lower.
QuakeStatus quake_collision_map_leaves_in_box(const struct QuakeCollisionMap *map,
                                              const struct QuakeBox *bounds,
                                              uint32_t *leaves,
                                              size_t capacity,
                                              size_t *count);

// Writes `row_size` bytes: the leaves that `leaf` may see. Leaf 0, and one without visibility data, sees them all.
QuakeStatus quake_collision_map_pvs(const struct QuakeCollisionMap *map, uint32_t leaf, uint8_t *row, size_t size);

// Writes `row_size` bytes: the leaves that `leaf` may see, and those that they may see.
QuakeStatus quake_collision_map_phs(const struct QuakeCollisionMap *map, uint32_t leaf, uint8_t *row, size_t size);

// Writes `row_size` bytes: the leaves that may be seen from within 8 units of `point` (3 floats).
QuakeStatus quake_collision_map_fat_pvs(const struct QuakeCollisionMap *map,
                                        const float *point,
                                        uint8_t *row,
                                        size_t size);

// Makes a model of a host's own hulls: 3 for Quake's sizes, 4 for Half-Life's or 6 for Hexen II's. It shares their
// data, and they may be freed. `bounds` is the model's box as a file gives it.
QuakeStatus quake_brush_model_new(const struct QuakeHull *const *hulls,
                                  size_t hull_count,
                                  const struct QuakeBox *bounds,
                                  struct QuakeBrushModel **out,
                                  struct QuakeError *error);

// Frees a model from `quake_brush_model_new`.
void quake_brush_model_free(struct QuakeBrushModel *model);

// A model's box as the file gives it. Engines grow it by 1.
QuakeStatus quake_brush_model_bounds(const struct QuakeBrushModel *model, struct QuakeBox *out);

// One of a model's hulls, which belongs to the model: 0 for a point, 1 for a player, 2 for a large monster.
QuakeStatus quake_brush_model_hull(const struct QuakeBrushModel *model, uint32_t index, const struct QuakeHull **out);

// Moves the box `mover` along `segment` against one obstacle.
QuakeStatus quake_obstacle_trace(const struct QuakeObstacle *obstacle,
                                 QuakeTraceRule rule,
                                 const struct QuakeSegment *segment,
                                 const struct QuakeBox *mover,
                                 struct QuakeTrace *out);

// Moves a box along `segment` among candidates, as id's server does. The first is the world, and their order decides
// ties. This is for hosts that keep their own area tree.
QuakeStatus quake_candidates_trace(const struct QuakeCandidate *candidates,
                                   size_t count,
                                   const struct QuakeSegment *segment,
                                   struct QuakeTrace *out);

// Makes a world that holds only the map. It shares the map's models, and the map may be freed.
QuakeStatus quake_collision_world_new(const struct QuakeCollisionMap *map, struct QuakeCollisionWorld **out);

// Frees a world.
void quake_collision_world_free(struct QuakeCollisionWorld *world);

// Adds a model from another file, which may then be freed. `out` gets its index.
QuakeStatus quake_collision_world_add_model(struct QuakeCollisionWorld *world,
                                            const struct QuakeBrushModel *model,
                                            uint32_t *out);

// Adds or replaces a body, and links it. `id` is from 1 to 1,048,575. It allocates only for a new highest `id`.
QuakeStatus quake_collision_world_insert(struct QuakeCollisionWorld *world,
                                         uint32_t id,
                                         const struct QuakeBody *body,
                                         struct QuakeError *error);

// Replaces a body's fields without linking it, as game code does.
QuakeStatus quake_collision_world_write(struct QuakeCollisionWorld *world, uint32_t id, const struct QuakeBody *body);

// Moves a body to `origin` (3 floats) and links it.
QuakeStatus quake_collision_world_link(struct QuakeCollisionWorld *world, uint32_t id, const float *origin);

// Takes a body out of collision until it is linked again. Its fields stay.
QuakeStatus quake_collision_world_unlink(struct QuakeCollisionWorld *world, uint32_t id);

// A body's fields.
QuakeStatus quake_collision_world_body(const struct QuakeCollisionWorld *world, uint32_t id, struct QuakeBody *out);

// The box that a body was last linked with: QuakeC's `absmin` and `absmax`.
QuakeStatus quake_collision_world_reach(const struct QuakeCollisionWorld *world, uint32_t id, struct QuakeBox *out);

// The next trigger that a linked body touches, in id's order, or `QUAKE_NONE`. Game code may change anything between
// calls.
QuakeStatus quake_collision_world_next_trigger(const struct QuakeCollisionWorld *world,
                                               uint32_t id,
                                               struct QuakeTriggerCursor *cursor,
                                               int32_t *out);

// Writes up to `capacity` of the linked bodies, solid or trigger, that touch `bounds`, in no particular order.
// `count` gets how many there are, which may be more.
QuakeStatus quake_collision_world_bodies_in_box(const struct QuakeCollisionWorld *world,
                                                const struct QuakeBox *bounds,
                                                uint32_t *bodies,
                                                size_t capacity,
                                                size_t *count);

// What the map has at `point` (3 floats). Currents count as water.
QuakeStatus quake_collision_world_contents(const struct QuakeCollisionWorld *world,
                                           const float *point,
                                           QuakeContents *out);

// Moves a box through the map and its solid bodies.
QuakeStatus quake_collision_world_trace(const struct QuakeCollisionWorld *world,
                                        const struct QuakeMove *query,
                                        struct QuakeTrace *out);

// Checks a map. The handle borrows `bytes`, which must stay unchanged until it is freed.
QuakeStatus quake_bsp_load(const uint8_t *bytes, size_t size, struct QuakeBsp **bsp, struct QuakeError *error);

// Frees a map.
void quake_bsp_free(struct QuakeBsp *bsp);

// Describes a map.
QuakeStatus quake_bsp_info(const struct QuakeBsp *bsp, struct QuakeBspInfo *info);

// Looks for damage that is worked around. `count` gets how many faults there are, and `warnings` describes as many of
// the first 32 as it has room for.
QuakeStatus quake_bsp_warnings(const struct QuakeBsp *bsp, struct QuakeError *warnings, size_t capacity, size_t *count);

// Gives a lump as it is stored in the file.
QuakeStatus quake_bsp_lump(const struct QuakeBsp *bsp, uint32_t lump, struct QuakeBytes *bytes);

// Describes BSPX lump number `index`.
QuakeStatus quake_bsp_bspx_lump(const struct QuakeBsp *bsp, uint32_t index, struct QuakeBspxLump *lump);

// Writes the leaves that `leaf` may see to the first `visibility_row_size` of the `size` bytes of `row`. Bit 0 is
// leaf 1.
QuakeStatus quake_bsp_visible_from(const struct QuakeBsp *bsp, uint32_t leaf, uint8_t *row, size_t size);

// Replaces the visibility with that of a `.vis` file's patch for `map_name`, such as "e1m1.bsp". On success the handle
// borrows `bytes` too. `QUAKE_ERROR_NOT_FOUND` means that the file has no patch for this map.
QuakeStatus quake_bsp_use_vis(struct QuakeBsp *bsp,
                              const uint8_t *bytes,
                              size_t size,
                              const char *map_name,
                              struct QuakeError *error);

// Reads the BSPX lump `BRUSHLIST`. A map without one has no brushes.
QuakeStatus quake_bsp_brushes_new(const struct QuakeBsp *bsp,
                                  struct QuakeBspBrushes **brushes,
                                  struct QuakeError *error);

// Points `array` at the brushes, which last until the handle is freed, and gives their number.
QuakeStatus quake_bsp_brushes_get(const struct QuakeBspBrushes *brushes,
                                  const struct QuakeBspBrush **array,
                                  size_t *count);

// Frees a list of brushes.
void quake_bsp_brushes_free(struct QuakeBspBrushes *brushes);

// Takes light from a `.lit` file from now on. On success the handle borrows `bytes` too. If the file is out of date,
// the map keeps the light that it had.
QuakeStatus quake_bsp_use_lit(struct QuakeBsp *bsp, const uint8_t *bytes, size_t size, struct QuakeError *error);

// Describes a face's lightmap, with BSPX applied. A face without one gives `QUAKE_ERROR_NOT_FOUND`.
QuakeStatus quake_bsp_lightmap(const struct QuakeBsp *bsp, uint32_t face, struct QuakeBspLightmap *lightmap);

// Makes the mesh of every face of a map.
QuakeStatus quake_mesh_new(const struct QuakeBsp *bsp, struct QuakeMesh **mesh, struct QuakeError *error);

// Frees a mesh.
void quake_mesh_free(struct QuakeMesh *mesh);

// Gives a mesh's arrays.
QuakeStatus quake_mesh_data(const struct QuakeMesh *mesh, struct QuakeMeshData *data);

// Writes a copy of the atlas to `pixels`, which has room for `size` bytes, with each surface's styles summed into its
// first tile. `brightness` has the strengths of the first `style_count` styles, where 1 is normal; others get 1.
QuakeStatus quake_mesh_blend_atlas(const struct QuakeMesh *mesh,
                                   const float *brightness,
                                   size_t style_count,
                                   uint8_t *pixels,
                                   size_t size);

// Writes `count` planes from number `first` on. Here and for the other tables, a range that passes the end gives
// `QUAKE_ERROR_NOT_FOUND`.
QuakeStatus quake_bsp_planes(const struct QuakeBsp *bsp, size_t first, size_t count, struct QuakeBspPlane *out);

// Writes `count` vertices from number `first` on.
QuakeStatus quake_bsp_vertices(const struct QuakeBsp *bsp, size_t first, size_t count, float (*out)[3]);

// Writes `count` edges, each as its two vertices, from number `first` on.
QuakeStatus quake_bsp_edges(const struct QuakeBsp *bsp, size_t first, size_t count, uint32_t (*out)[2]);

// Writes `count` surface edges, each as an edge that is negated if the face runs along it backwards, from number
// `first` on.
QuakeStatus quake_bsp_surface_edges(const struct QuakeBsp *bsp, size_t first, size_t count, int32_t *out);

// Writes `count` faces from number `first` on.
QuakeStatus quake_bsp_faces(const struct QuakeBsp *bsp, size_t first, size_t count, struct QuakeBspFace *out);

// Writes `count` texinfos from number `first` on.
QuakeStatus quake_bsp_texinfos(const struct QuakeBsp *bsp, size_t first, size_t count, struct QuakeBspTexInfo *out);

// Writes `count` nodes from number `first` on.
QuakeStatus quake_bsp_nodes(const struct QuakeBsp *bsp, size_t first, size_t count, struct QuakeBspNode *out);

// Writes `count` leaves from number `first` on.
QuakeStatus quake_bsp_leaves(const struct QuakeBsp *bsp, size_t first, size_t count, struct QuakeBspLeaf *out);

// Writes `count` leaf faces, each as a face, from number `first` on.
QuakeStatus quake_bsp_leaf_faces(const struct QuakeBsp *bsp, size_t first, size_t count, uint32_t *out);

// Writes `count` clip nodes from number `first` on.
QuakeStatus quake_bsp_clip_nodes(const struct QuakeBsp *bsp, size_t first, size_t count, struct QuakeBspClipNode *out);

// Writes `count` models from number `first` on.
QuakeStatus quake_bsp_models(const struct QuakeBsp *bsp, size_t first, size_t count, struct QuakeBspModel *out);

// Describes the texture in a slot. A missing one gives `QUAKE_ERROR_NOT_FOUND`.
QuakeStatus quake_bsp_texture(const struct QuakeBsp *bsp, uint32_t slot, struct QuakeBspTexture *info);

// Writes the `(width >> level) * (height >> level)` palette indices of mip `level` (0 to 3) to `pixels`, which has
// room for `size`.
QuakeStatus quake_bsp_texture_pixels(const struct QuakeBsp *bsp,
                                     uint32_t slot,
                                     uint32_t level,
                                     uint8_t *pixels,
                                     size_t size);

// Opens a demo in protocol 15, 666 or 999. The handle borrows `bytes`, which must stay unchanged until it is freed.
QuakeStatus quake_demo_load(const uint8_t *bytes, size_t size, struct QuakeDemo **demo, struct QuakeError *error);

// Frees a demo.
void quake_demo_free(struct QuakeDemo *demo);

// Gives the CD track that plays instead of the level's own, or -1.
QuakeStatus quake_demo_track(const struct QuakeDemo *demo, int32_t *track);

// Reads the next message. After the last, or after a damaged one, it gives `QUAKE_ERROR_NOT_FOUND`.
QuakeStatus quake_demo_next(struct QuakeDemo *demo, struct QuakeDemoMessage *message, struct QuakeError *error);

// Gives the file name of a model of the current level, by its number. Number 1 is the map.
QuakeStatus quake_demo_model(const struct QuakeDemo *demo, uint32_t number, struct QuakeBytes *out);

// Gives the name under `sound/` of a sound of the current level, by its number, from 1.
QuakeStatus quake_demo_sound(const struct QuakeDemo *demo, uint32_t number, struct QuakeBytes *out);

// Reads a WAD's directory. The handle borrows `bytes`, which must stay unchanged until it is freed.
QuakeStatus quake_doom_load(const uint8_t *bytes, size_t size, struct QuakeDoom **doom, struct QuakeError *error);

// Frees a WAD.
void quake_doom_free(struct QuakeDoom *doom);

// Describes a WAD.
QuakeStatus quake_doom_info(const struct QuakeDoom *doom, struct QuakeDoomInfo *info);

// Gives the number of the last lump with this name, in any letter case.
QuakeStatus quake_doom_find(const struct QuakeDoom *doom, const char *name, uint32_t *index);

// Checks and describes a lump.
QuakeStatus quake_doom_lump(const struct QuakeDoom *doom,
                            uint32_t index,
                            struct QuakeDoomLump *lump,
                            struct QuakeError *error);

// Draws a patch into `pixels`, which has room for `count`: rows from the top, of palette indices and
// `QUAKE_DOOM_HOLE`. Another kind of lump gives `QUAKE_ERROR_NOT_FOUND`.
QuakeStatus quake_doom_patch(const struct QuakeDoom *doom,
                             uint32_t index,
                             uint16_t *pixels,
                             size_t count,
                             struct QuakeError *error);

// Gives the map that a lump names. Another kind of lump gives `QUAKE_ERROR_NOT_FOUND`.
QuakeStatus quake_doom_map(const struct QuakeDoom *doom,
                           uint32_t index,
                           struct QuakeDoomMap *map,
                           struct QuakeError *error);

// Reads the wall textures of `doom`, over those of `game` unless that is NULL. The handle borrows both files' bytes,
// but not their handles.
QuakeStatus quake_doom_textures_new(const struct QuakeDoom *doom,
                                    const struct QuakeDoom *game,
                                    struct QuakeDoomTextures **textures,
                                    struct QuakeError *error);

// Frees wall textures.
void quake_doom_textures_free(struct QuakeDoomTextures *textures);

// Describes a texture. Count up from 0 until `QUAKE_ERROR_NOT_FOUND`.
QuakeStatus quake_doom_textures_get(const struct QuakeDoomTextures *textures,
                                    uint32_t index,
                                    struct QuakeDoomTexture *texture);

// Draws a texture, as `quake_doom_patch` draws a patch.
QuakeStatus quake_doom_textures_compose(const struct QuakeDoomTextures *textures,
                                        uint32_t index,
                                        uint16_t *pixels,
                                        size_t count,
                                        struct QuakeError *error);

// Parses entity text. The handle borrows `text`, which must stay unchanged until it is freed. `count` gets the number
// of entities.
QuakeStatus quake_entities_load(const uint8_t *text,
                                size_t size,
                                struct QuakeEntities **entities,
                                size_t *count,
                                struct QuakeError *error);

// Frees entities.
void quake_entities_free(struct QuakeEntities *entities);

// Gives an entity's field number `index`. Count up from 0 until `QUAKE_ERROR_NOT_FOUND`.
QuakeStatus quake_entities_field(const struct QuakeEntities *entities,
                                 size_t entity,
                                 size_t index,
                                 struct QuakeEntityField *out);

// Writes a value as a string in the game, with `\n` as a new line, and a NUL. `out` has room for `size` bytes.
QuakeStatus quake_entities_text(const struct QuakeEntities *entities,
                                size_t entity,
                                const char *key,
                                char *out,
                                size_t size);

// Gives a value as a number, read as `atof` does.
QuakeStatus quake_entities_number(const struct QuakeEntities *entities, size_t entity, const char *key, float *out);

// Gives a value as a whole number, such as `spawnflags`.
QuakeStatus quake_entities_integer(const struct QuakeEntities *entities, size_t entity, const char *key, int32_t *out);

// Writes a value as three numbers. Those that it leaves out are 0.
QuakeStatus quake_entities_vector(const struct QuakeEntities *entities, size_t entity, const char *key, float *out);

// Writes three numbers: the pitch, yaw and roll from `angles` or `angle`, or zeros.
QuakeStatus quake_entities_angles(const struct QuakeEntities *entities, size_t entity, float *out);

// Reads a model. The handle borrows `bytes`, which must stay unchanged until it is freed.
QuakeStatus quake_mdl_load(const uint8_t *bytes, size_t size, struct QuakeMdl **mdl, struct QuakeError *error);

// Frees a model.
void quake_mdl_free(struct QuakeMdl *mdl);

// Describes a model.
QuakeStatus quake_mdl_info(const struct QuakeMdl *mdl, struct QuakeMdlInfo *info);

// Gives a member of a skin's group. Member 0 always exists.
QuakeStatus quake_mdl_skin(const struct QuakeMdl *mdl, uint32_t skin, uint32_t index, struct QuakeMdlSkin *out);

// Gives a triangle.
QuakeStatus quake_mdl_triangle(const struct QuakeMdl *mdl, uint32_t index, struct QuakeMdlTriangle *out);

// Gives a member of a frame's group. Member 0 always exists.
QuakeStatus quake_mdl_pose(const struct QuakeMdl *mdl, uint32_t frame, uint32_t index, struct QuakeMdlPose *out);

// The three components of the unit vector that a vertex's fourth byte stands for. They are static.
const float *quake_mdl_normal(uint8_t number);

// Reads the directory of an archive that is in memory, or mapped into it.
QuakeStatus quake_pak_load(const uint8_t *bytes, size_t size, struct QuakePak **pak, struct QuakeError *error);

// For an archive that is not in memory: says where its directory is, given its first bytes and its size.
QuakeStatus quake_pak_locate(const uint8_t *header,
                             size_t size,
                             uint64_t archive_size,
                             struct QuakePakRange *directory,
                             struct QuakeError *error);

// Reads the bytes that `quake_pak_locate` pointed to.
QuakeStatus quake_pak_load_directory(const uint8_t *directory,
                                     size_t size,
                                     uint64_t archive_size,
                                     struct QuakePak **pak,
                                     struct QuakeError *error);

// Frees a directory.
void quake_pak_free(struct QuakePak *pak);

// Gives the number of files.
QuakeStatus quake_pak_count(const struct QuakePak *pak, uint32_t *count);

// Describes a file by its position. One that lies outside the archive gives `QUAKE_ERROR_FORMAT`.
QuakeStatus quake_pak_entry(const struct QuakePak *pak, uint32_t index, struct QuakePakEntry *entry);

// Describes the first file with exactly this name, or else the first in any letter case and with either slash.
QuakeStatus quake_pak_find(const struct QuakePak *pak, const char *name, struct QuakePakEntry *entry);

// Reads `gfx/palette.lmp` into the 768 bytes of `rgb`.
QuakeStatus quake_palette_read(const uint8_t *bytes, size_t size, uint8_t *rgb, struct QuakeError *error);

// Checks `gfx/colormap.lmp`, whose first 64 rows of 256 bytes are the light table, brightest first. Writes 256 flags
// to `fullbright`: whether each colour is the same in any light.
QuakeStatus quake_colormap_read(const uint8_t *bytes, size_t size, uint8_t *fullbright, struct QuakeError *error);

// Reads a `.lmp` picture. It needs the file's name, since `conchars` has no header.
QuakeStatus quake_lmp_read(const char *name,
                           const uint8_t *bytes,
                           size_t size,
                           struct QuakePicture *picture,
                           struct QuakeError *error);

// Decodes a TGA file.
QuakeStatus quake_tga_load(const uint8_t *bytes, size_t size, struct QuakeTga **tga, struct QuakeError *error);

// Frees a decoded file.
void quake_tga_free(struct QuakeTga *tga);

// Gives the picture, with four bytes a pixel: red, green, blue and alpha.
QuakeStatus quake_tga_picture(const struct QuakeTga *tga, struct QuakePicture *picture);

// Reads a sprite. The handle borrows `bytes`, which must stay unchanged until it is freed.
QuakeStatus quake_spr_load(const uint8_t *bytes, size_t size, struct QuakeSpr **spr, struct QuakeError *error);

// Frees a sprite.
void quake_spr_free(struct QuakeSpr *spr);

// Describes a sprite.
QuakeStatus quake_spr_info(const struct QuakeSpr *spr, struct QuakeSprInfo *info);

// Gives a member of a frame's group. Member 0 always exists.
QuakeStatus quake_spr_picture(const struct QuakeSpr *spr, uint32_t frame, uint32_t index, struct QuakeSprPicture *out);

// Reads a WAD's directory. The handle borrows `bytes`, which must stay unchanged until it is freed.
QuakeStatus quake_wad_load(const uint8_t *bytes, size_t size, struct QuakeWad **wad, struct QuakeError *error);

// Frees a WAD.
void quake_wad_free(struct QuakeWad *wad);

// Describes a WAD.
QuakeStatus quake_wad_info(const struct QuakeWad *wad, struct QuakeWadInfo *info);

// Gives the number of the first lump with this name, in any letter case.
QuakeStatus quake_wad_find(const struct QuakeWad *wad, const char *name, uint32_t *index);

// Describes a lump.
QuakeStatus quake_wad_lump(const struct QuakeWad *wad,
                           uint32_t index,
                           struct QuakeWadLump *lump,
                           struct QuakeError *error);

// Gives a lump as a picture: mip `level` (0 to 3) of a texture, or level 0 of a picture or a font's sheet. Other lumps
// and levels give `QUAKE_ERROR_NOT_FOUND`.
QuakeStatus quake_wad_picture(const struct QuakeWad *wad,
                              uint32_t index,
                              uint32_t level,
                              struct QuakePicture *picture,
                              struct QuakeError *error);

// The defaults for an output of `rate` frames a second: id's sound, with its faults mended.
struct QuakeMixerDesc quake_mixer_desc_default(uint32_t rate);

// WinQuake's mixer, bit for bit: its voice counts and all of its faults.
struct QuakeMixerDesc quake_mixer_desc_exact(uint32_t rate);

// Makes a silent mixer. Its listener is entity 1, at the origin and facing east.
QuakeStatus quake_mixer_new(const struct QuakeMixerDesc *desc, struct QuakeMixer **mixer, struct QuakeError *error);

// Frees a mixer, and its share of its samples.
void quake_mixer_free(struct QuakeMixer *mixer);

// Gets the volumes.
QuakeStatus quake_mixer_volumes(const struct QuakeMixer *mixer, struct QuakeVolumes *volumes);

// Changes the volumes. Those of the ambients take effect at the next quake_mixer_update.
QuakeStatus quake_mixer_set_volumes(struct QuakeMixer *mixer, const struct QuakeVolumes *volumes);

// Overwrites `values` with the next `frames`, clipped. It has room for `frames` times the channels, interleaved.
QuakeStatus quake_mixer_mix_i16(struct QuakeMixer *mixer, int16_t *values, size_t frames);

// As quake_mixer_mix_i16, with silence at 128.
QuakeStatus quake_mixer_mix_u8(struct QuakeMixer *mixer, uint8_t *values, size_t frames);

// As quake_mixer_mix_i16, from -1 to just under 1.
QuakeStatus quake_mixer_mix_f32(struct QuakeMixer *mixer, float *values, size_t frames);

// As quake_mixer_mix_i16 and on the same scale, but not clipped, so that the host can add to it first.
QuakeStatus quake_mixer_mix_i32(struct QuakeMixer *mixer, int32_t *values, size_t frames);

// Moves on as if `frames` had been mixed, in a time that does not depend on their number.
QuakeStatus quake_mixer_skip(struct QuakeMixer *mixer, uint64_t frames);

// Gets how many frames have been mixed or skipped.
QuakeStatus quake_mixer_clock(const struct QuakeMixer *mixer, uint64_t *frames);

// Queues a copy of mono or stereo music or film sound, interpolated to the output rate. `taken` becomes how many of
// its frames there was room for: offer the rest again after mixing.
QuakeStatus quake_mixer_queue_stream(struct QuakeMixer *mixer,
                                     const struct QuakePcm *pcm,
                                     size_t *taken,
                                     struct QuakeError *error);

// Gets how many output frames of the stream are waiting. When they run out it is silent.
QuakeStatus quake_mixer_stream_frames(const struct QuakeMixer *mixer, size_t *frames);

// Drops what is waiting in the stream.
QuakeStatus quake_mixer_clear_stream(struct QuakeMixer *mixer);

// Reads the header of a WAV file of `size` bytes. The error for a compressed file names its encoding.
QuakeStatus quake_wav_parse(const uint8_t *bytes, size_t size, struct QuakeWav *wav, struct QuakeError *error);

// Loads a WAV file of `size` bytes for the mixers made from `desc`, and copies what it needs. Several channels are
// averaged into one. `as_8bit` keeps only 8 bits, like Quake's `loadas8bit`.
QuakeStatus quake_sample_load(const struct QuakeMixerDesc *desc,
                              const uint8_t *bytes,
                              size_t size,
                              uint32_t as_8bit,
                              struct QuakeSample **sample,
                              struct QuakeError *error);

// As quake_sample_load, for sound that the host has decoded. `loop_start` is a frame of `pcm`, or QUAKE_NO_LOOP.
QuakeStatus quake_sample_new(const struct QuakeMixerDesc *desc,
                             const struct QuakePcm *pcm,
                             uint32_t loop_start,
                             uint32_t as_8bit,
                             struct QuakeSample **sample,
                             struct QuakeError *error);

// Gives up the caller's share of a sample. A mixer that holds it keeps its own: see quake_mixer_set_sample.
void quake_sample_free(struct QuakeSample *sample);

// Describes a sample.
QuakeStatus quake_sample_info(const struct QuakeSample *sample, struct QuakeSampleInfo *info);

// Copies `count` output frames from the frame `first` on, scaled to 16 bits. Those past the end are 0.
QuakeStatus quake_sample_read(const struct QuakeSample *sample, size_t first, int16_t *frames, size_t count);

// Makes `sample` the mixer's sample `number`, or with NULL removes that one. The voices that played it stop.
//
// The host chooses the numbers, below the descriptor's `samples`. The mixer takes a share of the sample, so the caller
// may free its handle at once. The memory is freed by whoever gives up the last share: a host that keeps its handle
// until the sample has been removed never makes this call use the allocator.
QuakeStatus quake_mixer_set_sample(struct QuakeMixer *mixer,
                                   uint32_t number,
                                   const struct QuakeSample *sample,
                                   struct QuakeError *error);

// Loads a WAV file of `size` bytes as sample `number`: quake_sample_load and quake_mixer_set_sample in one.
QuakeStatus quake_mixer_load_sample(struct QuakeMixer *mixer,
                                    uint32_t number,
                                    const uint8_t *bytes,
                                    size_t size,
                                    struct QuakeError *error);

// Starts a sound on a dynamic voice. If none is free it takes the one that ends first, though the listener's own
// sounds yield only to each other. `plays`, which may be NULL, becomes 0 if the sound is out of earshot, has no sample
// or finds no voice; none of these is an error.
QuakeStatus quake_mixer_start(struct QuakeMixer *mixer, const struct QuakeSound *sound, uint32_t *plays);

// Starts a sound that has no place, such as a menu's, as the listener's own. `plays` is as for quake_mixer_start.
QuakeStatus quake_mixer_start_local(struct QuakeMixer *mixer, uint32_t sample, uint32_t *plays);

// Adds a loop that stays until quake_mixer_stop_all. `plays`, which may be NULL, becomes 0 if its sample is missing or
// has no loop, or if the static voices are used up.
QuakeStatus quake_mixer_add_static(struct QuakeMixer *mixer, const struct QuakeStaticSound *sound, uint32_t *plays);

// Stops what `entity` plays on `channel`.
QuakeStatus quake_mixer_stop(struct QuakeMixer *mixer, int32_t entity, int32_t channel);

// Stops every voice and forgets the static sounds, as between levels. The samples and the stream stay.
QuakeStatus quake_mixer_stop_all(struct QuakeMixer *mixer);

// Chooses the ambients' samples from the next update on: QUAKE_AMBIENTS numbers, with QUAKE_NO_SAMPLE for none. One
// that has no loop is silent. Quake has ambience/water1.wav, ambience/wind2.wav, and none for slime and lava.
QuakeStatus quake_mixer_set_ambient_samples(struct QuakeMixer *mixer, const uint32_t *samples);

// Moves the listener, fades the ambients by the `seconds` since the last update, and places every voice anew.
QuakeStatus quake_mixer_update(struct QuakeMixer *mixer, const struct QuakeListener *listener, double seconds);

// Describes the first `capacity` voices that hold a sample, heard or not, and sets `count` to how many there are.
QuakeStatus quake_mixer_voices(const struct QuakeMixer *mixer,
                               struct QuakeVoiceInfo *voices,
                               size_t capacity,
                               size_t *count);

// A solid box of a player's size that never moves, with no number yet.
struct QuakeNqEntity quake_nq_entity_default(void);

// Holds the velocity to `max_velocity`, and zeroes what is not finite in it and in the origin.
QuakeStatus quake_nq_entity_limit_velocity(struct QuakeNqEntity *entity, const struct QuakeNqSettings *settings);

// Looks up the liquid at the origin of what is not a player. `splash` gets whether it has just gone in or out.
QuakeStatus quake_nq_entity_update_water(struct QuakeNqEntity *entity,
                                         const struct QuakeNqServer *server,
                                         uint32_t *splash);

// Turns a monster towards `ideal_yaw` by at most `yaw_speed`: QuakeC's `ChangeYaw`.
QuakeStatus quake_nq_entity_turn(struct QuakeNqEntity *entity);

// Whether no corner of a monster hangs over more than a step: QuakeC's `checkbottom`.
QuakeStatus quake_nq_entity_has_footing(const struct QuakeNqEntity *entity,
                                        const struct QuakeNqServer *server,
                                        uint32_t *out);

// Takes a monster's step of `distance` along `yaw` if it can: QuakeC's `walkmove`. If `moved` gets true, the host
// links it, touching triggers. A flyer or swimmer also rises or sinks towards `enemy_height`, which points to the z
// of its enemy's origin or is NULL.
QuakeStatus quake_nq_entity_step(struct QuakeNqEntity *entity,
                                 float yaw,
                                 float distance,
                                 const float *enemy_height,
                                 const struct QuakeNqServer *server,
                                 uint32_t *moved);

// Begins a frame of `dt` seconds for `quake_nq_entity_resume`. What is tossed, bounces or flies moves in a straight
// line. A monster without ground falls and slides; after it has thought, call `quake_nq_entity_update_water`.
// `move_type` picks which: id's server goes by what the entity had before it thought.
QuakeStatus quake_nq_motion_toss(QuakeNqMoveType move_type,
                                 const struct QuakeNqSettings *settings,
                                 double dt,
                                 struct QuakeNqMotion *out);

// Begins a monster's step of `distance` towards a goal, for `quake_nq_entity_resume`: QuakeC's `movetogoal`. While
// it is resumed, it calls `random(context)` wherever id's code calls `rand`: up to three times.
QuakeStatus quake_nq_motion_chase(const struct QuakeNqGoal *goal,
                                  float distance,
                                  uint32_t (*random)(void *context),
                                  void *context,
                                  struct QuakeNqMotion *out);

// Goes on with a toss or a chase, to its next event.
QuakeStatus quake_nq_entity_resume(struct QuakeNqEntity *entity,
                                   struct QuakeNqMotion *motion,
                                   const struct QuakeNqServer *server,
                                   struct QuakeNqEvent *out);

// Runs one command as mvdsv and ezQuake do.
QuakeStatus quake_mvdsv_state_run(struct QuakeMvdsvState *state,
                                  const struct QuakeQwCommand *command,
                                  const struct QuakeQwSettings *settings,
                                  const struct QuakeQwScene *scene,
                                  struct QuakeQwOutcome *out);

// A walking player at rest. Set `entity.body`, `entity.origin` and `old_origin`.
struct QuakeNqPlayer quake_nq_player_default(void);

// Runs every stage of a frame, and links the player's body, which must be in the world. It writes up to `capacity`
// of the impacts and triggers, in order; `count` gets how many there were. To react to each as it happens, call the
// stages.
QuakeStatus quake_nq_player_run(struct QuakeNqPlayer *player,
                                const struct QuakeNqCommand *command,
                                const struct QuakeNqSettings *settings,
                                struct QuakeCollisionWorld *world,
                                struct QuakeNqEvent *events,
                                size_t capacity,
                                size_t *count);

// The first stage: turns the model, and applies friction and acceleration, as id's `SV_ClientThink` does.
QuakeStatus quake_nq_player_steer(struct QuakeNqPlayer *player,
                                  const struct QuakeNqCommand *command,
                                  const struct QuakeNqSettings *settings,
                                  const struct QuakeNqServer *server);

// The second stage: drag in liquids, the leap out of them, and jumping, as QuakeC 1.01's `PlayerPreThink` does them.
// A host that runs QuakeC leaves this out.
QuakeStatus quake_nq_player_apply_rules(struct QuakeNqPlayer *player,
                                        const struct QuakeNqCommand *command,
                                        const struct QuakeNqServer *server);

// The third stage: for a walker, finds the water, applies gravity and frees a player who is stuck. `out` gets the
// fourth, for `quake_nq_player_resume`. Call `quake_nq_entity_limit_velocity` first; id's server lets the player think
// in between.
QuakeStatus quake_nq_player_prepare(struct QuakeNqPlayer *player,
                                    const struct QuakeNqCommand *command,
                                    const struct QuakeNqSettings *settings,
                                    const struct QuakeNqServer *server,
                                    struct QuakeNqMotion *out);

// Goes on with a player's move, to its next event.
QuakeStatus quake_nq_player_resume(struct QuakeNqPlayer *player,
                                   struct QuakeNqMotion *motion,
                                   const struct QuakeNqServer *server,
                                   struct QuakeNqEvent *out);

// Begins a move of `time` seconds by the door or lift at index `pusher`, for `quake_nq_entities_resume`. `notes` is
// room for one of each entity that it moves, and is borrowed until it ends. One that there is no room for blocks it.
QuakeStatus quake_nq_motion_push(size_t pusher,
                                 float time,
                                 struct QuakeNqMoved *notes,
                                 size_t capacity,
                                 struct QuakeNqMotion *out);

// Goes on with a push, to its next event. If it comes to an invalid entity, it fails there.
QuakeStatus quake_nq_entities_resume(const struct QuakeNqEntities *entities,
                                     struct QuakeNqMotion *motion,
                                     const struct QuakeNqServer *server,
                                     struct QuakeNqEvent *out);

// id's settings, with mvdsv's defaults for its own six.
struct QuakeQwSettings quake_qw_settings_default(void);

// Runs one command as id's QuakeWorld does.
QuakeStatus quake_qw_state_run(struct QuakeQwState *state,
                               const struct QuakeQwCommand *command,
                               const struct QuakeQwSettings *settings,
                               const struct QuakeQwScene *scene,
                               struct QuakeQwOutcome *out);

// id's settings.
struct QuakeNqSettings quake_nq_settings_default(void);

// The number by which a server and its clients agree that they have the same map, from the whole of its file.
QuakeStatus quake_q2_bsp_checksum(const uint8_t *bytes, size_t size, uint32_t *sum);

// Checks a map. The handle borrows `bytes`, which must stay unchanged until it is freed.
QuakeStatus quake_q2_bsp_load(const uint8_t *bytes, size_t size, struct QuakeQ2Bsp **bsp, struct QuakeError *error);

// Frees a map's view.
void quake_q2_bsp_free(struct QuakeQ2Bsp *bsp);

// Describes a map's file.
QuakeStatus quake_q2_bsp_info(const struct QuakeQ2Bsp *bsp, struct QuakeQ2BspInfo *info);

// As `quake_bsp_warnings`.
QuakeStatus quake_q2_bsp_warnings(const struct QuakeQ2Bsp *bsp,
                                  struct QuakeError *warnings,
                                  size_t capacity,
                                  size_t *count);

// Describes BSPX lump number `index`.
QuakeStatus quake_q2_bsp_bspx_lump(const struct QuakeQ2Bsp *bsp, uint32_t index, struct QuakeBspxLump *lump);

// Describes a face's lightmap, with BSPX applied. A face without one gives `QUAKE_ERROR_NOT_FOUND`.
QuakeStatus quake_q2_bsp_lightmap(const struct QuakeQ2Bsp *bsp, uint32_t face, struct QuakeBspLightmap *lightmap);

// Makes the mesh of every face, to be freed with `quake_mesh_free`. A surface's `texture` is the index of its texinfo.
// `texture_sizes` has a width and a height for each of the first `count` texinfos; for the rest, 16 by 16 is assumed.
QuakeStatus quake_q2_bsp_mesh(const struct QuakeQ2Bsp *bsp,
                              const uint32_t *texture_sizes,
                              size_t count,
                              struct QuakeMesh **mesh,
                              struct QuakeError *error);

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

// Checks a model. The handle borrows `bytes`, which must stay unchanged until it is freed.
QuakeStatus quake_q2_md2_load(const uint8_t *bytes, size_t size, struct QuakeQ2Md2 **md2, struct QuakeError *error);

// Frees a model.
void quake_q2_md2_free(struct QuakeQ2Md2 *md2);

// Describes a model.
QuakeStatus quake_q2_md2_info(const struct QuakeQ2Md2 *md2, struct QuakeQ2Md2Info *info);

// As `quake_bsp_warnings`.
QuakeStatus quake_q2_md2_warnings(const struct QuakeQ2Md2 *md2,
                                  struct QuakeError *warnings,
                                  size_t capacity,
                                  size_t *count);

// The path in the game of one of a model's skins.
QuakeStatus quake_q2_md2_skin(const struct QuakeQ2Md2 *md2, uint32_t index, struct QuakeBytes *path);

// Describes a frame.
QuakeStatus quake_q2_md2_frame(const struct QuakeQ2Md2 *md2, uint32_t index, struct QuakeQ2Md2Frame *frame);

// Writes six floats for each corner: its position in a frame, then its normal. `capacity` counts corners.
QuakeStatus quake_q2_md2_pose(const struct QuakeQ2Md2 *md2, uint32_t frame, float *corners, size_t capacity);

// Reads a sprite. The handle borrows `bytes`, which must stay unchanged until it is freed.
QuakeStatus quake_q2_sp2_load(const uint8_t *bytes, size_t size, struct QuakeQ2Sp2 **sp2, struct QuakeError *error);

// Frees a sprite.
void quake_q2_sp2_free(struct QuakeQ2Sp2 *sp2);

// How many frames a sprite has, which can be 0.
QuakeStatus quake_q2_sp2_frame_count(const struct QuakeQ2Sp2 *sp2, uint32_t *count);

// Describes a frame.
QuakeStatus quake_q2_sp2_frame(const struct QuakeQ2Sp2 *sp2, uint32_t index, struct QuakeQ2Sp2Frame *frame);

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

// Reads a WAL texture.
QuakeStatus quake_q2_wal_read(const uint8_t *bytes, size_t size, struct QuakeQ2Wal *wal, struct QuakeError *error);

// Decodes a PCX picture. The game's palette is that of `pics/colormap.pcx`.
QuakeStatus quake_q2_pcx_load(const uint8_t *bytes, size_t size, struct QuakeQ2Pcx **pcx, struct QuakeError *error);

// Frees a picture.
void quake_q2_pcx_free(struct QuakeQ2Pcx *pcx);

// Describes a picture.
QuakeStatus quake_q2_pcx_info(const struct QuakeQ2Pcx *pcx, struct QuakeQ2PcxInfo *info);

// Reads a film. The handle borrows `bytes`, which must stay unchanged until it is freed.
QuakeStatus quake_q2_cin_load(const uint8_t *bytes, size_t size, struct QuakeQ2Cin **cin, struct QuakeError *error);

// Frees a film.
void quake_q2_cin_free(struct QuakeQ2Cin *cin);

// Describes a film.
QuakeStatus quake_q2_cin_info(const struct QuakeQ2Cin *cin, struct QuakeQ2CinInfo *info);

// Decodes a frame into `pixels`, a palette index each. If the frame is damaged, they may be partly written.
QuakeStatus quake_q2_cin_decode(const struct QuakeQ2Cin *cin,
                                uint32_t index,
                                uint8_t *pixels,
                                size_t capacity,
                                struct QuakeQ2CinFrame *frame,
                                struct QuakeError *error);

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

// Describes a model.
QuakeStatus quake_q2_bsp_model(const struct QuakeQ2Bsp *bsp, uint32_t index, struct QuakeQ2BspModel *model);

// Describes a node.
QuakeStatus quake_q2_bsp_node(const struct QuakeQ2Bsp *bsp, uint32_t index, struct QuakeQ2BspNode *node);

// Describes a leaf.
QuakeStatus quake_q2_bsp_leaf(const struct QuakeQ2Bsp *bsp, uint32_t index, struct QuakeQ2BspLeaf *leaf);

// The index of a face in a leaf.
QuakeStatus quake_q2_bsp_leaf_face(const struct QuakeQ2Bsp *bsp, uint32_t index, uint32_t *face);

// The index of a brush in a leaf.
QuakeStatus quake_q2_bsp_leaf_brush(const struct QuakeQ2Bsp *bsp, uint32_t index, uint32_t *brush);

// Describes a texinfo.
QuakeStatus quake_q2_bsp_texinfo(const struct QuakeQ2Bsp *bsp, uint32_t index, struct QuakeQ2TexInfo *texinfo);

// Describes a brush.
QuakeStatus quake_q2_bsp_brush(const struct QuakeQ2Bsp *bsp, uint32_t index, struct QuakeQ2Brush *brush);

// Describes a side of a brush.
QuakeStatus quake_q2_bsp_brush_side(const struct QuakeQ2Bsp *bsp, uint32_t index, struct QuakeQ2BrushSide *side);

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

// A canvas on `clip` of an image, whose cells are its pixels. It points to `palette`, and makes no copy.
struct QuakeCanvas quake_canvas_default(struct QuakeImage image,
                                        struct QuakeRect clip,
                                        const uint8_t *palette,
                                        size_t palette_size);

// Draws every pixel of a picture, with its top left at (x, y).
QuakeStatus quake_canvas_picture(const struct QuakeCanvas *canvas,
                                 int32_t x,
                                 int32_t y,
                                 const struct QuakePicture *picture);

// Draws a picture in which colour 255 is a hole.
QuakeStatus quake_canvas_transparent_picture(const struct QuakeCanvas *canvas,
                                             int32_t x,
                                             int32_t y,
                                             const struct QuakePicture *picture);

// Draws a picture with holes, and each of its other colours as the 256 bytes of `colors` say, as for a player's
// portrait.
QuakeStatus quake_canvas_recolored_picture(const struct QuakeCanvas *canvas,
                                           int32_t x,
                                           int32_t y,
                                           const struct QuakePicture *picture,
                                           const uint8_t *colors);

// Draws one line of text, a character for each of `length` bytes. `font` is a sheet of 16 by 16 characters such as
// `conchars`, in which colours 0 and 255 are holes.
QuakeStatus quake_canvas_text(const struct QuakeCanvas *canvas,
                              int32_t x,
                              int32_t y,
                              const struct QuakePicture *font,
                              const char *text,
                              size_t length);

// Fills a rectangle with one colour of the palette.
QuakeStatus quake_canvas_fill(const struct QuakeCanvas *canvas,
                              int32_t x,
                              int32_t y,
                              uint32_t width,
                              uint32_t height,
                              uint8_t color);

// Fills a rectangle with copies of a picture. They are laid from cell (0, 0), so that rectangles join up.
QuakeStatus quake_canvas_tile(const struct QuakeCanvas *canvas,
                              int32_t x,
                              int32_t y,
                              uint32_t width,
                              uint32_t height,
                              const struct QuakePicture *picture);

// Darkens the whole clipping rectangle as id's menus do, by setting three cells of every four to colour 0.
QuakeStatus quake_canvas_fade(const struct QuakeCanvas *canvas);

// Makes a display with a copy of the bytes of `gfx/palette.lmp`, no flashes and a gamma of 1.
QuakeStatus quake_display_new(const uint8_t *palette,
                              size_t palette_size,
                              QuakeSimd simd,
                              struct QuakeDisplay **display,
                              struct QuakeError *error);

// Frees a display.
void quake_display_free(struct QuakeDisplay *display);

// Replaces the flashes, which apply in order, and the gamma, which follows them. A gamma of 1 changes nothing, and
// less is brighter.
QuakeStatus quake_display_adjust(struct QuakeDisplay *display,
                                 const struct QuakeFlash *flashes,
                                 size_t flash_count,
                                 float gamma);

// Writes the 256 colours to the 768 bytes of `rgb`, for a screen that has a palette of its own.
QuakeStatus quake_display_colors(const struct QuakeDisplay *display, uint8_t *rgb);

// Converts `rect` of an indexed image into the same rectangle of `screen`, which is RGBA, BGRA or RGB565. The two must
// not overlap.
QuakeStatus quake_display_convert(const struct QuakeDisplay *display,
                                  const struct QuakeImage *indexed,
                                  struct QuakeRect rect,
                                  const struct QuakeImage *screen,
                                  struct QuakeError *error);

// Applies the flashes and gamma, in place, to `rect` of an image that was drawn in 32 bits. An indexed one stays as it
// is: it gets them from quake_display_convert.
QuakeStatus quake_display_tint(const struct QuakeDisplay *display,
                               struct QuakeRect rect,
                               const struct QuakeImage *image,
                               struct QuakeError *error);

// `model`, which may be NULL, at the origin: unturned and solid, in its first frame and skin.
struct QuakeRenderEntity quake_render_entity_default(const struct QuakeRenderModel *model);

// Writes the light table of `gfx/colormap.lmp`, with a player's shirt and trousers recoloured, to the
// QUAKE_COLORMAP_SIZE bytes of `colors`. `top` and `bottom` are rows of the palette, 0 to 15.
QuakeStatus quake_colormap_recolor(const uint8_t *colormap,
                                   size_t colormap_size,
                                   uint8_t top,
                                   uint8_t bottom,
                                   uint8_t *colors);

// The place `blend` (0 to 1) of the way from `step` to `next`, turning the short way round. A teleport is not blended.
struct QuakeStep quake_step_towards(struct QuakeStep step, struct QuakeStep next, float blend);

// The bare map at time 0, from its player's start, with steady lights and its own atmosphere, in the view
// quake_view_default(width, height). With NULL for `map`, the frame is dark and cannot be drawn until it is given one.
struct QuakeFrame quake_frame_default(const struct QuakeRenderMap *map, uint32_t width, uint32_t height);

// Makes a renderer, with a copy of the bytes of `gfx/palette.lmp` and `gfx/colormap.lmp`.
QuakeStatus quake_renderer_new(const struct QuakeRenderOptions *options,
                               const uint8_t *palette,
                               size_t palette_size,
                               const uint8_t *colormap,
                               size_t colormap_size,
                               struct QuakeRenderer **renderer,
                               struct QuakeError *error);

// Frees a renderer.
void quake_renderer_free(struct QuakeRenderer *renderer);

// Gets the options.
QuakeStatus quake_renderer_options(const struct QuakeRenderer *renderer, struct QuakeRenderOptions *options);

// Changes the options.
QuakeStatus quake_renderer_set_options(struct QuakeRenderer *renderer,
                                       const struct QuakeRenderOptions *options,
                                       struct QuakeError *error);

// Forgets all lit surfaces. This is for measuring: no picture ever needs it.
QuakeStatus quake_renderer_clear_cache(struct QuakeRenderer *renderer);

// A light style's value at `time`, for `QuakeFrame.styles`. `pattern` ends in a NUL, and has a letter for each tenth
// of a second, from `a` (0) through `m` (264) to `z`. An empty one is 256. See QUAKE_FEATURE_GLIDING_STYLES.
QuakeStatus quake_renderer_style_value(const struct QuakeRenderer *renderer,
                                       const char *pattern,
                                       double time,
                                       int32_t *value);

// Fills `values`, which has room for QUAKE_LIGHT_STYLES, for a host that runs no game code: the patterns are those
// that Quake's own has as the level begins. Torches flicker, and lights that wait for a switch are off.
QuakeStatus quake_renderer_style_values(const struct QuakeRenderer *renderer,
                                        const struct QuakeRenderMap *map,
                                        double time,
                                        int32_t *values);

// Draws a frame, on the threads of `jobs` or, if that is NULL, on the calling one. The picture is the same for any
// number of threads. `outcome` may be NULL. A buffer that is too small for the view's rectangle gives
// QUAKE_ERROR_BUFFER, and the target is untouched.
QuakeStatus quake_renderer_draw(struct QuakeRenderer *renderer,
                                const struct QuakeFrame *frame,
                                const struct QuakeJobs *jobs,
                                const struct QuakeTarget *target,
                                struct QuakeFrameOutcome *outcome,
                                struct QuakeError *error);

// No other files.
struct QuakeRenderMapExtras quake_render_map_extras_default(void);

// Prepares a BSP file. `extras` may be NULL. The handle needs none of the bytes afterwards.
QuakeStatus quake_render_map_load(const uint8_t *bytes,
                                  size_t size,
                                  const struct QuakeRenderMapExtras *extras,
                                  struct QuakeRenderMap **map,
                                  struct QuakeError *error);

// Frees a map. Its models and statics keep what they need of it, and may be freed before or after.
void quake_render_map_free(struct QuakeRenderMap *map);

// Describes a map.
QuakeStatus quake_render_map_info(const struct QuakeRenderMap *map, struct QuakeRenderMapInfo *info);

// Makes a handle, which the caller frees, for the brush model that entities name as `*index`. Number 0 is the world.
QuakeStatus quake_render_map_model(const struct QuakeRenderMap *map, uint32_t index, struct QuakeRenderModel **model);

// The contents at `point`, which is three floats.
QuakeStatus quake_render_map_contents(const struct QuakeRenderMap *map, const float *point, QuakeContents *contents);

// The light that a model at `point`, which is three floats, gets from the floor below it: 128 is normal. `styles` has
// QUAKE_LIGHT_STYLES values, as in a frame.
QuakeStatus quake_render_map_light_at(const struct QuakeRenderMap *map,
                                      const float *point,
                                      const int32_t *styles,
                                      int32_t *light);

// Prepares an MDL, SPR or BSP file. Of a map it takes the world, as for `maps/b_shell0.bsp`. The handle needs none of
// the bytes afterwards.
QuakeStatus quake_render_model_load(const uint8_t *bytes,
                                    size_t size,
                                    struct QuakeRenderModel **model,
                                    struct QuakeError *error);

// Frees a model. Statics that look like it keep what they need.
void quake_render_model_free(struct QuakeRenderModel *model);

// Describes a model.
QuakeStatus quake_render_model_info(const struct QuakeRenderModel *model, struct QuakeRenderModelInfo *info);

// What suits today's screens and maps.
struct QuakeRenderOptions quake_render_options_default(void);

// id's picture, bit for bit, in an indexed target.
struct QuakeRenderOptions quake_render_options_classic(void);

// Makes an empty set of statics, for frames of `map`.
QuakeStatus quake_statics_new(const struct QuakeRenderMap *map, struct QuakeStatics **statics);

// Frees a set of statics.
void quake_statics_free(struct QuakeStatics *statics);

// Adds a copy of an entity, without any light table or skin of its own. Its model may be freed afterwards.
QuakeStatus quake_statics_add(struct QuakeStatics *statics, const struct QuakeRenderEntity *entity);

// How many entities have been added.
QuakeStatus quake_statics_count(const struct QuakeStatics *statics, size_t *count);

// Prepares a copy of six `sides` with four bytes a pixel, as quake_tga_picture gives them. They are in the order rt,
// lf, bk, ft, up, dn: for the name `dusk`, the first is `gfx/env/duskrt.tga`. All are brought to the size of the
// largest, up to 4096. Indexed targets get the nearest colours of `palette`, the bytes of `gfx/palette.lmp`.
QuakeStatus quake_skybox_new(const struct QuakePicture *sides,
                             const uint8_t *palette,
                             size_t palette_size,
                             struct QuakeSkybox **skybox,
                             struct QuakeError *error);

// Frees a skybox.
void quake_skybox_free(struct QuakeSkybox *skybox);

// An image of `height` rows of `width` pixels, with no padding.
struct QuakeImage quake_image_default(QuakePixelFormat format, void *pixels, uint32_t width, uint32_t height);

// A target whose buffers both hold `height` rows of `width` pixels, with no padding.
struct QuakeTarget quake_target_default(QuakePixelFormat format,
                                        void *color,
                                        uint16_t *depth,
                                        uint32_t width,
                                        uint32_t height);

// A whole screen of square pixels, with a field of view of 90 degrees, that warps under water.
struct QuakeView quake_view_default(uint32_t width, uint32_t height);

// The view that id's sizing rule gives, with a field of view of 90 degrees: a multiple of 8 wide and of 2 high,
// centred above the status bar.
struct QuakeView quake_layout_view(struct QuakeLayout layout);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* QUAKE_H */
