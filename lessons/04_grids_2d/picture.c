#include "picture.h"

#include "common/show.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { COLUMNS = 56, ROWS = 14 };

// The sun, the sky and the sea differ in how much red they have.
static char symbol(unsigned colour) {
    unsigned red = colour >> 16;
    if (red > 0xFF) return '?';
    if (red > 0xC0) return '#';
    return red > 0x40 ? '.' : '~';
}

void show_picture(const char *id, const char *title, Image h_image) {
    Table *table = table_new(id, title, "");
    table_column(table, "y", "", FROM_HOST);
    for (int row = 0; row < ROWS; row++) {
        int y = row * h_image.height / ROWS;
        char line[COLUMNS + 1] = "";
        for (int column = 0; column < COLUMNS; column++)
            line[column] = symbol(*pixel_at(h_image, column * h_image.width / COLUMNS, y));
        table_row(table, labelled("%s", line), y);
    }
    show_table(table);
}

static void write_word(FILE *out, unsigned word) {
    for (int shift = 0; shift < 32; shift += 8) fputc((int)(word >> shift & 0xFF), out);
}

static void write_contents(FILE *out, Image image) {
    enum { FILE_HEADER = 14, INFO_HEADER = 40, HEADERS = FILE_HEADER + INFO_HEADER };
    unsigned bytes = 4U * image.width * image.height;
    unsigned one_plane_of_32_bits = 1 | 32 << 16;
    const unsigned header[13] = {HEADERS + bytes,      0,           HEADERS,
                                 INFO_HEADER,          image.width, image.height,
                                 one_plane_of_32_bits, 0,           bytes};
    fputs("BM", out);
    for (int i = 0; i < 13; i++) write_word(out, header[i]);
    for (int y = image.height - 1; y >= 0; y--) // a BMP starts with the bottom row
        for (int x = 0; x < image.width; x++) write_word(out, *pixel_at(image, x, y));
}

bool write_bmp(const char *path, Image h_image) {
    FILE *out = fopen(path, "wb");
    if (out) write_contents(out, h_image);
    if (out && fclose(out) == 0) return true;
    fprintf(stderr, "warning: cannot write %s: %s\n", path, strerror(errno));
    return false;
}
