// Decodes the instructions for textures and surfaces, in the forms that CUDA's own functions make.
#include "machine/decoder.h"
#include "machine/texels.h"

// The index in `words` of the first that is a part of the opcode, or -1.
static int find_part(const char *opcode, const char *words) {
    for (int index = 0; *words; index++) {
        const size_t length = strcspn(words, " ");
        for (const char *dot = opcode; (dot = strchr(dot, '.')); dot++)
            if (strcspn(dot + 1, ".") == length && strncmp(dot + 1, words, length) == 0)
                return index;
        words += length + (words[length] == ' ');
    }
    return -1;
}

static uint8_t add_word(Decoder *decoder, const PtxOperand *operand, PtxType type) {
    const Instruction *instruction = decoder->instruction;
    const uint8_t number = instruction->input_count;
    add_input(decoder, operand, type);
    decoder->has_failed = decoder->has_failed || instruction->in[number].width != 4;
    return number;
}

static void add_object(Decoder *decoder, const PtxOperand *address, uint32_t item_count) {
    if (address->kind == OPERAND_ADDRESS && address->count == item_count)
        add_input(decoder, address->items, TYPE_U64);
    else
        decoder->has_failed = true;
}

// The vector starts with the layer, if there is one, and may end with padding.
static void add_coordinates(Decoder *decoder, const PtxOperand *vector, TexelForm *form) {
    const unsigned count = is_cubemap(form->geometry) ? 3 : axis_count(form->geometry);
    const PtxOperand *next = vector->items;
    if (vector->kind != OPERAND_VECTOR || vector->count < count + is_layered(form->geometry)) {
        decoder->has_failed = true;
        return;
    }
    if (is_layered(form->geometry)) form->layer_input = add_word(decoder, next++, TYPE_U32);
    form->x_input = decoder->instruction->input_count;
    for (unsigned i = 0; i < count; i++)
        add_word(decoder, next++,
                 form->is_for_surface ? TYPE_S32 : decoder->instruction->source_type);
}

static bool starts_form(Decoder *decoder, TexelForm *form, uint32_t operand_count) {
    const int geometry = find_part(decoder->ptx->opcode, "1d 2d 3d a1d a2d cube acube");
    form->geometry = (uint8_t)geometry;
    decoder->instruction->space = SPACE_GLOBAL;
    decoder->instruction->flags = FLAG_TEXELS;
    decoder->has_failed |= geometry < 0 || decoder->ptx->operand_count != operand_count;
    return !decoder->has_failed;
}

void decode_fetch(Decoder *decoder) {
    Instruction *instruction = decoder->instruction;
    const PtxOperand *operands = decoder->ptx->operands;
    const int channel = find_part(decoder->ptx->opcode, "r g b a");
    const bool has_level = find_part(decoder->ptx->opcode, "level") >= 0;
    TexelForm form = {channel < 0 ? TEXELS_FETCH : TEXELS_GATHER,
                      .channel = (uint8_t)MAX(channel, 0)};
    if (!starts_form(decoder, &form, 2 + has_level)) return;
    add_output(decoder, operands);
    add_object(decoder, &operands[1], 2);
    if (decoder->has_failed) return;
    add_coordinates(decoder, &operands[1].items[1], &form);
    if (has_level) form.level_input = add_word(decoder, &operands[2], TYPE_F32);

    const bool is_indexed = instruction->source_type == TYPE_S32;
    const bool is_known = is_indexed ? form.geometry == GEOMETRY_1D && !has_level && channel < 0
                                     : instruction->source_type == TYPE_F32 &&
                                           (channel < 0 || form.geometry == GEOMETRY_2D);
    decoder->has_failed |= !is_known || instruction->output_count != MAX_CHANNELS ||
                           type_bytes(instruction->type) != 4 || instruction->type == TYPE_F16X2;
    for (unsigned i = 0; i < instruction->output_count; i++)
        decoder->has_failed |= instruction->out[i].width && instruction->out[i].width != 4;
    if (is_indexed) form.geometry = GEOMETRY_BUFFER;
    instruction->constant = bits_of_form(form);
}

void decode_surface_access(Decoder *decoder) {
    Instruction *instruction = decoder->instruction;
    const bool writes = instruction->action == DO_STORE;
    const int boundary = find_part(decoder->ptx->opcode, "trap clamp zero");
    TexelForm form = {writes ? TEXELS_WRITE : TEXELS_READ, .boundary = (uint8_t)boundary,
                      .is_for_surface = true};
    if (!starts_form(decoder, &form, 2)) return;
    const PtxOperand *address = &decoder->ptx->operands[!writes],
                     *values = &decoder->ptx->operands[writes];
    const bool is_vector = values->kind == OPERAND_VECTOR;
    const uint32_t count = is_vector ? values->count : 1,
                   size = type_bytes(instruction->type) * instruction->vector_length;
    add_object(decoder, address, 2);
    decoder->has_failed |= boundary < 0 || is_cubemap(form.geometry) || !size || size > 16 ||
                           instruction->type == TYPE_PRED || count != instruction->vector_length;
    if (decoder->has_failed) return;
    if (!writes) add_output(decoder, values);
    for (uint32_t i = 0; writes && i < count; i++)
        add_input(decoder, is_vector ? &values->items[i] : values, instruction->type);
    add_coordinates(decoder, &address->items[1], &form);
    instruction->constant = bits_of_form(form);
}

void decode_size_query(Decoder *decoder) {
    const PtxOperand *operands = decoder->ptx->operands;
    const int axis = find_part(decoder->ptx->opcode, "width height depth");
    const bool has_level = find_part(decoder->ptx->opcode, "level") >= 0;
    TexelForm form = {.channel = (uint8_t)axis, .is_for_surface = decoder->ptx->opcode[0] == 's'};
    decoder->has_failed |= axis < 0 || decoder->ptx->operand_count != 2U + has_level;
    if (decoder->has_failed) return;
    add_output(decoder, operands);
    add_object(decoder, &operands[1], 1);
    if (has_level) form.level_input = add_word(decoder, &operands[2], TYPE_U32);
    decoder->instruction->constant = bits_of_form(form);
}
