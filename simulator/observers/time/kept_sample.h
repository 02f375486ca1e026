/** @file The sample of a launch, from which to predict a repeat of it that is not run. */
#ifndef SIM_TIME_KEPT_SAMPLE_H
#define SIM_TIME_KEPT_SAMPLE_H

#include "machine/repeats.h"
#include "observers/time/predict.h"
#include "observers/time/repeats.h"

typedef struct KeptPrediction KeptPrediction;

typedef struct {
    Recording *recording;
    Sample sample; ///< it has no blocks if the launch was not traced
    Footprint footprint;
    Census census;
    Usages usages;
    KeptPrediction *predictions; ///< one for each state of L2 that it has met
    unsigned prediction_count;
} KeptSample;

/** Takes over a whole launch's lists, and leaves them empty. */
KeptSample *keep_sample(Recording *recording, Sample *sample, Footprint *footprint, Census *census);
/** Does as predict() would. The footprint that it returns lasts until the next call. */
const Footprint *predict_again(KeptSample *kept, Launch *launch, Prediction *prediction);

#endif
