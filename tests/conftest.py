"""The --soak option, and the closing line."""

import pytest

pytest.register_assert_rewrite("project", "icarus", "converters")


def pytest_addoption(parser):
    parser.addoption("--soak", action="store_true", help="run the long checks in full")


@pytest.fixture(scope="session")
def soak(request):
    """True in `make soak`. A test marked `soak` picks its length from this."""
    return request.config.getoption("--soak")


def pytest_unconfigure(config):
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    if reporter is None or hasattr(config, "workerinput"):
        return
    passed, failed, errors, skipped = (
        len(reporter.stats.get(outcome, ())) for outcome in ("passed", "failed", "error", "skipped")
    )
    print(
        f"{passed} passed, {failed + errors} failed" + (f", {skipped} skipped" if skipped else "")
    )
