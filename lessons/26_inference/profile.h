/**
 * @file
 * Times requests, whole or a step at a time, and sums up many of them.
 */
#ifndef WORKBOOK_LESSON_PROFILE_H
#define WORKBOOK_LESSON_PROFILE_H

#include "server.h"

/** How many requests of each kind are timed. */
enum { ROUNDS = 31 };

/** Serves one request with profiling off, and returns its seconds. */
double time_request(const Server *server, RunLayers *run_layers, const unsigned char *pixels);

/** Serves one request with profiling on. */
Profile profile_request(Server server, RunLayers *run_layers, const unsigned char *pixels);

/** The median of `count` numbers, which it sorts. */
double median(double *values, int count);

/** The median time of each step, over 1 to ROUNDS profiles of one version. */
Profile median_profile(const Profile *profiles, int count);

/** The seconds of all the steps of one stage. */
double time_in(const Profile *profile, Stage stage);

/** The same, as a fraction of the request. */
double share_of(const Profile *profile, Stage stage);

#endif
