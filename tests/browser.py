"""Real browsers: Chromium, and Firefox as Debian builds it, which is driven through WebDriver BiDi."""

import re
import shutil
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)
in_both = pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)
PHONE = {"width": 360, "height": 700}


@contextmanager
def launcher():
    """Yield a function from a browser's name to that browser, which is started once."""
    with sync_playwright() as playwright:

        @cache
        def launch(name):
            if name == "firefox":
                path = shutil.which("firefox-esr") or pytest.skip("no Firefox: install firefox-esr")
                return playwright.firefox.launch(channel="moz-firefox", executable_path=path)
            path = shutil.which("chromium") or shutil.which("chromium-browser") or playwright.chromium.executable_path
            if not Path(path).exists():
                pytest.skip("no browser: install chromium, or run `playwright install chromium`")
            return playwright.chromium.launch(executable_path=path)

        yield launch


@pytest.fixture(scope="module")
def browsers():
    with launcher() as launch:
        yield launch


@pytest.fixture
def browser(browsers, request):
    """Chromium, or under `in_both` each browser in turn."""
    return browsers(getattr(request, "param", "chromium"))


@pytest.fixture
def visit(browser, tmp_path):
    """Open some HTML from a file. Afterwards, there must have been no complaint in the console and no request."""
    page, faults = browser.new_page(), []
    own = (tmp_path.as_uri(), "data:", "blob:")
    page.on("console", lambda message: message.type in ("error", "warning") and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(f"{error.message}\n{error.stack}"))
    page.on("request", lambda request: request.url.startswith(own) or faults.append(request))

    def open_page(html, address="", **parameters):
        (tmp_path / "report.html").write_text(html, encoding="utf-8")
        page.goto(f"{(tmp_path / 'report.html').as_uri()}#/{address}?{urlencode(parameters, doseq=True)}")
        if not html.startswith("<iframe"):
            expect(page.locator("main")).to_have_attribute("data-page", address or "overview")
        return page

    yield open_page
    assert page.evaluate("window.broken") is None
    page.close()
    assert not faults, faults


def drawn(page):
    """Wait until every visible chart is there, and return how many they are."""
    expect(page.locator(".plot:empty:visible")).to_have_count(0)
    assert not re.search(r"\b(NaN|undefined|null|false)\b(?! alarms)", page.locator("main").inner_text())
    return page.locator(".plot svg").count()


def listed(page):
    return page.locator(".ranking .lemma").all_inner_texts()


def saved(page, buttons):
    """Press some buttons, and return the text of each file that they save.

    The files are taken on their way to the browser, since Firefox does not tell of downloads.
    """
    script = """buttons => {
        const blobs = [];
        URL.createObjectURL = (blob) => (blobs.push(blob), "");
        HTMLAnchorElement.prototype.click = () => {};
        for (const button of buttons) button.click();
        const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
        return Promise.all(blobs.map(async (blob) => decoder.decode(await blob.arrayBuffer())));
    }"""
    return buttons.evaluate_all(script)
