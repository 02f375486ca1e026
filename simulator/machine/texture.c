#include "machine/texture.h"

static LIST(Texture *) textures;
static LIST(uint64_t) last_users; // of those that have been destroyed, in order

uint64_t texture_add(Texture *texture) {
    LIST_PUSH(textures, texture);
    return textures.count;
}

Texture *texture_of(uint64_t handle) {
    return handle - 1 < textures.count ? textures.items[handle - 1] : NULL;
}

void texture_destroy(Texture *texture, HostSite *site, uint64_t last_user) {
    texture->destroyed_at = site;
    texture->last_user = last_user;
    LIST_PUSH(last_users, last_user);
}

size_t textures_destroyed_before(uint64_t serial) {
    size_t count = last_users.count;
    while (count && last_users.items[count - 1] >= serial) count--;
    return count;
}

TexelGrid grid_level(const TexelGrid *grid, unsigned level) {
    TexelGrid found = *grid;
    found.level_count = 1;
    while (level--) {
        found.address += round_up(grid_bytes(&found), TEXTURE_ALIGNMENT);
        found.extent.x = MAX(found.extent.x / 2, 1);
        found.extent.y = MAX(found.extent.y / 2, 1);
        if (grid->geometry == GEOMETRY_3D) found.extent.z = MAX(found.extent.z / 2, 1);
        found.pitch = (uint64_t)found.extent.x * texel_bytes(grid->format);
    }
    return found;
}
