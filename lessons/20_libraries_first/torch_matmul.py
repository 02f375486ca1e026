"""Shows whether this PyTorch fits the driver and card, and the kernels behind torch.matmul.

Exits 0 if it showed them, 1 after a wrong product, and 77 if it cannot run here.
"""

import ctypes
import sys
import warnings
from typing import NoReturn

SIDE = 4096
CANNOT_RUN = 77


def skip(reason: str) -> NoReturn:
    print(f"skipped: {reason}")
    sys.exit(CANNOT_RUN)


try:
    import torch  # type: ignore[import-not-found, unused-ignore]
except ImportError:
    skip("PyTorch is not installed. The rest of the lesson does not need it.")


def driver_cuda_version() -> tuple[int, int]:
    """The newest CUDA that the installed driver supports."""
    version = ctypes.c_int()
    try:
        ctypes.CDLL("libcuda.so.1").cuDriverGetVersion(ctypes.byref(version))
    except OSError:
        skip("no NVIDIA driver is installed.")
    return version.value // 1000, version.value % 1000 // 10


def check_fit() -> None:
    """Prints the three things that must agree, and stops at the first that does not."""
    built_with = torch.version.cuda
    if built_with is None:
        skip(f"PyTorch {torch.__version__} was built without CUDA.")
    print(f"PyTorch {torch.__version__} brings CUDA {built_with}")

    major, minor = driver_cuda_version()
    print(f"The driver supports CUDA up to {major}.{minor}")
    if major < int(built_with.split(".")[0]):
        skip(f"update the driver, or install a PyTorch built for CUDA {major}.")
    if not torch.cuda.is_available():
        skip("PyTorch finds no GPU.")

    major, minor = torch.cuda.get_device_capability()
    print(f"The card is {torch.cuda.get_device_name()}, sm_{major}{minor}")
    print(f"This build has code for {' '.join(torch.cuda.get_arch_list())}")
    try:
        torch.ones(1, device="cuda").item()
    except RuntimeError as error:
        skip(f"this build cannot run a kernel on this card: {error}")


def show_kernels(label: str, a: torch.Tensor, b: torch.Tensor, allowed_error: float) -> bool:
    """Prints what one product runs on the GPU, and returns whether the product is right."""
    torch.matmul(a, b)  # the first call sets cuBLAS up
    torch.cuda.synchronize()
    with torch.profiler.profile(activities=[torch.profiler.ProfilerActivity.CUDA]) as profile:
        product = torch.matmul(a, b)
        torch.cuda.synchronize()

    expected = a[:8].cpu().double() @ b.cpu().double()
    error = float((product[:8].cpu().double() - expected).norm() / expected.norm())
    print(f"\n{label}: relative error {error:.0e}")
    kernels = [event for event in profile.events() or [] if event.device_type.name == "CUDA"]
    for kernel in kernels:
        print(f"  {kernel.time_range.elapsed_us():6.0f} us  {kernel.name}")
    if not kernels:
        print("  The profiler saw no kernel. It may not be allowed on this machine.")
    return error <= allowed_error


def main() -> int:
    warnings.filterwarnings("ignore", message=".*Profiler clears events")  # as we want it to
    check_fit()
    torch.manual_seed(1)
    a = torch.randn(SIDE, SIDE, device="cuda")
    b = torch.randn(SIDE, SIDE, device="cuda")
    results = [
        show_kernels(f"FP32, side {SIDE}", a, b, allowed_error=1e-5),
        show_kernels(f"FP16, side {SIDE}", a.half(), b.half(), allowed_error=2e-3),
    ]
    if not all(results):
        print("\nFAILED: a product is further from the CPU's than its format explains.")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
