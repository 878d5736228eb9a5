"""The caches that all sessions share. They are apart, so that the many small look-ups cannot push out what took long."""

from trickbook.pipelines.cache import Cache

HEAVY_RESULTS = Cache(768)
# `cached(function, store, *arguments)` is for a quick look-up, whose result holds no translated text.
cached = Cache(1024).call
