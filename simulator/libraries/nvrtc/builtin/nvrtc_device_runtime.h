// The toolkit's cuda_runtime.h asks NVRTC for this, which is where launches from a kernel would be.
