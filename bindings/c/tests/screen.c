/* What follows a frame, from C: the 2-D layer, flashes, gamma and the screen's format. */
#include <string.h>

#include "check.h"

enum { WIDTH = 4, HEIGHT = 2, PIXELS = WIDTH * HEIGHT };

static const QuakeRect whole = {0, 0, WIDTH, HEIGHT};
static uint8_t *palette;
static size_t palette_size;

/* Whether an indexed image has the colours that `digits` spell. It is left filled with 9. */
static int shows(uint8_t *pixels, const char *digits) {
    int matches = 1;
    for (int at = 0; at < PIXELS; at++) matches &= pixels[at] == digits[at] - '0';
    memset(pixels, 9, PIXELS);
    return matches;
}

static void check_canvas(void) {
    uint8_t pixels[PIXELS], colors[256] = {0, 7}, glyphs[256] = {['a'] = 5, ['c'] = 6};
    const QuakePicture solid = {(const uint8_t[]){1, 2}, NULL, 2, 1}, holed = {(const uint8_t[]){1, 255}, NULL, 2, 1};
    const QuakePicture font = {glyphs, NULL, 16, 16};
    QuakeImage image = quake_image_default(QUAKE_PIXELS_INDEXED, memset(pixels, 9, PIXELS), WIDTH, HEIGHT);
    QuakeCanvas canvas = quake_canvas_default(image, whole, palette, palette_size);
    CHECK(canvas.size == sizeof canvas && offsetof(QuakeCanvas, image) == 32 && sizeof image == 4 * sizeof(void *));

    CHECK(quake_canvas_picture(&canvas, 1, 1, &solid) == QUAKE_OK && shows(pixels, "99999129"));
    CHECK(quake_canvas_transparent_picture(&canvas, 1, 0, &holed) == QUAKE_OK && shows(pixels, "91999999"));
    CHECK(quake_canvas_recolored_picture(&canvas, 1, 0, &holed, colors) == QUAKE_OK && shows(pixels, "97999999"));
    CHECK(quake_canvas_text(&canvas, 0, 1, &font, "abca", 3) == QUAKE_OK && shows(pixels, "99995969"));
    CHECK(quake_canvas_fill(&canvas, 2, -5, 100, 6, 3) == QUAKE_OK && shows(pixels, "99339999"));
    CHECK(quake_canvas_tile(&canvas, 1, 0, 3, 1, &solid) == QUAKE_OK && shows(pixels, "92129999"));
    CHECK(quake_canvas_fade(&canvas) == QUAKE_OK && shows(pixels, "90000090"));
    canvas.scale = 2;
    canvas.origin[0] = 1;
    canvas.clip.height = 1;
    CHECK(quake_canvas_picture(&canvas, 0, 0, &solid) == QUAKE_OK && shows(pixels, "91129999"));

    CHECK(quake_canvas_fade(NULL) == QUAKE_ERROR_POINTER);
    CHECK(quake_canvas_picture(&canvas, 0, 0, NULL) == QUAKE_ERROR_POINTER);
    CHECK(quake_canvas_recolored_picture(&canvas, 0, 0, &solid, NULL) == QUAKE_ERROR_POINTER);
    CHECK(quake_canvas_tile(&canvas, 0, 0, 1, 1, &(QuakePicture){NULL, NULL, 0, 0}) == QUAKE_ERROR_ARGUMENT);
    canvas.clip.height = HEIGHT + 1;
    CHECK(quake_canvas_fade(&canvas) == QUAKE_ERROR_BUFFER);
    canvas.size = 0;
    CHECK(quake_canvas_fade(&canvas) == QUAKE_ERROR_ARGUMENT && shows(pixels, "99999999"));
}

static void check_display(void) {
    enum { COLOR = 100 };
    uint8_t indices[PIXELS], rgb[768];
    uint32_t converted[PIXELS], drawn[PIXELS];
    uint16_t narrow[PIXELS];
    const uint8_t *plain = &palette[3 * COLOR], *shown = &rgb[3 * COLOR];
    QuakeImage indexed = quake_image_default(QUAKE_PIXELS_INDEXED, memset(indices, COLOR, PIXELS), WIDTH, HEIGHT);
    QuakeDisplay *display;
    CHECK(quake_display_new(palette, 767, QUAKE_SIMD_AUTO, &display, NULL) == QUAKE_ERROR_FORMAT);
    CHECK_OK(quake_display_new(palette, palette_size, QUAKE_SIMD_AUTO, &display, NULL));
    CHECK_OK(quake_display_colors(display, rgb));
    CHECK(memcmp(rgb, palette, sizeof rgb) == 0);
    CHECK_OK(quake_display_adjust(display, NULL, 0, 0.5f));
    CHECK(quake_display_colors(display, rgb) == QUAKE_OK && shown[1] > plain[1]);
    CHECK_OK(quake_display_adjust(display, &(QuakeFlash){{255, 0, 0}, 128}, 1, 1));
    CHECK_OK(quake_display_colors(display, rgb));
    CHECK(sizeof(QuakeFlash) == 4 && shown[0] == (plain[0] + 255) / 2 && shown[1] == plain[1] / 2);

    for (QuakePixelFormat format = QUAKE_PIXELS_RGBA; format <= QUAKE_PIXELS_BGRA; format++) {
        const int red = format == QUAKE_PIXELS_RGBA ? 0 : 2;
        QuakeImage screen = quake_image_default(format, converted, WIDTH, HEIGHT);
        CHECK_OK(quake_display_convert(display, &indexed, whole, &screen, NULL));
        CHECK(memcmp(&converted[PIXELS - 1], (uint8_t[]){shown[red], shown[1], shown[2 - red], 255}, 4) == 0);

        /* Drawing in 32 bits and tinting comes to the same. */
        QuakeCanvas canvas = quake_canvas_default(screen, whole, palette, palette_size);
        canvas.image.pixels = drawn;
        CHECK_OK(quake_canvas_fill(&canvas, 0, 0, WIDTH, HEIGHT, COLOR));
        CHECK_OK(quake_display_tint(display, whole, &canvas.image, NULL));
        CHECK(memcmp(drawn, converted, sizeof drawn) == 0);
    }

    QuakeImage screen = quake_image_default(QUAKE_PIXELS_RGB565, narrow, WIDTH, HEIGHT);
    CHECK_OK(quake_display_convert(display, &indexed, whole, &screen, NULL));
    CHECK(narrow[PIXELS - 1] == (shown[0] >> 3 << 11 | shown[1] >> 2 << 5 | shown[2] >> 3));
    CHECK(quake_display_tint(display, whole, &screen, NULL) == QUAKE_ERROR_ARGUMENT);
    CHECK(quake_display_convert(display, &screen, whole, &indexed, NULL) == QUAKE_ERROR_ARGUMENT);
    CHECK(quake_display_convert(display, NULL, whole, &screen, NULL) == QUAKE_ERROR_POINTER);
    screen.length--;
    CHECK(quake_display_convert(display, &indexed, whole, &screen, NULL) == QUAKE_ERROR_BUFFER);
    quake_display_free(display);
    quake_display_free(NULL);
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    palette = read_file(argv[1], "gfx/palette.lmp", &palette_size);
    check_canvas();
    check_display();
    free(palette);
    return EXIT_SUCCESS;
}
