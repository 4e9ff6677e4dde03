"""Backing up, restoring and importing, from the pages."""

import pytest
from playwright.async_api import expect

from tests.browser.console import fill, log_line, shows, submit
from tests.browser.table import LONG_NAME, MARKUP, button

pytestmark = pytest.mark.extended

DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.querySelector(".console").dispatchEvent(
        new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
PASTE = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


async def open_console(table, open_page, *device):
    page = await open_page(table.links["gm"], *device)
    await button(page, "Invite").wait_for()
    return page


async def choose(page, label, name, content):
    async with page.expect_file_chooser() as chooser:
        await button(page, label).click()
    await (await chooser.value).set_files({"name": name, "mimeType": "text/plain", "buffer": content})


async def download(page, label):
    async with page.expect_download() as started:
        await button(page, label).click()
    file = await started.value
    return file.suggested_filename, (await file.path()).read_bytes()


def found(page, name):
    return page.get_by_role("list", name="Rows").get_by_role("listitem", name=name, exact=True)


def creatures(table, *fields):
    return sorted(tuple(map(creature.get, fields)) for creature in table.gm.view["creatures"].values())


async def test_a_backup_restores_mid_fight_and_a_damaged_one_is_explained(server, table, open_page, audit):
    (ghoul,) = await table.fight({"name": "Ghoul", "max_hp": 22})
    await table.do("damage", targets=[ghoul], amount=7)
    page = await open_console(table, open_page)
    await button(page, "Files").click()
    name, log = await download(page, "Download the log as CSV")
    assert name.endswith("log.csv")
    assert table.lines("damage")[0]["text"] in log.decode()
    name, backup = await download(page, "Download a backup")
    assert name.startswith("Friday night 20")

    await page.set_viewport_size({"width": 360, "height": 740})
    await page.goto(f"{server.url}/#key={server.host_key}")
    await choose(page, "Restore", name, backup[:-40])
    await expect(page.get_by_role("alert")).to_contain_text("cut short")
    await audit(page)
    await choose(page, "Restore", name, backup)
    await shows(page, "Ghoul", "15/22")
    assert table.made["room"] not in page.url


async def test_a_party_pasted_twice_is_marked_and_nobody_is_doubled_or_healed(table, open_page):
    cells = "Name\tHP\nSam\t20\nSam\t31\n"
    page = await open_console(table, open_page)
    await page.evaluate(PASTE, cells)
    await page.get_by_label("Import rows as").select_option("Hunters")
    await button(page, "Import 2 creatures").click()
    await submit(page, "Done")
    await table.gm.wait_for(lambda view: view["room"]["party"])
    await table.do("damage", targets=table.gm.view["room"]["party"], amount=5)

    await page.evaluate(PASTE, cells + "Wren\t12\n")
    await page.get_by_label("Import rows as").select_option("Hunters")
    await expect(page.get_by_text("Already in the party")).to_have_count(2)
    await button(page, "Import 1 creature").click()
    await table.gm.wait_for(lambda view: len(view["room"]["party"]) > 2)
    assert creatures(table, "hp", "max_hp") == [(12, 12), (15, 20), (26, 31)]

    await submit(page, "Undo the import")
    await expect(log_line(page, "Imported Wren").last).to_contain_text("undone")


async def test_a_bestiary_is_searched_and_arrives_prepared_while_a_fight_runs(table, open_page, audit):
    await table.fight({"name": "Rat", "max_hp": 3})
    fight = table.gm.view["room"]["encounter"]
    lines = [f"Beast no.{number},{number + 1},2" for number in range(3000)]
    lines += ["Bog ghoul,150 (20d10 + 40),¼", "Bog titan,676,30", "Wisp,NA,", f"{MARKUP},5,1"]
    page = await open_console(table, open_page)
    await page.evaluate(DROP, ["Bog.csv", "\n".join(["name,hp,cr", *lines])])
    await expect(page.get_by_role("list", name="Skipped")).to_contain_text("3004")
    await expect(page.get_by_role("checkbox")).to_have_count(40)
    await page.get_by_label("An encounter").check()
    await expect(button(page, "Nothing is ticked")).to_be_disabled()

    await fill(page, Search_by_name="bog")
    await expect(found(page, "Bog ghoul")).to_contain_text("level 1/4 · 150 HP")
    await button(page, "Tick all").click()
    await fill(found(page, "Bog ghoul"), Count=2)
    await page.get_by_label("From the budget").check()
    await found(page, "Bog ghoul").get_by_label("Role").select_option("Elite")
    await expect(found(page, "Bog titan")).to_contain_text("Horror · 676 HP")
    await audit(page)
    await button(page, "Import 3 creatures").click()
    await expect(page.get_by_role("dialog")).to_contain_text("2 × Bog ghoul, Bog titan")
    await submit(page, "Open the encounter")
    await expect(page.get_by_role("heading", name="Bog", exact=True)).to_be_visible()
    await table.gm.wait_for(lambda view: len(view["encounters"]) == 2)
    assert table.gm.view["room"]["encounter"] == fight
    assert creatures(table, "name", "level", "role", "max_hp")[1:3] == [
        ("Bog ghoul 2", "1/4", "elite", None),
        ("Bog titan", None, None, 676),
    ]


async def test_columns_can_be_changed_a_worth_is_asked_for_and_a_retry_counts_once(table, open_page, audit):
    page = await open_console(table, open_page, "phone", "light")
    await button(page, "Encounters").click()
    await button(page, "Import").click()
    await choose(page, "Choose a file", "empty.csv", b"")
    await expect(page.get_by_role("alert")).to_contain_text("empty.csv")
    await choose(page, "Choose a file", "odd.csv", f"Wer;HP;Zäh\n{LONG_NAME};1;9\n{MARKUP};1;4\n".encode())
    await page.get_by_label("Name", exact=True).select_option("Wer")
    await expect(found(page, MARKUP)).to_contain_text("1 HP")
    await page.get_by_label("Maximum HP").select_option("Zäh")
    await expect(found(page, LONG_NAME)).to_contain_text("9 HP")
    await found(page, MARKUP).get_by_label("Kind").select_option("Monster")
    await audit(page)
    assert await page.get_by_role("dialog").evaluate("box => box.scrollWidth <= box.clientWidth")
    await button(page, "1 row needs a number").click()
    await expect(page.get_by_role("checkbox")).to_have_count(1)
    await expect(found(page, MARKUP).get_by_label("Worth", exact=True)).to_be_empty()
    await fill(found(page, MARKUP), Worth=3)

    async def lose_the_answer(route):
        await route.fetch()
        await route.abort()

    await page.route("**/import", lose_the_answer, times=1)
    await button(page, "Import 2 creatures").click()
    await expect(page.get_by_role("alert")).to_contain_text("did not answer")
    await button(page, "Import 2 creatures").click()
    await expect(page.get_by_text("2 creatures arrived")).to_be_visible()
    await table.do("announce", text="Done")
    assert creatures(table, "kind", "max_hp", "worth") == [("horror", 9, None), ("monster", None, 3)]


async def test_garbled_names_are_mended_by_an_encoding_and_the_hidden_stay_hidden(table, open_page):
    page = await open_console(table, open_page)
    await button(page, "Files").click()
    await button(page, "Import").click()
    await choose(page, "Choose a file", "Bog.csv", "Name,HP,Hidden\nRenйe,5,yes".encode("cp1251"))
    await expect(page.get_by_label("Encoding")).not_to_have_value("cp1251")

    # A choice that the file can't be read in must not shut the GM out when they come back to it.
    await page.get_by_label("Encoding").select_option("utf-8")
    await expect(page.get_by_role("alert")).to_contain_text("not in “utf-8”")
    await page.keyboard.press("Escape")
    await button(page, "Continue importing").click()
    await page.get_by_label("Encoding").select_option(label="Cyrillic (Windows-1251)")
    await expect(found(page, "Renйe")).to_contain_text("Hidden")
    await button(page, "Import 1 creature").click()
    await table.gm.wait_for(lambda view: view["creatures"])
    assert creatures(table, "name", "hidden") == [("Renйe", True)]


async def test_a_row_whose_kind_is_changed_brings_the_numbers_of_that_kind(table, open_page):
    page = await open_console(table, open_page)
    await page.evaluate(PASTE, "Name\tHP\tWorth\tBoss\nLich\t40\t9\tyes")
    await found(page, "Lich").get_by_label("Kind").select_option("Monster")
    await button(page, "Import 1 creature").click()
    await table.gm.wait_for(lambda view: view["creatures"])
    assert creatures(table, "worth", "boss") == [(9, True)]
