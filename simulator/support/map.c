#include "support/map.h"

#include <search.h>

typedef struct MapEntry {
    uint64_t key, value;
    bool used;
} MapEntry;

static MapEntry *probe(const Map *map, uint64_t key) {
    size_t at = hash_mix(0, key) & (map->capacity - 1);
    while (map->entries[at].used && map->entries[at].key != key)
        at = (at + 1) & (map->capacity - 1);
    return &map->entries[at];
}

static void grow(Map *map) {
    Map larger = {.count = map->count, .capacity = MAX(16, map->capacity * 2)};
    larger.entries = heap_allocate(larger.capacity, sizeof(MapEntry));
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].used) *probe(&larger, map->entries[i].key) = map->entries[i];
    free(map->entries);
    *map = larger;
}

uint64_t map_get(const Map *map, uint64_t key) {
    return map->count ? probe(map, key)->value : 0;
}

uint64_t *map_at(Map *map, uint64_t key) {
    if (map->count * 2 >= map->capacity) grow(map);
    MapEntry *entry = probe(map, key);
    map->count += !entry->used;
    entry->used = true;
    entry->key = key;
    return &entry->value;
}

Map map_copy(const Map *map) {
    return (Map){heap_copy(map->entries, map->capacity * sizeof(MapEntry)), map->count,
                 map->capacity};
}

void map_free(Map *map) {
    free(map->entries);
    *map = (Map){0};
}

typedef struct {
    const char *name;
    uint32_t scope;
    void *value;
} Name;

static int compare_names(const void *left, const void *right) {
    const Name *a = left, *b = right;
    if (a->scope != b->scope) return a->scope < b->scope ? -1 : 1;
    return strcmp(a->name, b->name);
}

static Name *find_name(const NameMap *names, const char *name, uint32_t scope) {
    Name **found = (Name **)tfind(&(Name){name, scope, NULL}, &names->root, compare_names);
    return found ? *found : NULL;
}

void *names_get(const NameMap *names, const char *name, uint32_t scope) {
    const Name *found = find_name(names, name, scope);
    return found ? found->value : NULL;
}

void names_set(NameMap *names, const char *name, uint32_t scope, void *value) {
    Name *found = find_name(names, name, scope);
    if (found)
        found->value = value;
    else
        tsearch(heap_copy(&(Name){name, scope, value}, sizeof(Name)), &names->root, compare_names);
}

void names_free(NameMap *names) {
    tdestroy(names->root, free);
    names->root = NULL;
}
