/**
 * @file
 * Two ways to look at a picture in host memory.
 */
#ifndef WORKBOOK_GRIDS_PICTURE_H
#define WORKBOOK_GRIDS_PICTURE_H

#include "kernels/paint.h"

#include <stdbool.h>

/** Shows a rough copy in text, under the key `id`. A pixel that still holds poison is a `?`. */
void show_picture(const char *id, const char *title, Image h_image);

/** Writes a BMP file. Returns false, after a message, if it cannot. */
bool write_bmp(const char *path, Image h_image);

#endif
