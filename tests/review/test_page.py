"""The review page in a real browser."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if not program:
        pytest.skip("Chromium is not installed")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture
def review(browser, cli, tmp_path):
    """Run `check`, and open its page. No script on it may fail or be blocked."""
    context = browser.new_context(offline=True)
    page = context.new_page()
    complaints = []
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("dialog", lambda dialog: complaints.append(dialog.message) or dialog.dismiss())

    def open_page(*args):
        assert cli("check", *args, "--format", "html", "-o", tmp_path / "page.html").code == 1
        page.goto((tmp_path / "page.html").as_uri())
        return page

    yield open_page
    context.close()
    assert complaints == []


def save(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    download.value.save_as(download.value.suggested_filename)


def decisions(page):
    return page.eval_on_selector_all("section", "all => all.map(card => card.dataset.decision)")


def test_check_decide_apply_and_check_again(cli, found, review, project, texts):
    def entry(adjective, french):
        return texts.po(
            texts.wrong.replace("cassé", french), source=texts.source.replace("broken", adjective)
        )

    project({"old.po": entry("lost", "perdu")})
    cli("check", "--format", "jsonl", "-o", "baseline.jsonl")
    project({"a.po": texts.po(), "b.po": entry("heavy", "lourd"), "c.po": entry("small", "petit")})
    project({"d/en.json": texts.json(texts.source), "d/fr.json": texts.json(texts.wrong)})
    page = review("--baseline", "baseline.jsonl")
    for key in "jadau":
        page.keyboard.press(key)
    page.get_by_role("button", name="Accept", exact=True).last.click()
    page.reload()
    assert decisions(page) == ["accepted", "dismissed", "open", "accepted"]
    save(page, "Save accepted")
    save(page, "Save baseline")
    assert cli("fix", "--apply", "accepted.jsonl", "--in-place").out == "2 findings; 2 repaired\n"
    assert Path("d/fr.json").read_text() == texts.json(texts.right)
    assert [finding["file"] for finding in found("--baseline", "baseline.jsonl")] == ["c.po"]


def test_filters(review, project, texts, rejudge):
    fields = {
        "a": {"confidence": 0.6},
        "b": {"confidence": 0.95, "kind": "number"},
        "c": {"confidence": 0.99},
    }
    rejudge(lambda file: [replace(f, **fields[file.path.stem]) for f in file.findings])
    project({f"{name}.po": texts.po() for name in fields})
    page = review()

    def shown():
        return [card.get_attribute("data-file") for card in page.locator("section:visible").all()]

    page.get_by_label("Confidence").fill("0.9")
    assert shown() == ["b.po", "c.po"]
    page.get_by_label("Kind").select_option("gender")
    assert shown() == ["c.po"]
    page.locator("h1").click()
    for key in "ja":
        page.keyboard.press(key)
    assert decisions(page) == ["open", "open", "accepted"]
    page.locator("#file").select_option("a.po")
    assert shown() == []


def test_text_stays_text(review, project, texts):
    markup = "</script><script>alert(1)</script><img src=x onerror=alert(2)>'\"&amp;"
    name = '<b>"x.tsv'
    project({name: f"{texts.source} {markup}\t{texts.wrong} {markup}\n"})
    page = review(name)
    assert markup in page.locator("td").first.text_content()
    assert page.locator("img, b").count() == 0
    for key in "ja":
        page.keyboard.press(key)
    save(page, "Save accepted")
    record = json.loads(Path("accepted.jsonl").read_text())
    assert (record["file"], record["target"]) == (name, f"{texts.wrong} {markup}")


def test_half_a_chain_is_said_to_wait(review, chain):
    page = review(*chain())
    for key in "ja":
        page.keyboard.press(key)
    assert "1 accepted (1 waiting for the rest of a chain)" in page.locator("#counts").inner_text()
