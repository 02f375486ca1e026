// PTX shows where each local variable starts, but not where it ends and padding begins. In a debug
// build, the machine code's debug information does.
#include "runtime/modules.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

enum { ADDRESS_CLASS_LOCAL = 6 };

// Such a variable's location ends by adding its offset in the function's array of locals.
static void add_if_local(Function *function, Dwarf_Die *variable) {
    Dwarf_Attribute attribute;
    Dwarf_Word address_class, size;
    Dwarf_Op *steps;
    size_t count;
    Dwarf_Die type;
    if (dwarf_formudata(dwarf_attr(variable, DW_AT_address_class, &attribute), &address_class) ||
        address_class != ADDRESS_CLASS_LOCAL)
        return;
    if (dwarf_getlocation(dwarf_attr(variable, DW_AT_location, &attribute), &steps, &count) ||
        !count || steps[count - 1].atom != DW_OP_plus_uconst)
        return;
    if (!dwarf_formref_die(dwarf_attr_integrate(variable, DW_AT_type, &attribute), &type) ||
        dwarf_aggregate_size(&type, &size))
        return;
    uint64_t *known = map_at(&function->local_sizes, steps[count - 1].number);
    *known = MAX(*known, size);
}

static Function *function_described_by(Image *image, Dwarf_Die *entry) {
    Dwarf_Attribute attribute;
    const char *name =
        dwarf_formstring(dwarf_attr_integrate(entry, DW_AT_MIPS_linkage_name, &attribute));
    Function *function = name ? image_function(image, name) : NULL;
    return function && function->image == image ? function : NULL;
}

static void walk(Image *image, Function *function, Dwarf_Die *parent) {
    Dwarf_Die entry;
    for (int status = dwarf_child(parent, &entry); status == 0;
         status = dwarf_siblingof(&entry, &entry)) {
        if (function) add_if_local(function, &entry);
        walk(image,
             dwarf_tag(&entry) == DW_TAG_subprogram ? function_described_by(image, &entry)
                                                    : function,
             &entry);
    }
}

void find_local_sizes(Elf *machine_code, Image *image) {
    Dwarf *dwarf = dwarf_begin_elf(machine_code, DWARF_C_READ, NULL);
    Dwarf_Die unit;
    for (Dwarf_CU *at = NULL;
         dwarf && dwarf_get_units(dwarf, at, &at, NULL, NULL, &unit, NULL) == 0;)
        walk(image, NULL, &unit);
    dwarf_end(dwarf);
}
