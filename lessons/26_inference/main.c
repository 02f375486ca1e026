// Lesson 26: serve a neural network, find where the time goes, predict a fix, and measure it.
#include "common/lesson.h"
#include "profile.h"

enum { BEFORE, AFTER, VERSIONS };
static const char *const version_names[VERSIONS] = {"round trips", "on device"};
static RunLayers *const versions[VERSIONS] = {layers_with_round_trips, layers_on_device};
static const char *const stage_names[STAGES] = {"preprocess",     "copy in",  "kernels",
                                                "copies between", "copy out", "pick"};

// Two questions: does the GPU compute the network, and is the network any good?
static void check_answers(const Network *network, const Pictures *pictures) {
    int batch = pictures->count;
    float *expected = poisoned_memory(batch * DIGITS * sizeof(float));
    for (int i = 0; i < batch; i++)
        score_on_cpu(network, pictures->pixels + i * PIXELS, expected + i * DIGITS);

    Table *traffic = table_new("traffic", "Bytes over the link for each picture", "version");
    table_column(traffic, "to the device", "", FROM_COUNTS);
    table_column(traffic, "to the host", "", FROM_COUNTS);
    double bytes[VERSIONS], right = 0;
    for (int v = 0; v < VERSIONS; v++) {
        Server server = start_server(network, batch);
        counts_start();
        serve(&server, versions[v], pictures->pixels);
        double in = counted("bytes_host_to_device"), out = counted("bytes_device_to_host");
        table_row(traffic, version_names[v], in / batch, out / batch);
        bytes[v] = (in + out) / batch;
        verify_floats(version_names[v], server.h_scores, expected, batch * DIGITS,
                      (Tolerance){1e-4, 1e-5});
        if (v == AFTER) {
            show_pictures(pictures, server.answers);
            for (int i = 0; i < batch; i++) right += server.answers[i] == pictures->digits[i];
        }
        stop_server(&server);
    }
    free(expected);
    show_figure("accuracy", "Pictures read correctly", right / batch, "%", FROM_HOST);
    show_table(traffic);
    claim_at_least(FROM_HOST, "the network reads most digits that it has not seen", right / batch,
                   0.85);
    claim_exactly(FROM_COUNTS, "each hidden layer's output crossed the link twice",
                  bytes[BEFORE] - bytes[AFTER], 2.0 * (LAYERS - 1) * WIDTH * sizeof(float));
}

static void show_profile(const char *id, int version, const Profile *profile, Table *timeline) {
    Table *table = table_new(id, labelled("One request, %s", version_names[version]), "stage");
    table_column(table, "time", "s", FROM_GPU);
    table_column(table, "share", "%", FROM_GPU);
    for (Stage s = 0; s < STAGES; s++)
        table_row(table, stage_names[s], time_in(profile, s), share_of(profile, s));
    show_bars(table, "share");

    double start = 0;
    for (int i = 0; i < profile->laps; i++) {
        double end = start + profile->seconds[i];
        timeline_span(timeline, version_names[version], stage_names[profile->stages[i]], start,
                      end);
        start = end;
    }
}

static void predict_and_measure(const Server *server, const unsigned char *pixels) {
    // The four kinds of request take turns, so that a busy spell on the host slows them alike.
    Profile profiles[VERSIONS][ROUNDS] = {0};
    double seconds[VERSIONS][ROUNDS] = {0};
    int rounds = lesson_is_quick() ? 1 : ROUNDS;
    for (int r = 0; r < rounds && !on_simulator(); r++) { // which has no GPU to time
        for (int v = 0; v < VERSIONS; v++) {
            profiles[v][r] = profile_request(*server, versions[v], pixels);
            seconds[v][r] = time_request(server, versions[v], pixels);
        }
    }

    //! [predict]
    // The prediction uses nothing but profiles of the slow version.
    Profile before = median_profile(profiles[BEFORE], rounds);
    double predicted = amdahl_cap(share_of(&before, COPY_BETWEEN)); // 1 / (1 - p)

    // The measurement is of other requests, timed whole, with profiling off.
    double slow = median(seconds[BEFORE], rounds), fast = median(seconds[AFTER], rounds);
    double measured = slow / fast;
    //! [predict]

    Profile after = median_profile(profiles[AFTER], rounds);
    Table *timeline = timeline_new("timeline", "One request, before and after");
    show_profile("before", BEFORE, &before, timeline);
    show_profile("after", AFTER, &after, timeline);
    show_table(timeline);

    Table *whole = table_new("whole", "Whole requests", "version");
    table_column(whole, "time", "s", FROM_GPU);
    table_column(whole, "pictures a second", "", FROM_GPU);
    table_row(whole, version_names[BEFORE], slow, server->batch / slow);
    table_row(whole, version_names[AFTER], fast, server->batch / fast);
    show_table(whole);
    show_headline((Headline){"amdahl", "Amdahl's prediction for keeping tensors on the device", "x",
                             predicted, "measured end to end", measured, 0.9, 1.1});

    claim_at_least(FROM_GPU, "copies between layers take longer than the layers",
                   time_in(&before, COPY_BETWEEN) / time_in(&before, KERNELS), 1.5);
    claim_at_least(FROM_GPU, "leaving them out speeds up the whole request", measured, 1.3);
    claim_at_most(FROM_GPU, "the prediction is close", fabs(predicted / measured - 1), 0.3);
}

static const Lesson lesson = {
    .size_means = "pictures in a request",
    .gpu_size = 16384,
    .sim_size = 128,
    .max_size = 1 << 20,
    .bytes_per_element = 2 * WIDTH * sizeof(float),
};

int main(int argc, char **argv) {
    int batch = lesson_begin(argc, argv, &lesson);
    Network network = train_network();
    Pictures pictures = draw_pictures(batch, 1); // not those that it learned from
    check_answers(&network, &pictures);

    Server server = start_server(&network, batch);
    predict_and_measure(&server, pictures.pixels);
    stop_server(&server);

    free_pictures(pictures);
    free_network(network);
    return lesson_end();
}
