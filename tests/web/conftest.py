import json
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect, sync_playwright

from fourfold.web.addresses import Site
from fourfold.web.app import create_app
from fourfold.web.limits import Limits

# The headless shell comes first, as it takes half the CPU time.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")

expect.set_options(timeout=20_000)


def _client(**limits):
    return TestClient(create_app(Site(), Limits(**limits)), base_url="http://127.0.0.1:8024")


@pytest.fixture(scope="session")
def client():
    with _client() as made:
        yield made


@pytest.fixture
def client_with():
    """A client of an application with other limits: `client_with(rooms=1)`."""
    with ExitStack() as stack:
        yield lambda **limits: stack.enter_context(_client(**limits))


@pytest.fixture(scope="session")
def server():
    """The address of `fourfold serve`, which must stop cleanly and without a complaint."""
    # --url only puts a QR code in the lobby; nothing connects to it.
    command = [
        sys.executable,
        "-m",
        "fourfold",
        "serve",
        "--port",
        "0",
        "--url",
        "http://localhost:8024",
        "--json",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        yield json.loads(process.stdout.readline())["url"]
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=20)[1], process.returncode) == ("", 0)


@pytest.fixture(scope="module")
def browser():
    if (chromium := next(filter(None, map(shutil.which, CHROMIUMS)), None)) is None:
        pytest.skip("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser, server):
    """Open the page in a browser context of its own. No script may fail, or load from elsewhere."""
    contexts, faults = [], []

    def open_page(fragment="", phone=False, **options):
        if phone:
            options |= {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
        contexts.append(context := browser.new_context(reduced_motion="reduce", **options))
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda request: request.url.startswith(server) or faults.append(request.url))
        context.on(
            "console", lambda line: "Content Security Policy" in line.text and faults.append(line.text)
        )
        page = context.new_page()
        page.goto(server + fragment)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
