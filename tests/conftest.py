import pytest


def pytest_addoption(parser):
    parser.addoption("--hardening", action="store_true", help="also run the long searches for faults")


def pytest_configure(config):
    config.addinivalue_line("markers", "hardening: a long search for faults, run only with --hardening")


def pytest_runtest_setup(item):
    if item.get_closest_marker("hardening") and not item.config.getoption("--hardening"):
        pytest.skip("needs --hardening")
