"""Settings of Python itself that keep pages quick beside heavy work, and give its memory back."""

import ctypes
import gc
import sys
import threading

import pyarrow as pa

# A page releases the GIL hundreds of times, and beside a busy job it waits this long each time to get it back.
_SWITCH_SECONDS = 0.0005
_SETTLING_SECONDS = 0.5  # by which time the page that asked for the work has ended too


def tune_for_pages() -> None:
    """Call it once the libraries are loaded. Freezing their objects keeps full garbage collections short."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.freeze()


def free_memory_soon() -> None:
    timer = threading.Timer(_SETTLING_SECONDS, _free_memory)
    timer.daemon = True
    timer.start()


def _free_memory() -> None:
    gc.collect()
    pa.default_memory_pool().release_unused()
    # glibc keeps what each thread has freed, unless it is asked.
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
        libc.malloc_trim(0)
