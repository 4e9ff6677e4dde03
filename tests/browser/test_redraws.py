"""A hit redraws only the rows that it changes. Rows are counted, and nothing is timed."""

from playwright.async_api import expect

from tests.browser.table import row

# A row that is redrawn to the same effect leaves no trace in the DOM. But every row draws a `Name`, which
# looks for the name's number with a pattern of its own. This notes the names that the pattern is given.
NOTE_NAMES = """() => {
    window.drawn = new Set();
    const exec = RegExp.prototype.exec;
    RegExp.prototype.exec = function (text) {
        if (this.source.includes("×") && text.startsWith("Ghoul")) drawn.add(text);
        return exec.call(this, text);
    };
}"""
DRAWN = "[...drawn]"


async def test_a_hit_redraws_only_its_target_and_a_row_still_follows_a_name_that_it_quotes(
    table_of, open_page
):
    table = await table_of("dnd5e")
    await table.do("set_settings", enemy_hp="exact")
    seat = await table.seat("Amy", "Ash", max_hp=20)
    ghouls = await table.fight({"name": "Ghoul", "count": 8, "max_hp": 22})
    await table.do("roll_pace")
    await table.do("set_pace", creature=seat.hunter, pace=30)
    await table.next_turn()
    until = {"creature": seat.hunter, "at": "turn_end"}
    await table.do("add_status", name="Prone", targets=[ghouls[0]], until=until)
    console = await open_page(table.links["gm"])
    others = [await open_page(seat.link, "phone"), await open_page(table.links["watch"], "tv")]

    def rows_of(number):
        tile = console.locator(f'[data-creature="{ghouls[number - 1]}"]')
        return [tile, *(row(page, "Enemies", f"Ghoul {number}") for page in others)]

    for target in rows_of(3):
        await expect(target).to_contain_text("22/22")
        await target.page.evaluate(NOTE_NAMES)
    await rows_of(3)[0].click()
    await console.keyboard.type("12\n")
    for target in rows_of(3):
        await expect(target).to_contain_text("10/22")
        assert await target.page.evaluate(DRAWN) == ["Ghoul 3"]

    await table.do("edit_creature", creature=seat.hunter, name="Birch")
    for bearer in rows_of(1):
        await expect(bearer).to_contain_text("until the end of Birch’s next turn")
