"""Settings for the whole test run: tests, doctests and notebooks."""

import os
from functools import partial
from importlib.resources import files
from tempfile import TemporaryDirectory

import nbval.kernel
import pytest

import searchlab as sl
from searchlab.problems.graphs import GraphProblem


@pytest.hookimpl(wrapper=True)
def pytest_cmdline_main(config):
    """The whole suite runs on several cores. One file, such as a student's notebook, does not."""
    whole = config.args_source == config.ArgsSource.TESTPATHS and not hasattr(config, "workerinput")
    if whole and getattr(config.option, "numprocesses", 0) is None and not config.option.usepdb:
        # A notebook's cells must stay together, and each worker may start a JupyterLab.
        vars(config.option).update(numprocesses="auto", maxprocesses=4, dist="loadscope")
    return (yield)


def pytest_configure(config):
    """In addopts the path would be relative, and fail for a student who runs from my-course/."""
    config.option.nbval_sanitize_with = str(files("searchlab.instructor") / "nbval.cfg")


def pytest_sessionstart(session):
    """Workers reach their kernels by socket files, where the system has them.

    Jupyter picks a kernel's TCP ports before the kernel binds them. If another process takes
    one meanwhile, the kernel dies or hangs.
    """
    if hasattr(session.config, "workerinput") and os.name == "posix":
        folder = TemporaryDirectory(dir="/tmp")  # A socket's path has about 100 bytes at most.
        session.config.add_cleanup(folder.cleanup)
        nbval.kernel.KernelManager = partial(
            nbval.kernel.KernelManager, transport="ipc", ip=f"{folder.name}/kernel"
        )


@pytest.fixture(autouse=True)
def _names_for_doctests(doctest_namespace):
    doctest_namespace.update(sl=sl, GraphProblem=GraphProblem)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    """In CI, a skip or an xfail is a failure: nbval turns cells after a timeout into xfails."""
    report = yield
    if os.environ.get("CI") and (report.skipped or hasattr(report, "wasxfail")):
        report.longrepr = f"CI allows no skip or xfail: {report.longrepr}"
        report.outcome = "failed"
        vars(report).pop("wasxfail", None)
    return report
