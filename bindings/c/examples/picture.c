/* Draws a map from its player's start, and writes the picture as a PPM file.
 *
 *     picture tools/sample/game maps/sample.bsp sample.ppm
 */
#include <stdio.h>
#include <stdlib.h>

#include "quake.h"

enum { WIDTH = 1280, HEIGHT = 720 };

static uint32_t color[WIDTH * HEIGHT];
static uint16_t depth[WIDTH * HEIGHT];

typedef struct File {
    uint8_t *bytes;
    size_t size;
} File;

/* Fills `color` and `depth`. `light` is the light table. */
static QuakeStatus draw(File bsp, File palette, File light, QuakeError *error) {
    QuakeRenderMap *map = NULL;
    QuakeRenderer *renderer = NULL;
    QuakeRenderOptions options = quake_render_options_default();
    QuakeStatus status = quake_render_map_load(bsp.bytes, bsp.size, NULL, &map, error);
    if (status == QUAKE_OK)
        status = quake_renderer_new(&options, palette.bytes, palette.size, light.bytes, light.size, &renderer, error);
    if (status == QUAKE_OK) {
        QuakeFrame frame = quake_frame_default(map, WIDTH, HEIGHT);
        QuakeTarget target = quake_target_default(QUAKE_PIXELS_RGBA, color, depth, WIDTH, HEIGHT);
        status = quake_renderer_draw(renderer, &frame, NULL, &target, NULL, error);
    }
    quake_renderer_free(renderer);
    quake_render_map_free(map);
    return status;
}

static void fail(const char *path) {
    perror(path);
    exit(EXIT_FAILURE);
}

static File read_file(const char *folder, const char *name) {
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *stream = fopen(path, "rb");
    long size = stream && fseek(stream, 0, SEEK_END) == 0 ? ftell(stream) : -1;
    if (size < 0) fail(path);
    rewind(stream);
    File file = {malloc((size_t)size + 1), (size_t)size};
    if (!file.bytes || fread(file.bytes, 1, file.size, stream) != file.size) fail(path);
    fclose(stream);
    return file;
}

static void write_picture(const char *path) {
    FILE *stream = fopen(path, "wb");
    if (!stream) fail(path);
    fprintf(stream, "P6 %d %d 255\n", WIDTH, HEIGHT);
    for (size_t pixel = 0; pixel < WIDTH * HEIGHT; pixel++) fwrite(&color[pixel], 3, 1, stream);
    if (ferror(stream) || fclose(stream) != 0) fail(path);
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("usage: picture GAME_FOLDER MAP OUT.ppm\n", stderr);
        return EXIT_FAILURE;
    }
    File bsp = read_file(argv[1], argv[2]);
    File palette = read_file(argv[1], "gfx/palette.lmp");
    File colormap = read_file(argv[1], "gfx/colormap.lmp");
    QuakeError error;
    QuakeStatus status = draw(bsp, palette, colormap, &error);
    free(bsp.bytes);
    free(palette.bytes);
    free(colormap.bytes);
    if (status != QUAKE_OK) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    write_picture(argv[3]);
    return EXIT_SUCCESS;
}
