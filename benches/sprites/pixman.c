/* The twin of the `sprites` benchmark: the same blits, done by pixman.
 * Usage: pixman copy|matte|blend. Prints the seconds taken. */
#include <pixman.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { WIDTH = 640, HEIGHT = 480, SIDE = 64, PICTURES = 16, SPRITES = 1000, FRAMES = 200 };

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

/* A coloured disc on white. With the matte ink the white is clear. */
static pixman_image_t *disc(int number, int is_matte) {
    pixman_format_code_t format = is_matte ? PIXMAN_a8r8g8b8 : PIXMAN_x8r8g8b8;
    pixman_image_t *image = pixman_image_create_bits(format, SIDE, SIDE, NULL, 0);
    uint32_t *pixels = pixman_image_get_data(image);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            int is_inside = (x - 32) * (x - 32) + (y - 32) * (y - 32) < 30 * 30;
            uint32_t color = 0xFF000000u | number << 20 | x << 10 | y << 1;
            pixels[y * SIDE + x] = is_inside ? color : is_matte ? 0 : 0xFFFFFFFFu;
        }
    }
    return image;
}

int main(int count, char **arguments) {
    if (count != 2) return 2;
    int is_copy = !strcmp(arguments[1], "copy"), is_matte = !strcmp(arguments[1], "matte");
    pixman_color_t half = {0, 0, 0, 0x8080};
    pixman_image_t *mask = is_copy || is_matte ? NULL : pixman_image_create_solid_fill(&half);
    pixman_image_t *stage = pixman_image_create_bits(PIXMAN_x8r8g8b8, WIDTH, HEIGHT, NULL, 0);
    pixman_image_t *pictures[PICTURES];
    for (int number = 0; number < PICTURES; number++) pictures[number] = disc(number, is_matte);
    double start = now();
    for (int frame = 0; frame < FRAMES; frame++) {
        pixman_fill(pixman_image_get_data(stage), WIDTH, 32, 0, 0, WIDTH, HEIGHT, 0xFF000000u);
        for (int sprite = 0; sprite < SPRITES; sprite++) {
            int x = (sprite * 37 + frame * 3) % (WIDTH - SIDE);
            int y = (sprite * 101 + frame * 2) % (HEIGHT - SIDE);
            pixman_image_composite32(is_copy ? PIXMAN_OP_SRC : PIXMAN_OP_OVER,
                                     pictures[sprite % PICTURES], mask, stage, 0, 0, 0, 0, x, y,
                                     SIDE, SIDE);
        }
    }
    printf("%f\n", now() - start);
    return 0;
}
