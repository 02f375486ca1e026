/** @file Look-up by number, for hot paths, and by name. All zeros is an empty map. */
#ifndef SIM_MAP_H
#define SIM_MAP_H

#include "support/support.h"

typedef struct {
    struct MapEntry *entries;
    size_t count, capacity;
} Map;

/** The value under `key`, or 0. */
uint64_t map_get(const Map *map, uint64_t key);
/** Where the value under `key` is kept, until the next call. A new key starts at 0. */
uint64_t *map_at(Map *map, uint64_t key);
Map map_copy(const Map *map);
void map_free(Map *map);

/** Names are kept by reference, and the same name may stand in several scopes. */
typedef struct {
    void *root;
} NameMap;

void *names_get(const NameMap *names, const char *name, uint32_t scope);
void names_set(NameMap *names, const char *name, uint32_t scope, void *value);
void names_free(NameMap *names);

#endif
