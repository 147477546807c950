import gc
import os
import signal

import pytest


def pytest_addoption(parser):
    parser.addoption("--hardening", action="store_true", help="also run the long searches for faults")


def pytest_configure(config):
    # Otherwise what a test exercises would depend on the tests before it, and on the cache.
    os.environ.setdefault("MESHLIFE_COMPILE", "never")
    # A shell's background job ignores Ctrl-C, and the commands under test would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    config.addinivalue_line("markers", "hardening: a long search for faults, run only with --hardening")


def pytest_collection_finish():
    # Or each full collection of garbage would go through all that the tests have imported.
    gc.freeze()


def pytest_runtest_setup(item):
    if item.get_closest_marker("hardening") and not item.config.getoption("--hardening"):
        pytest.skip("needs --hardening")
