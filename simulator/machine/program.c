#include "machine/program.h"

#include "machine/contents.h"

static LIST(Image *) images;
static LIST(Function *) functions;
static uint32_t shared_slots_used = FIRST_STATIC_SLOT;

bool is_library_file(const char *path) {
    static const char *const marks[] = {"/usr/include/",   "/usr/lib/", "/include/c++/",
                                        "-linux/include/", "/sysroot/", "/include/crt/",
                                        ".cudafe1.",       "/sysdeps/", "/csu/"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (strstr(path, marks[i])) return true;
    char *real = realpath(path, NULL);
    bool in_toolkit = real && strncmp(real, TOOLKIT_INCLUDE "/", sizeof TOOLKIT_INCLUDE) == 0;
    free(real);
    return in_toolkit;
}

bool is_inlined_from(const Instruction *instruction, const char *header) {
    const PtxModule *module = instruction->function->image->ptx;
    for (const PtxLocation *at = instruction->ptx->location; at; at = at->inlined_at)
        FOR_EACH (file, module->files)
            if (file->number == at->file && strstr(file->path, header)) return true;
    return false;
}

Image *image_load(PtxModule *module) {
    Image *image = heap_allocate(1, sizeof *image);
    image->ptx = module;
    image->device = current_device;
    image->variables = heap_allocate(module->variables.count, sizeof(Variable));
    image->functions = heap_allocate(module->functions.count, sizeof(Function));
    image->files = heap_allocate(module->files.count, sizeof(SourceFile));
    for (size_t i = 0; i < module->variables.count; i++)
        image->variables[i].ptx = module->variables.items[i];
    for (size_t i = 0; i < module->functions.count; i++) {
        image->functions[i] =
            (Function){module->functions.items[i], image, .id = (uint32_t)functions.count};
        LIST_PUSH(functions, &image->functions[i]);
    }
    for (size_t i = 0; i < module->files.count; i++) {
        const char *path = module->files.items[i].path;
        image->files[i] = (SourceFile){path, is_library_file(path)};
    }
    LIST_PUSH(images, image);
    return image;
}

void image_unload(Image *image) {
    for (size_t i = 0; i < image->ptx->functions.count; i++) {
        for (size_t k = 0; k < image->functions[i].code_length; k++)
            free(image->functions[i].code[k].matrix);
        free(image->functions[i].code);
        LIST_FREE(image->functions[i].constants);
        LIST_FREE(image->functions[i].lasting);
        LIST_FREE(image->functions[i].unfilled);
        map_free(&image->functions[i].local_sizes);
        LIST_FREE(image->functions[i].shared_variables);
    }
    functions.count -= image->ptx->functions.count;
    if (--images.count == 0) shared_slots_used = FIRST_STATIC_SLOT;
    ptx_free(image->ptx);
    free(image->variables);
    free(image->functions);
    free(image->files);
    free(image);
}

static bool are_linked(const Image *a, const Image *b) {
    return a->link_group == b->link_group && a->device == b->device;
}

Variable *image_variable(Image *image, const char *name) {
    const PtxVariable *own = names_get(&image->ptx->variable_names, name, 0);
    if (own && !own->is_extern) return &image->variables[own->index];
    FOR_EACH (other, images) {
        if (!are_linked(*other, image)) continue;
        const PtxVariable *found = names_get(&(*other)->ptx->variable_names, name, 0);
        if (found && found->is_visible) return &(*other)->variables[found->index];
    }
    return own && own->space == SPACE_SHARED ? &image->variables[own->index] : NULL;
}

Function *image_function(Image *image, const char *name) {
    const PtxFunction *own = names_get(&image->ptx->function_names, name, 0);
    if (own && own->has_body) return &image->functions[own->index];
    FOR_EACH (other, images) {
        if (!are_linked(*other, image)) continue;
        const PtxFunction *found = names_get(&(*other)->ptx->function_names, name, 0);
        if (found && found->has_body && found->is_visible)
            return &(*other)->functions[found->index];
    }
    return NULL;
}

uint64_t variable_address(Variable *variable) {
    const PtxVariable *ptx = variable->ptx;
    if (variable->address) return variable->address;
    if (ptx->space == SPACE_SHARED) {
        if (!ptx->is_extern && shared_slots_used == SHARED_SLOTS) return 0;
        variable->address =
            shared_slot_address(ptx->is_extern ? DYNAMIC_SHARED_SLOT : shared_slots_used++);
        return variable->address;
    }
    variable->allocation =
        memory_allocate((Allocation){.kind = ptx->is_managed ? MEMORY_MANAGED : MEMORY_DEVICE,
                                     .size = MAX(ptx->size, 1),
                                     .name = ptx->name,
                                     .is_constant = ptx->space == SPACE_CONST});
    if (!variable->allocation) return 0;
    return variable->address = variable->allocation->address;
}

static void relocate(Image *image, const PtxRelocation *relocation, uint8_t *data) {
    Variable *variable = image_variable(image, relocation->symbol);
    const Function *function = image_function(image, relocation->symbol);
    uint64_t address = 0; // of a function that the driver would supply, such as a pure virtual's
    if (variable) address = variable_address(variable) + (uint64_t)relocation->addend;
    if (function) address = function_address(function);
    address >>= 8 * relocation->first_byte;
    memcpy(data + relocation->offset, &address, relocation->bytes);
}

const char *image_initialise(Image *image) {
    for (size_t i = 0; i < image->ptx->variables.count; i++) {
        Variable *variable = &image->variables[i];
        const PtxVariable *ptx = variable->ptx;
        if (ptx->is_extern || (ptx->space != SPACE_GLOBAL && ptx->space != SPACE_CONST)) continue;
        bool is_fresh = !variable->address;
        if (!variable_address(variable)) return "its variables do not fit in the device's 4 GiB";
        if (variable->allocation->device != image->device) continue; // managed, and so shared
        uint8_t *data = variable->allocation->data;
        contents_have_changed(variable->allocation);
        if (!is_fresh) memset(data, 0, ptx->size);
        if (ptx->initial.count) memcpy(data, ptx->initial.items, ptx->initial.count);
        FOR_EACH (relocation, ptx->relocations) relocate(image, relocation, data);
    }
    return NULL;
}

uint64_t function_address(const Function *function) {
    return FUNCTION_WINDOW + UINT64_C(16) * function->id;
}

Function *function_numbered(uint64_t id) {
    return id < functions.count ? functions.items[id] : NULL;
}

Function *function_at(uint64_t address) {
    return address % 16 ? NULL : function_numbered((address - FUNCTION_WINDOW) / 16);
}
