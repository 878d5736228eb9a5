"""Settings of Python itself that keep pages quick beside heavy work, and give its memory back."""

import ctypes
import gc
import sys
import threading

import pyarrow as pa

# A page lets go of the GIL some hundreds of times, and beside a busy job it waits this long to get it back.
_SWITCH_SECONDS = 0.0005
_SETTLING_SECONDS = 1  # in which the page that asked for the work ends too


def tune_for_pages() -> None:
    """Once the libraries are loaded. Walking through those would make each full collection stop all pages."""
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
