#include "profile.h"

#include "common/lesson.h"

double time_request(const Server *server, RunLayers *run_layers, const unsigned char *pixels) {
    double began = host_seconds();
    serve(server, run_layers, pixels); // its last copy waits for the GPU
    return host_seconds() - began;
}

Profile profile_request(Server server, RunLayers *run_layers, const unsigned char *pixels) {
    Profile profile = {.lap_began = host_seconds()};
    server.profile = &profile;
    serve(&server, run_layers, pixels);
    return profile;
}

static int ascending(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

double median(double *values, int count) {
    qsort(values, count, sizeof *values, ascending);
    return values[count / 2];
}

Profile median_profile(const Profile *profiles, int count) {
    Profile typical = profiles[0];
    for (int i = 0; i < typical.laps; i++) {
        double seconds[ROUNDS] = {0};
        for (int r = 0; r < count; r++) seconds[r] = profiles[r].seconds[i];
        typical.seconds[i] = median(seconds, count);
    }
    return typical;
}

double time_in(const Profile *profile, Stage stage) {
    double seconds = 0;
    for (int i = 0; i < profile->laps; i++)
        if (profile->stages[i] == stage) seconds += profile->seconds[i];
    return seconds;
}

double share_of(const Profile *profile, Stage stage) {
    double total = 0;
    for (int i = 0; i < profile->laps; i++) total += profile->seconds[i];
    return time_in(profile, stage) / total;
}
